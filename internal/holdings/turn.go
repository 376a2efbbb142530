package holdings

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
)

// locksPerSeries bounds the locks of one step, for which PostgreSQL has a table of fixed size. Keys that
// share a lock only wait for each other.
const locksPerSeries = 64

// Turn is a step's change of its request's holdings, within the step's transaction.
type Turn struct {
	tenant *db.Tenant
	graph  *definitions.Graph
	series []stored
	background
	// before are the keys that the request holds, and after its new holdings.
	before, after []row
	instanceID    int64
}

// Begin returns nil for a step that changes no holding. It must come before any row is locked.
func Begin(ctx context.Context, t *db.Tenant, graph *definitions.Graph, decision *engine.Decision) (*Turn, error) {
	before, after := decision.Before, decision.State
	if counts(before) == counts(after) && before.FormRevision == after.FormRevision {
		return nil, nil
	}
	var rows []struct {
		stored
		background
		Keys []string `bun:",array"`
	}
	err := t.Prepared(`
		SELECT series_id, shape,
			ARRAY(SELECT key FROM holdings WHERE tenant = $1 AND instance_id = $3 AND series_id = s.series_id) AS keys,
			(SELECT create_time FROM instances WHERE tenant = $1 AND instance_id = $3),
			(SELECT dept_id FROM users WHERE tenant = $1 AND user_id = $4)
		FROM settled_series($1, $2) s`, graph.FlowID, after.InstanceID, after.Applicant.ID).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("find the series of flow %d: %w", graph.FlowID, err)
	}
	if len(rows) == 0 {
		return nil, nil
	}
	turn := &Turn{tenant: t, graph: graph, background: rows[0].background, instanceID: after.InstanceID}
	turn.CreateTime = cmp.Or(turn.CreateTime, decision.Time)
	for _, found := range rows {
		turn.series = append(turn.series, found.stored)
		for _, key := range found.Keys {
			turn.before = append(turn.before, row{SeriesID: found.SeriesID, Key: key})
		}
	}
	return turn, nil
}

// Wait returns once no other step can change what the request holds, or would hold in this state.
func (turn *Turn) Wait(ctx context.Context, state *engine.State) error {
	turn.after = request{turn.graph, state, turn.background}.rows(turn.tenant, turn.series)
	var locks []int64
	for _, held := range slices.Concat(turn.before, turn.after) {
		locks = append(locks, int64(held.SeriesID)*locksPerSeries+int64(crc32.ChecksumIEEE([]byte(held.Key))%locksPerSeries))
	}
	// One order for all keeps two steps from waiting for each other.
	slices.Sort(locks)
	_, err := turn.tenant.Prepared(
		"SELECT pg_advisory_xact_lock(hashtextextended($1, lock)) FROM unnest($2::bigint[]) lock", slices.Compact(locks),
	).Exec(ctx)
	if err != nil {
		return fmt.Errorf("wait for the holdings of request %d: %w", turn.instanceID, err)
	}
	return nil
}

// Write stores the holdings of the state that Wait was last given. The request's row must exist.
func (turn *Turn) Write(ctx context.Context, isStart bool) error {
	if !isStart {
		const release = "DELETE FROM holdings WHERE tenant = $1 AND instance_id = $2"
		if _, err := turn.tenant.Prepared(release, turn.instanceID).Exec(ctx); err != nil {
			return fmt.Errorf("release the holdings of request %d: %w", turn.instanceID, err)
		}
	}
	return insert(ctx, turn.tenant, turn.after)
}
