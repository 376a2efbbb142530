BIN := $(CURDIR)/bin
export COUNTERSIGN_BIN := $(BIN)/countersign

# The linters stay out of go.mod.
GOLANGCI := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
WORKFLOWCHECK := go.temporal.io/sdk/contrib/tools/workflowcheck@v0.6.0

.PHONY: build test soak bench lint web test-web lint-web dist check-install release-data

build:
	go build -o $(COUNTERSIGN_BIN) ./cmd/countersign

# The e2e tests mostly wait, and their results depend on a binary that Go's test cache cannot see.
# Vet is left to lint: a second pass over the Temporal server is slow.
test: build
	go test -vet=off -count=1 -parallel=4 -timeout=20m ./...

# make test causes each kind of fault once.
FAULTS ?= 200
SEED ?= 1
soak: build
	go test -count=1 -v -timeout=2h -run='^TestFaults$$' ./soak -faults=$(FAULTS) -seed=$(SEED) -keep=$(KEEP)

# Run it on an idle machine. PARTS="actions --rounds 3" narrows it.
bench: build
	go run ./bench $(PARTS)

lint: $(BIN)/golangci-lint $(BIN)/workflowcheck
	@unformatted=$$(git ls-files -co --exclude-standard '*.go' | xargs gofmt -l); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; false; }
	go vet ./...
	go vet -tags noembed ./cmd/...
	$(BIN)/golangci-lint run
	$(BIN)/workflowcheck -config .ci/workflowcheck.yaml -test=false ./workflows

$(BIN)/golangci-lint:
	GOBIN=$(BIN) go install $(GOLANGCI)

$(BIN)/workflowcheck:
	GOBIN=$(BIN) go install $(WORKFLOWCHECK)

VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 darwin/arm64 windows/amd64

# Each platform is a build from cold, so neither of these is part of "make test".
dist:
	deploy/dist.sh $(VERSION) $(PLATFORMS)

check-install:
	deploy/check-install.sh

# Keeps this version's database, files and histories as test data that every later version must continue.
release-data: build
	$(if $(NAME),,$(error name the release: make release-data NAME=v0.1.0))
	go test -count=1 -run '^TestThisVersionsBackupContinues$$' ./e2e -release $(NAME)

web/node_modules: web/package-lock.json
	cd web && npm ci && touch node_modules

# Rebuilds the client's types and the bundle, which are both committed.
web: build web/node_modules
	cd web && npm run types && npm run build

test-web: build web/node_modules
	cd web && npm test

lint-web: web/node_modules
	cd web && npm run lint
