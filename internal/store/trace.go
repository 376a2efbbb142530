package store

import (
	"context"
	"time"

	"github.com/countersign/countersign/analysis"
	"github.com/countersign/countersign/engine"
)

// Trace says why a request went as it did, and why it has not gone further.
type Trace struct {
	Steps []TraceStep        `json:"steps" nullable:"false" doc:"The steps that made a choice, oldest first, of every round."`
	Joins []analysis.Waiting `json:"joins" nullable:"false"`
}

// TraceStep is one accepted command with the choices that followed from it.
type TraceStep struct {
	Step         int                    `json:"step"`
	Action       engine.Action          `json:"action"`
	CreateTime   time.Time              `json:"createTime"`
	RecordIDs    []int64                `json:"recordIds" bun:"record_ids,array" nullable:"false" doc:"The records that the step wrote; the first is the action's own."`
	Explanations []analysis.Explanation `json:"explanations" bun:"-" nullable:"false"`
}

// Trace explains an instance as of one moment, under the caller's field permissions.
func (c *Caller) Trace(ctx context.Context, id int64) (trace Trace, err error) {
	err = c.transaction(ctx, snapshot, func(t *Tenant) error {
		trace, err = c.in(t).trace(ctx, id)
		return err
	})
	return trace, err
}

func (c *Caller) trace(ctx context.Context, id int64) (Trace, error) {
	instance, err := c.Instance(ctx, id)
	if err != nil {
		return Trace{}, err
	}
	graph, err := c.Graph(ctx, instance.RevisionID)
	if err != nil {
		return Trace{}, err
	}
	sight, err := c.sight(ctx, id)
	if err != nil {
		return Trace{}, err
	}
	state, err := c.State(ctx, id)
	if err != nil {
		return Trace{}, err
	}
	var rows []struct {
		TraceStep
		Whys []engine.Why `bun:",type:json"`
	}
	err = c.query(`
		SELECT step, command ->> 'action' AS action, create_time, whys,
			ARRAY(SELECT record_id FROM records WHERE tenant = ?0 AND instance_id = ?1 AND step = j.step AND NOT is_system ORDER BY 1) AS record_ids
		FROM journal j WHERE tenant = ?0 AND instance_id = ?1 AND json_array_length(whys) > 0 ORDER BY step`, id).Scan(ctx, &rows)
	trace := Trace{Steps: make([]TraceStep, len(rows)), Joins: analysis.Joins(graph, state, c.Language.Pick)}
	for i, row := range rows {
		for _, why := range row.Whys {
			row.Explanations = append(row.Explanations, analysis.Explain(graph, why, sight, c.Language.Pick))
		}
		row.RecordIDs = append([]int64{}, row.RecordIDs...)
		trace.Steps[i] = row.TraceStep
	}
	return trace, err
}
