package finder

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/text"
	"github.com/countersign/countersign/internal/visibility"
)

// readFields is SQL for the requests of the list ?1 and the revisions ?2, with the nodes where the
// user ?3 has a part, and the values of the fields ?4. ?5 says that their parts do not matter.
const readFields = `
	SELECT i.instance_id, i.revision_id,
		to_json(ARRAY(
			SELECT node_id FROM participants p
			WHERE NOT ?5 AND (p.tenant, p.user_id, p.instance_id) = (i.tenant, ?3, i.instance_id) ORDER BY 1)),
		(SELECT json_object_agg(key, i.state #> ARRAY['form', key]) FROM unnest(?4::text[]) key)
	FROM instances i
	WHERE i.tenant = ?0 AND i.revision_id = ANY (?2) AND i.instance_id IN (SELECT instance_id FROM (?1) listed)`

// meeting finds the requests of a list that meet a condition; the result is never nil. The engine's
// own evaluator decides, so that a condition means here just what it does on a link.
func meeting(
	ctx context.Context, c *auth.Caller, list *bun.SelectQuery, where *definitions.Condition,
) ([]int64, error) {
	ids := []int64{}
	versions, err := versionsWith(ctx, c.Tenant, list, where.Fields())
	if err != nil || len(versions) == 0 {
		return ids, err
	}
	keys := wordSet{}
	for _, version := range versions {
		for _, key := range version.keys {
			keys[key] = true
		}
	}
	// No other query may run while these rows are read: an export has only one connection.
	rows, err := c.DB.QueryContext(ctx, readFields, c.Code, list, db.Array(slices.Collect(maps.Keys(versions))),
		c.ID, pgdialect.Array(keys.sorted()), visibility.Monitored(c))
	if err != nil {
		return nil, fmt.Errorf("read the fields that a list is filtered by: %w", err)
	}
	defer func() { _ = rows.Close() }()
	trial := trial{
		caller: c, where: where, versions: versions,
		applied: map[standpoint]*definitions.Condition{}, problems: map[*definitions.Condition]*text.Text{},
	}
	for rows.Next() {
		var id int64
		var seen standpoint
		var values []byte
		var form definitions.Form
		if err = rows.Scan(&id, &seen.revisionID, &seen.nodes, &values); err == nil {
			err = json.Unmarshal(values, &form)
		}
		if err != nil {
			return nil, fmt.Errorf("read the fields of request %d: %w", id, err)
		}
		if definitions.NewEvaluator(form).Holds(trial.from(seen)) {
			ids = append(ids, id)
		}
	}
	if err := rows.Err(); err != nil {
		return nil, fmt.Errorf("read the fields that a list is filtered by: %w", err)
	}
	return ids, trial.fault()
}

// standpoint is all that decides how the caller reads a request's form.
type standpoint struct {
	revisionID int64
	// nodes is a JSON array of the nodes where they have a part.
	nodes string
}

// trial is one condition being tried on many requests.
type trial struct {
	caller   *auth.Caller
	where    *definitions.Condition
	versions map[int64]*version
	applied  map[standpoint]*definitions.Condition
	// problems holds the comparisons that have met their field: nil once some version could read the constant.
	problems map[*definitions.Condition]*text.Text
}

// from gives the condition as it reads from a standpoint. A comparison on a hidden field never holds.
func (t *trial) from(seen standpoint) *definitions.Condition {
	if applied := t.applied[seen]; applied != nil {
		return applied
	}
	version, visible := t.versions[seen.revisionID], definitions.Sight(definitions.SeesAll)
	if !t.caller.Monitors(version.FlowID) {
		var nodeIDs []int64
		_ = json.Unmarshal([]byte(seen.nodes), &nodeIDs) // PostgreSQL wrote it.
		visible = version.graph.SightFrom(nodeIDs)
	}
	keyOf := func(field string) (string, bool) {
		key, has := version.keys[field]
		return key, has && visible(key)
	}
	t.applied[seen] = new(t.where.For(version.graph.Items, keyOf, t.note))
	return t.applied[seen]
}

func (t *trial) note(comparison *definitions.Condition, problem *text.Text) {
	if _, met := t.problems[comparison]; !met || problem == nil {
		t.problems[comparison] = problem
	}
}

// fault refuses a constant that fits its field in no version, since an empty list would hide the mistake.
func (t *trial) fault() error {
	for _, comparison := range t.where.Comparisons() {
		if problem := t.problems[comparison]; problem != nil {
			return badCondition(*problem)
		}
	}
	return nil
}
