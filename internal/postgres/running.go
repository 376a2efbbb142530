package postgres

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Exists reports whether a server has ever been started in this folder.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "postgres"))
	return err == nil
}

// RunningURL is the address of a database on the server that another process runs in this folder.
func RunningURL(dir, database string) (string, error) {
	password, err := os.ReadFile(filepath.Join(dir, "postgres.password"))
	if err != nil {
		return "", err
	}
	pidFile, err := os.ReadFile(filepath.Join(dir, "postgres", "data", "postmaster.pid"))
	if err != nil {
		return "", err
	}
	const portLine = 3
	if lines := strings.Split(string(pidFile), "\n"); len(lines) > portLine {
		if port, err := strconv.Atoi(lines[portLine]); err == nil {
			return (&Server{Port: port, Password: string(password)}).URL(database), nil
		}
	}
	return "", fmt.Errorf("PostgreSQL in %s is still starting", dir)
}
