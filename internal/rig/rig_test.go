package rig

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryProcessComesBackAtItsAddress(t *testing.T) {
	ctx := t.Context()
	r, err := Start(ctx, Options{Dir: t.TempDir(), PostgresSettings: []string{"fsync=off"}})
	require.NoError(t, err)
	defer r.Close()
	api, err := r.API(ctx, "api")
	require.NoError(t, err)
	admin, err := Login(ctx, api.URL, "admin", Password)
	require.NoError(t, err)
	readiness := func(want int) {
		t.Helper()
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			_, err := Get[string](ctx, admin, "/readyz")
			if failure, failed := errors.AsType[*Failure](err); failed {
				require.Equal(t, want, failure.Status)
				return
			}
			require.NoError(t, err)
			require.Equal(t, want, http.StatusOK)
		}, 3*time.Minute, 50*time.Millisecond)
	}

	require.NoError(t, r.Temporal.Pause())
	readiness(http.StatusServiceUnavailable)
	require.NoError(t, r.Temporal.Continue())
	readiness(http.StatusOK)

	r.Postgres.Crash()
	readiness(http.StatusServiceUnavailable)
	require.NoError(t, r.Postgres.Start(ctx))
	require.NoError(t, r.EmptyTemporal(ctx))
	readiness(http.StatusOK)

	api.Kill()
	require.NoError(t, api.Start(ctx))
	users, err := Get[Page[struct{ UserName string }]](ctx, admin, "/system/user/list")
	require.NoError(t, err)
	require.Equal(t, "admin", users.Result[0].UserName)
	require.NoError(t, api.Stop())

	output, err := r.Command("migrate", "migrate").Run(ctx)
	require.NoError(t, err)
	require.Contains(t, output, "Migrations applied: 0")
	require.ErrorContains(t, r.Command("wrong", "worker", "--retry-base", "0s").Start(ctx), "--retry-base must be")
}
