package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"log/slog"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// Via says by which way a command came.
type Via string

// The ways of a command.
const (
	ViaAPI        Via = "api"
	ViaSignal     Via = "signal"
	ViaTimer      Via = "timer"
	ViaAutomation Via = "automation"
	ViaSchedule   Via = "schedule"
)

// Origin is what a start needs besides its command.
type Origin struct {
	FlowID int64 `json:"flowId,omitempty"`
	// InstanceID is the request whose automation sent the command. Its files may be carried over.
	InstanceID int64 `json:"instanceId,omitempty"`
	// Depth counts the automatic starts that led here.
	Depth int `json:"depth,omitempty"`
	// Agent starts the request on its applicant's behalf, and sees it as the applicant does.
	Agent *engine.Person `json:"agent,omitempty"`
}

// Step is a decision to commit.
type Step struct {
	// Head is the journal head that the decision builds on; it is empty for a start.
	Head     string
	Key      Key
	Via      Via
	Origin   Origin
	Command  engine.Command
	Graph    *definitions.Graph
	Decision *engine.Decision
}

// Committed is a step that the database has taken.
type Committed struct {
	Head     string
	FlowCode string
	Outlook  engine.Outlook
}

// ErrStale says that the instance has moved on, or that the command has counted already.
// Nothing was written.
var ErrStale = errors.New("the step builds on an old state")

// Commit writes a step in one transaction. Data that the database refuses comes back as a refusal.
func (t *Tenant) Commit(ctx context.Context, step Step) (Committed, error) {
	c := &commit{Step: step, state: step.Decision.State}
	c.Committed = Committed{Head: rand.Text(), Outlook: engine.OutlookOf(step.Graph, c.state)}
	err := t.transaction(ctx, nil, func(t *Tenant) error {
		c.Tenant = t
		for _, write := range []func(context.Context) error{c.moveHead, c.journal, c.files, c.tasks, c.participants, c.records, c.outbound, c.summaries, c.messages} {
			if err := write(ctx); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case violates(err, "commands_once"), violates(err, "instances_pkey"):
		err = ErrStale
	case violates(err, "instances_one_live_per_business_key"):
		err = engine.Refuse(engine.Conflict, BusinessKeyInUse, "Another request with the business key %q is in progress.", "业务单号 %q 已有进行中的申请。", c.state.BusinessKey)
	case IsBadData(err):
		slog.ErrorContext(ctx, "the database refused a step", "tenant", t.Code, "instance", c.state.InstanceID, "error", err)
		err = engine.Refuse(engine.Invalid, "cannot_be_stored", "The database cannot store this step. The server's log has the cause.", "数据库无法保存此操作，原因见服务端日志。")
	}
	return c.Committed, err
}

// BusinessKeyInUse names the refusal of a second live instance of an external flow.
const BusinessKeyInUse = "business_key_in_use"

// commit is a step being written.
type commit struct {
	*Tenant
	Step
	Committed Committed
	state     *engine.State
	row       struct {
		StepCount, Depth   int
		FlowID             int64
		FlowCode, FlowName string
		FlowHash           string
		Previous           []byte
	}
}

// moveHead writes the instance. Its row lock makes the commits of one instance take turns.
func (c *commit) moveHead(ctx context.Context) error {
	outlook, state := c.Committed.Outlook, c.state
	var due, ended *time.Time
	if !outlook.Due.IsZero() {
		due = &outlook.Due
	}
	if !state.Status.IsLive() {
		ended = &c.Decision.Time
	}
	// Temporal hands a signal or a timer over again after a crash. It forgets an Update.
	acknowledged := c.Via == ViaSignal || c.Via == ViaTimer
	args := []any{state.InstanceID, state.Title, state.Status, array(outlook.CurrentNodeIDs), outlook.Held, due, string(c.Decision.Encoded), c.Committed.Head, acknowledged, c.Decision.Time, ended}
	const returning = " RETURNING step_count, depth, flow_id, flow_code, flow_name"

	var err error
	if c.Head != "" {
		err = c.query(`
			UPDATE instances SET title = ?2, status = ?3, current_node_ids = ?4, held = ?5, due_time = ?6, state = ?7, head = ?8, acknowledged = ?9,
				update_time = ?10, end_time = CASE WHEN status = ?3 THEN end_time ELSE ?11 END, step_count = step_count + 1
			WHERE tenant = ?0 AND instance_id = ?1 AND head = ?12`+returning+previousHash, append(args, c.Head)...).Scan(ctx, &c.row)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrStale
		}
	} else {
		err = c.query(`
			INSERT INTO instances (tenant, instance_id, title, status, current_node_ids, held, due_time, state, head, acknowledged, create_time, update_time, end_time,
				step_count, revision_id, business_key, apply_user_id, apply_user, apply_nick_name, depth, flow_id, flow_code, flow_name, form_type)
			SELECT ?0, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?10, ?11, 1, ?12, ?13, ?14, ?15, ?16, ?17, flow_id, flow_code, flow_name, form_type
			FROM definitions d WHERE tenant = ?0 AND flow_id = ?18 AND `+isCurrent+" FOR KEY SHARE"+returning+flowHash,
			append(args, state.RevisionID, state.BusinessKey, state.Applicant.ID, state.Applicant.UserName, state.Applicant.NickName, c.Origin.Depth, c.Origin.FlowID)...).Scan(ctx, &c.row)
		if errors.Is(err, sql.ErrNoRows) {
			return notCurrent()
		}
	}
	c.Committed.FlowCode = c.row.FlowCode
	return err
}

func (c *commit) journal(ctx context.Context) error {
	reply := Reply{InstanceID: c.state.InstanceID, Status: c.state.Status, CurrentNodeIDs: c.Committed.Outlook.CurrentNodeIDs}
	step, err := c.sealed(ctx)
	if err != nil {
		return err
	}
	_, err = c.exec(ctx, `
		WITH command AS (INSERT INTO commands (tenant, command_id, fingerprint, reply) VALUES (?0, ?1, ?2, ?3))
		INSERT INTO journal (tenant, instance_id, step, head, command_id, create_time, command, events, whys, content, salt, seal)
		VALUES (?0, ?4, ?5, ?6, ?1, ?7, ?8, ?9, ?10, ?11, ?12, ?13)`,
		c.Key.ID, c.Key.Fingerprint, document(reply), c.state.InstanceID, step.Step, c.Committed.Head, step.CreateTime,
		string(step.Command), string(step.Events), string(step.Whys), nullable(string(step.Content)), step.Salt, string(step.Seal))
	return err
}

// participants notes everyone who has come to hold a task, so that they can see the instance for good.
func (c *commit) participants(ctx context.Context) error {
	var userIDs, nodeIDs []int64
	if c.Head == "" {
		userIDs, nodeIDs = []int64{c.state.Applicant.ID}, []int64{0}
	}
	if c.Origin.Agent != nil {
		userIDs, nodeIDs = append(userIDs, c.Origin.Agent.ID), append(nodeIDs, 0)
	}
	for _, task := range c.Decision.Tasks {
		userIDs, nodeIDs = append(userIDs, task.Assignee.ID), append(nodeIDs, task.NodeID)
		if task.Delegate != nil {
			userIDs, nodeIDs = append(userIDs, task.Delegate.ID), append(nodeIDs, task.NodeID)
		}
	}
	if userIDs == nil {
		return nil
	}
	_, err := c.exec(ctx, `
		INSERT INTO participants (tenant, instance_id, user_id, node_id) SELECT ?0, ?1, * FROM unnest(?2, ?3) ON CONFLICT DO NOTHING`,
		c.state.InstanceID, array(userIDs), array(nodeIDs))
	return err
}

func (c *commit) nodeName(id int64) string {
	if node := c.Step.Graph.Vertex(id); node != nil {
		return node.NodeName
	}
	return ""
}

// nullable stores the zero value as NULL.
func nullable[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
