#!/bin/sh
# Installs the last commit with "go install", and the working tree from an archive, outside the
# checkout. Each binary then has to run the README's walk-through.
set -eu
cd "$(dirname "$0")/.."
checkout=$PWD module=$(go list -m) commit=$(git rev-parse HEAD)
platform=$(go env GOOS)/$(go env GOARCH)
outside=$(mktemp -d)
trap 'rm -rf "$outside" "$checkout"/dist/countersign-check*' EXIT

try() {
	"$1" version | grep -F "$2"
	COUNTERSIGN_BIN=$1 go test -count=1 -run '^TestTheReadmesWalkThrough$' ./e2e
}

# Git is pointed at a local copy, and may use no other protocol.
git init -q --bare "$outside/repository"
git push -q "$outside/repository" HEAD:refs/heads/main
git -C "$outside/repository" symbolic-ref HEAD refs/heads/main
(cd "$outside" && GOBIN=$outside/bin GOPRIVATE=${module%/*} GIT_ALLOW_PROTOCOL=file \
	GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$outside/repository.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
	go install "$module/cmd/countersign@$commit")
try "$outside/bin/countersign" "countersign v"

deploy/dist.sh check "$platform"
tar -xzf dist/countersign-check-*.tar.gz -C "$outside"
try "$outside"/countersign-check-*/countersign "countersign check"
