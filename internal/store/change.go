package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/engine"
)

// Change is one line of the log of definitions, roles and the directory. Triggers write it.
type Change struct {
	bun.BaseModel `bun:"changes,alias:c" json:"-"`

	ChangeID   int64           `json:"changeId"`
	Kind       string          `json:"kind" enum:"definition,user,user_role,role,dept,api_key"`
	ObjectID   int64           `json:"objectId" doc:"For a user_role, the user's."`
	Name       string          `json:"name" bun:",scanonly"`
	Action     string          `json:"action" enum:"added,changed,deleted"`
	Before     json.RawMessage `json:"before" doc:"The fields that changed, as they were."`
	After      json.RawMessage `json:"after"`
	Actor      *engine.Person  `json:"actor,omitempty" bun:",type:jsonb" doc:"Absent for a new tenant, the command line and direct SQL."`
	CreateTime time.Time       `json:"createTime"`
}

// ChangeFilter narrows the log. Zero fields match everything.
type ChangeFilter struct {
	Kind              string
	ObjectID, ActorID int64
	From, Until       time.Time
}

// Changes lists the log.
func (t *Tenant) Changes(ctx context.Context, filter ChangeFilter, paging Paging) (Page[Change], error) {
	query := t.from((*Change)(nil)).
		ColumnExpr("?TableColumns, CASE c.kind WHEN 'user_role' THEN (SELECT user_name FROM users WHERE (tenant, user_id) = (c.tenant, c.object_id)) ELSE c.name END AS name")
	whereSet(query, "c.kind = ?", filter.Kind)
	whereSet(query, "c.object_id = ?", filter.ObjectID)
	whereSet(query, "(c.actor ->> 'userId')::bigint = ?", filter.ActorID)
	whereSet(query, "c.create_time >= ?", filter.From)
	whereSet(query, "c.create_time < ?", filter.Until)
	return pageOf[Change](ctx, query, paging, "c.change_id DESC")
}

// actedOnBy returns the tenant with the person whom administer names to the log.
func (t *Tenant) actedOnBy(person engine.Person) *Tenant {
	acting := *t
	acting.actor = document(person).(string)
	return &acting
}

// administerOne is administer for a change of one statement.
func (t *Tenant) administerOne(ctx context.Context, sql string, args ...any) error {
	return t.administer(ctx, func(t *Tenant) error {
		_, err := t.exec(ctx, sql, args...)
		return err
	})
}
