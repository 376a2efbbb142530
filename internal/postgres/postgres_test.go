//go:build unix

package postgres

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

func quiet(string) {}

func TestTheChoiceOfBinaries(t *testing.T) {
	root := t.TempDir()
	for _, version := range []string{"9.6.24", "14.2", "16.1"} {
		require.NoError(t, os.MkdirAll(filepath.Join(root, version), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, version, "postgres"), []byte("#!/bin/sh\necho 'postgres (PostgreSQL) "+version+"'\n"), 0o700))
	}
	provider := embedded.ProviderFunc(func(_ context.Context, request embedded.BinaryRequest) (*embedded.Installation, error) {
		if request.Version == embedded.V18 {
			return nil, errors.New("no network")
		}
		return &embedded.Installation{Dir: filepath.Join(root, "download-"+string(request.Version))}, nil
	})
	for _, c := range []struct {
		installed string
		major     int
		want      string
	}{
		{"*", 0, "16.1"}, {"*", 14, "14.2"}, {"*", 15, "download-" + string(embedded.V15) + "/bin"}, {"9*", 0, "download-" + string(embedded.V17) + "/bin"},
		{"*", 18, "apt install postgresql"}, {"*", 13, "PostgreSQL 13, which made the data folder, is not installed"},
	} {
		folder, _, err := Binaries{Installed: []string{filepath.Join(root, c.installed)}, Provider: provider}.find(t.Context(), c.major, quiet)
		if err != nil {
			require.ErrorContains(t, err, c.want)
		} else {
			require.Equal(t, filepath.Join(root, c.want), folder)
		}
	}
}

func TestAStartSurvivesLeftovers(t *testing.T) {
	options := Options{Dir: t.TempDir(), Binaries: Usual(), Say: quiet}
	require.NoError(t, os.MkdirAll(filepath.Join(options.Dir, "postgres", "new", "half-made"), 0o700))
	start := func() *Server {
		server, err := Start(t.Context(), options)
		require.NoError(t, err)
		t.Cleanup(server.Stop)
		return server
	}
	leftover := start()
	_, err := leftover.Database(t.Context(), "kept")
	require.NoError(t, err)

	next := start()
	<-leftover.Exited
	next.Stop()
	// After a reboot the old process id may be anyone's; here it is this test's, which must not be signalled.
	require.NoError(t, os.WriteFile(filepath.Join(options.Dir, "postgres", "data", "postmaster.pid"), []byte(strconv.Itoa(os.Getpid())+"\n"), 0o600))
	last := start()
	conn, err := pgx.Connect(t.Context(), last.URL("kept"))
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))

	last.Password = "guessed"
	_, err = last.Database(t.Context(), "other")
	require.ErrorContains(t, err, "password authentication failed")
}
