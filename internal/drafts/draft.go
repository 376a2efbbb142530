// Package drafts keeps people's unsent forms, each for its author alone.
package drafts

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/files"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/idempotency"
)

// Name is a draft's key, which is also the Idempotency-Key of the start that sends it. So a draft is sent
// exactly when that start commits, whatever becomes of its reply.
type Name struct {
	Key string
	// CommandID is what that start is stored under.
	CommandID string
}

// isSent is SQL for a draft "r" that has become a request.
const isSent = "EXISTS (SELECT FROM commands c WHERE (c.tenant, c.command_id) = (r.tenant, r.command_id))"

// DraftSummary is a draft without its content.
type DraftSummary struct {
	bun.BaseModel `bun:"drafts,alias:r" json:"-"`

	Key        string    `json:"key"`
	Revision   string    `json:"revision"`
	FlowID     int64     `json:"flowId" doc:"The version that it was typed into."`
	FlowCode   string    `json:"flowCode" bun:",scanonly"`
	FlowName   string    `json:"flowName" bun:",scanonly"`
	Title      string    `json:"title"`
	UpdateTime time.Time `json:"updateTime"`
}

// DraftContent is what has been typed. None of it is checked against the form.
type DraftContent struct {
	FormContent definitions.Form `json:"formContent"`
	Attachment  []int64          `json:"attachment" maxItems:"100"`
	ApplyUserID int64            `json:"applyUserId,omitempty"`
	Leftovers   []Leftover       `json:"leftovers,omitempty" doc:"Typed into an earlier version, with no place in this one."`
}

// Leftover is a value with the field that it was typed into.
type Leftover struct {
	Item definitions.FormItem `json:"item"`
	// Values is a form, so that numbers stay exact.
	Values definitions.Form `json:"values" doc:"Holds the value, under the field's key."`
}

// Draft is an unsent form.
type Draft struct {
	DraftSummary
	DraftContent
	FormItems []definitions.FormItem `json:"formItems" nullable:"false" doc:"The fields that it was typed into."`
	Files     []files.File           `json:"files" nullable:"false"`
}

// DraftState is a draft, or the request that it has become.
type DraftState struct {
	Draft      *Draft `json:"draft,omitempty"`
	InstanceID int64  `json:"instanceId,omitempty" doc:"The draft has been sent, and is gone."`
}

func own(c *auth.Caller, model any) *bun.SelectQuery {
	return c.From(model).ColumnExpr("?TableColumns, d.flow_code, d.flow_name").
		Join("JOIN definitions d USING (tenant, flow_id)").Where("r.user_id = ?", c.ID)
}

// List pages the caller's drafts, the last saved first.
func List(ctx context.Context, c *auth.Caller, flowCode string, paging db.Paging) (db.Page[DraftSummary], error) {
	query := own(c, (*DraftSummary)(nil)).Where("NOT "+isSent).Where("? IN ('', d.flow_code)", flowCode)
	return db.PageOf[DraftSummary](ctx, query, paging, "r.update_time DESC, r.key")
}

// Read reads one of the caller's drafts, as of one moment.
func Read(ctx context.Context, c *auth.Caller, name Name) (state DraftState, err error) {
	err = c.Transaction(ctx, db.Snapshot, func(t *db.Tenant) (err error) {
		if state.InstanceID, err = sentAs(ctx, t, name); err == nil && state.InstanceID == 0 {
			state.Draft, err = read(ctx, c.In(t), name.Key)
		}
		return err
	})
	return state, err
}

func read(ctx context.Context, c *auth.Caller, key string) (*Draft, error) {
	var row struct {
		DraftSummary `bun:",extend"`

		RevisionID int64
		Content    DraftContent `bun:",type:json"`
	}
	if err := own(c, &row).Where("r.key = ?", key).Scan(ctx); errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound.New("draft_not_found")
	} else if err != nil {
		return nil, fmt.Errorf("read a draft: %w", err)
	}
	graph, err := flows.Graph(ctx, c.Tenant, row.RevisionID)
	if err != nil {
		return nil, err
	}
	draft := &Draft{DraftSummary: row.DraftSummary, DraftContent: row.Content, Files: []files.File{}}
	draft.FormItems = slices.DeleteFunc(append([]definitions.FormItem{}, graph.Items...),
		func(item definitions.FormItem) bool { return !graph.ApplicantWrites(item.Field) })
	err = c.From(&draft.Files).Join("JOIN draft_files h USING (tenant, file_id)").
		Where("h.user_id = ? AND h.key = ?", c.ID, key).Order("file_id").Scan(ctx)
	return draft, err
}

// sentAs finds the request that was started under a draft's key, or 0.
func sentAs(ctx context.Context, t *db.Tenant, name Name) (int64, error) {
	instanceID, used, err := idempotency.RequestOf(ctx, t, name.CommandID)
	if err == nil && used && instanceID == 0 {
		err = fault.Conflict.New("idempotency_key_reused")
	}
	return instanceID, err
}

// Discard deletes one of the caller's drafts, if it is there, and what is left of those that they have sent.
func Discard(ctx context.Context, c *auth.Caller, key string) error {
	_, err := c.Exec(ctx, "DELETE FROM drafts r WHERE tenant = ?0 AND user_id = ?1 AND (key = ?2 OR "+isSent+")", c.ID, key)
	return err
}
