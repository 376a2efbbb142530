package soak

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"

	"github.com/countersign/countersign/internal/rig"
	"github.com/countersign/countersign/internal/temporalclient"
)

// site is one test's installation.
type site struct {
	*rig.Rig
	t             *testing.T
	apis, workers []*rig.Process
	admin         rig.Client
	people        map[string]person
}

// newSite runs PostgreSQL, Temporal and one api.
func newSite(t *testing.T) *site {
	t.Parallel()
	dir := t.TempDir()
	if *keep != "" {
		require.NoError(t, os.MkdirAll(*keep, 0o755))
		dir = filepath.Join(*keep, t.Name())
		require.NoError(t, os.Mkdir(dir, 0o755))
	}
	// A crash of the processes, unlike one of the machine, loses nothing that the kernel has been given.
	r, err := rig.Start(t.Context(), rig.Options{Binary: binary, Dir: dir, PostgresSettings: []string{"fsync=off"}})
	require.NoError(t, err)
	t.Cleanup(r.Close)
	s := &site{Rig: r, t: t, people: map[string]person{}}
	t.Cleanup(s.explainFailure)
	s.admin, err = rig.Login(t.Context(), s.addAPI("api-1").URL, "admin", rig.Password)
	require.NoError(t, err)
	return s
}

// explainFailure prints the end of each log, since a failure that rests on timing may not come again.
func (s *site) explainFailure() {
	if !s.t.Failed() {
		return
	}
	for _, p := range slices.Concat(s.apis, s.workers, []*rig.Process{s.Temporal}) {
		output := p.Output()
		s.t.Logf("%s (running: %t):\n%s", p.Name, p.Running(), output[max(0, len(output)-8000):])
	}
}

func (s *site) addAPI(name string) *rig.Process {
	api, err := s.API(s.t.Context(), name)
	require.NoError(s.t, err)
	s.apis = append(s.apis, api)
	return api
}

func (s *site) addWorker(name string, args ...string) *rig.Process {
	worker, err := s.Worker(s.t.Context(), name, append([]string{"--retry-base", "1s"}, args...)...)
	require.NoError(s.t, err)
	s.workers = append(s.workers, worker)
	return worker
}

func (s *site) kill(processes ...*rig.Process) {
	for _, p := range processes {
		require.True(s.t, p.Running(), "%s has ended by itself:\n%s", p.Name, p.Output())
		p.Kill()
	}
}

// revive starts processes as a supervisor does: one that finds Temporal still recovering exits,
// and is started again.
func (s *site) revive(processes ...*rig.Process) {
	for _, p := range processes {
		var err error
		await(s.t.Context(), func() bool {
			if err = p.Start(s.t.Context()); err != nil {
				s.t.Log(err)
			}
			return err == nil
		})
		require.NoError(s.t, err)
	}
}

func (s *site) temporal() client.Client {
	options := temporalclient.Options{Address: s.TemporalAddress, Namespace: "default", Logger: slog.Default()}
	temporal, err := temporalclient.Dial(s.t.Context(), options)
	require.NoError(s.t, err)
	s.t.Cleanup(temporal.Close)
	return temporal
}

// query reads rows into structs, on a connection of its own since the last one may have crashed.
func query[T any](s *site, sql string, args ...any) []T {
	s.t.Helper()
	conn, err := pgx.Connect(s.t.Context(), s.DatabaseURL)
	require.NoError(s.t, err)
	defer func() { _ = conn.Close(s.t.Context()) }()
	rows, _ := conn.Query(s.t.Context(), sql, args...)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[T])
	require.NoError(s.t, err, sql)
	return found
}

// count takes what follows FROM.
func (s *site) count(from string, args ...any) int {
	s.t.Helper()
	return query[struct{ N int }](s, "SELECT count(*) FROM "+from, args...)[0].N
}

func (s *site) awaitRow(from string, args ...any) {
	s.t.Helper()
	hasRow := func() bool { return s.count(from, args...) > 0 }
	require.True(s.t, await(s.t.Context(), hasRow), "no row came in %s %v", from, args)
}
