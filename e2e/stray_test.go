package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/common/v1"

	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/dispatch"
	"github.com/countersign/countersign/internal/requests"
	"github.com/countersign/countersign/internal/temporalclient"
)

func TestARunWithoutARequestIsDeletedAlthoughNobodyHeardItsAnswer(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	ended := w.flow(nil, w.node("A", "ann")).start(nil)
	ended.act("ann", "approve")
	store, err := db.Open(ctx, shared.databaseURL(t, "countersign"))
	require.NoError(t, err)
	defer func() { _ = store.Close() }()
	temporal, tenant := shared.temporal(t), store.Tenant(w.tenant)
	dispatcher := dispatch.New(temporal, "default", store)
	defer dispatcher.Close()
	hasRun := func(id int64) bool {
		latest := &common.WorkflowExecution{WorkflowId: temporalclient.Ref{Tenant: w.tenant, ID: id}.ApprovalID()}
		return statusOfRun(t, temporal, latest) != noRun
	}

	// This is no start, so its sender leaves the run behind, as one does that has died.
	const stray = 999_999
	_, err = dispatcher.Send(ctx, tenant, requests.Instance{InstanceID: stray}, dispatch.Request{})
	require.NoError(t, err)
	require.True(t, hasRun(stray))
	eventually(t, true, func() bool {
		require.NoError(t, dispatcher.DropStrays(ctx, tenant, time.Now()))
		noted, err := tenant.Exists(ctx, "SELECT FROM erasure_remains WHERE tenant = ?0")
		require.NoError(t, err)
		return noted
	})
	eventually(t, false, func() bool { return hasRun(stray) })
	require.True(t, hasRun(ended.id))
}
