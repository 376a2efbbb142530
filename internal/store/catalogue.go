package store

import (
	"context"

	"github.com/uptrace/bun"
)

// FlowOption is a definition in a picker or a catalogue. It has both the id and name that the
// automation routes use and the flowId and flowName of the others.
type FlowOption struct {
	DefinitionSummary `bun:",extend"`

	ID   int64  `json:"id" bun:",scanonly"`
	Name string `json:"name" bun:",scanonly"`
}

func (t *Tenant) flowOptions(ctx context.Context, narrow func(*bun.SelectQuery) *bun.SelectQuery) ([]FlowOption, error) {
	options := []FlowOption{}
	err := t.from((*DefinitionSummary)(nil)).ColumnExpr("?TableColumns, "+isCurrent+" AS is_current, d.flow_id AS id, d.flow_name AS name").
		Apply(narrow).Order("d.flow_name", "d.flow_id").Scan(ctx, &options)
	return options, err
}

// StartableFlows lists the flows that the caller can start by filling in their form.
func (c *Caller) StartableFlows(ctx context.Context) ([]FlowOption, error) {
	return c.flowOptions(ctx, func(q *bun.SelectQuery) *bun.SelectQuery {
		return q.Where(isCurrent+" AND d.form_type = 'designer' AND ?", c.mayStart())
	})
}

// AllFlows lists every version that has not been deleted.
func (t *Tenant) AllFlows(ctx context.Context) ([]FlowOption, error) {
	return t.flowOptions(ctx, func(q *bun.SelectQuery) *bun.SelectQuery { return q.Where("d.is_delete = 0") })
}

// TodoFlows lists the versions that the caller's to-do list has tasks of.
func (c *Caller) TodoFlows(ctx context.Context) ([]FlowOption, error) {
	return c.flowOptions(ctx, func(q *bun.SelectQuery) *bun.SelectQuery {
		return q.Where("d.flow_id IN (SELECT flow_id FROM (?) todo)", c.selectTodo())
	})
}
