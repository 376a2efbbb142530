package requests

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/countersign/countersign/internal/audit"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
)

// headRow is what moveHead learns of the request. It includes what a seal needs, which spares the
// commit a round trip.
type headRow struct {
	StepCount, Depth   int
	FlowID             int64
	FlowCode, FlowName string
	Number             string
	// CreateTime is set for a move, and FlowHash for a start too.
	CreateTime time.Time
	FlowHash   string
	audit.Ends
}

// These statements share their arguments up to $13.
const (
	returningHead = "RETURNING step_count, depth, flow_id, flow_code, flow_name, number, " + audit.SelectLogEnd

	// flowHashOf is followed by a revision's id.
	flowHashOf = "SELECT encode(sha256(convert_to(flow::text, 'UTF8')), 'hex') FROM revisions " +
		"WHERE tenant = $1 AND revision_id = "

	// A revoked request keeps the time of its approval.
	updateInstance = `
		UPDATE instances
		SET title = $3, status = $4, current_node_ids = $5, held = $6, due_time = $7, state = $8, head = $9,
			acknowledged = acknowledged AND $10, update_time = $11, step_count = step_count + 1, form_revision = $13,
			end_time = CASE WHEN status = $4 OR status ` + db.OnceApproved + ` THEN end_time ELSE $12 END
		WHERE tenant = $1 AND instance_id = $2 AND head = $14
		` + returningHead + `, ` + audit.SelectCommentEnd + `,
			(SELECT seal FROM journal WHERE tenant = $1 AND instance_id = $2 AND step = step_count - 1) AS step_seal`

	insertInstance = `
		INSERT INTO instances (tenant, instance_id, title, status, current_node_ids, held, due_time, state, head,
			acknowledged, create_time, update_time, end_time, form_revision, step_count,
			revision_id, business_key, apply_user_id, apply_user, apply_nick_name, depth,
			parent_id, parent_node_id, parent_visit, parent_try, change_of, change_kind,
			flow_id, flow_code, flow_name, form_type)
		SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9,
			$10, $11, $11, $12, $13, 1,
			$14, $15, $16, $17, $18, $19,
			$21, $22, $23, $24, $25, $26,
			flow_id, flow_code, flow_name, form_type
		FROM definitions d WHERE tenant = $1 AND flow_id = $20 AND ($27 OR ` + flows.IsCurrent + `) FOR KEY SHARE
		` + returningHead + `, (` + flowHashOf + `$14) AS flow_hash`
)

// moveHead writes the instance. Its row lock makes the commits of one instance take turns.
func (c *commit) moveHead(ctx context.Context) (err error) {
	if c.isStart() {
		err = c.insertHead(ctx)
	} else {
		err = c.updateHead(ctx)
	}
	c.Committed.FlowCode = c.row.FlowCode
	return err
}

func (c *commit) insertHead(ctx context.Context) error {
	applicant := c.state.Applicant
	args := append(c.headArguments(), c.state.RevisionID, c.state.BusinessKey,
		applicant.ID, applicant.UserName, applicant.NickName, c.Origin.Depth, c.Origin.FlowID)
	if parent := c.state.Parent; parent.InstanceID != 0 {
		args = append(args, parent.InstanceID, parent.NodeID, parent.VisitID, parent.Try)
	} else {
		args = append(args, nil, nil, nil, nil)
	}
	// A revocation goes through the version of its original, current or not.
	change := c.state.ChangeOf
	args = append(args, db.Nullable(change.InstanceID), db.Nullable(string(change.Kind)), c.Graph.Revokes)
	err := c.Prepared(insertInstance, args...).Scan(ctx, &c.row)
	if errors.Is(err, sql.ErrNoRows) {
		return flows.NotCurrent()
	}
	return err
}

func (c *commit) updateHead(ctx context.Context) error {
	err := c.Prepared(updateInstance, append(c.headArguments(), c.Head)...).Scan(ctx, &c.row)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrStale
	}
	return err
}

// headArguments are $2 to $13.
func (c *commit) headArguments() []any {
	outlook, state := c.Committed.Outlook, c.state
	var due, ended *time.Time
	if !outlook.Due.IsZero() {
		due = &outlook.Due
	}
	if !state.Status.IsLive() {
		ended = &c.Decision.Time
	}
	// Temporal hands a signal or a timer over again after a crash. It forgets an Update, and with it a timer that
	// the Update would have set, so these are only as sure as the step before them.
	acknowledged := c.Via == ViaSignal || c.Via == ViaTimer
	return []any{
		state.InstanceID, state.Title, int(state.Status), outlook.CurrentNodeIDs, outlook.Held, due,
		string(c.Decision.Encoded), c.Committed.Head, acknowledged, c.Decision.Time, ended, state.FormRevision,
	}
}
