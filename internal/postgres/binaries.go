package postgres

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// oldestMajor is the oldest PostgreSQL that both schemas work on.
const oldestMajor = 13

var downloads = map[int]embedded.PostgresVersion{15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}

const defaultDownload = 17

// Binaries says where PostgreSQL's programs come from.
type Binaries struct {
	// Installed are glob patterns of folders to look in.
	Installed []string
	// Provider is asked if none of them will do.
	Provider embedded.BinaryProvider
}

// Usual looks on the PATH and where packages install PostgreSQL, and else downloads it once.
func Usual() Binaries {
	folders := []string{"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin"}
	if path, err := exec.LookPath("initdb"); err == nil {
		folders = append([]string{filepath.Dir(path)}, folders...)
	}
	return Binaries{Installed: folders, Provider: embedded.DownloadProvider{}}
}

var versionLine = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

func majorOf(ctx context.Context, folder string) int {
	line, _ := exec.CommandContext(ctx, filepath.Join(folder, "postgres"), "--version").Output()
	match := versionLine.FindSubmatch(line)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major
}

// find returns the folder of this major version, or of the newest for 0: a cluster opens only
// under the version that made it.
func (b Binaries) find(ctx context.Context, major int, say func(string)) (folder string, release func() error, err error) {
	best := oldestMajor - 1
	for _, pattern := range b.Installed {
		matches, _ := filepath.Glob(pattern)
		for _, match := range matches {
			if found := majorOf(ctx, match); found > best && (major == 0 || found == major) {
				folder, best = match, found
			}
		}
	}
	if folder != "" {
		return folder, func() error { return nil }, nil
	}
	wanted := fmt.Sprintf("PostgreSQL %d, which made the data folder,", major)
	if major == 0 {
		wanted, major = fmt.Sprintf("PostgreSQL %d or later", oldestMajor), defaultDownload
	}
	advice := fmt.Sprintf("%s is not installed: install it (apt install postgresql, or brew install postgresql@%d), or pass --database-url and --temporal-address", wanted, major)
	version, offered := downloads[major]
	if !offered {
		return "", nil, fmt.Errorf("%s", advice)
	}
	say(fmt.Sprintf("No PostgreSQL is installed; using version %s, which is downloaded once", version))
	installation, err := b.Provider.Acquire(ctx, embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", nil, fmt.Errorf("%s (the download failed: %w)", advice, err)
	}
	return filepath.Join(installation.Dir, "bin"), installation.Release, nil
}
