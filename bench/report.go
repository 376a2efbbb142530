package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/countersign/countersign/internal/rig"
)

// cost is the time that some work took, and the peak of the process that did it.
type cost struct{ seconds, peakMB float64 }

// measureReport has a control's report and export go through a past, and through one that is ten times as long.
func measureReport(ctx context.Context, s settings, r *rig.Rig) (figures []figure, err error) {
	_, model, err := workAWhile(ctx, s, r)
	if err != nil {
		return nil, err
	}
	few, err := model.reportOn(ctx, r, s.Past/10)
	if err != nil {
		return nil, err
	}
	many, err := model.reportOn(ctx, r, s.Past)
	if err != nil {
		return nil, err
	}
	against := fmt.Sprint(s.Past/10, " requests")
	for i, work := range []string{"report", "export"} {
		figures = append(figures, figure{
			name: fmt.Sprintf("Peak of an `api`, a control's %s over %d requests", work, s.Past), unit: "MB",
			value: many[i].peakMB, baseline: few[i].peakMB, against: against, atMost: []float64{1.2, 0}[i],
		}, figure{
			name: "Time of that " + work, unit: "s", value: many[i].seconds, baseline: few[i].seconds, against: against,
		})
	}
	return figures, nil
}

// reportOn gives what a report and an export cost over an even number of approved requests. Every other one is
// made older than signatures. Its records name three approvers, and the state of the others names one.
func (p past) reportOn(ctx context.Context, r *rig.Rig, requests int) (costs [2]cost, err error) {
	progress("storing %d requests", requests)
	name := fmt.Sprint("requests_", requests)
	if err := p.copyRows(ctx, r, name, requests-2, "instances", "tasks", "records"); err != nil {
		return costs, err
	}
	err = execute(ctx, r.Postgres.URL(name), fmt.Sprint(`
		UPDATE instances SET state = (state::jsonb - 'signatures')::json
		WHERE instance_id % 2 = 0 AND instance_id >= `, firstCopy), "VACUUM ANALYZE instances")
	if err != nil {
		return costs, err
	}
	for i, work := range []func(context.Context, rig.Client, int64) error{
		func(ctx context.Context, admin rig.Client, controlID int64) error {
			type counts struct{ Tried, InstanceCount int }
			got, err := rig.Get[counts](ctx, admin, fmt.Sprint("/workflow/control/report/", controlID))
			if wanted := (counts{requests, requests / 2}); err == nil && got != wanted {
				return fmt.Errorf("the report counts %+v instead of %+v", got, wanted)
			}
			return err
		},
		func(ctx context.Context, admin rig.Client, controlID int64) error {
			return download(ctx, admin, fmt.Sprint("/workflow/control/export/", controlID))
		},
	} {
		if costs[i], err = costOnNewAPI(ctx, r, name, work); err != nil {
			return costs, err
		}
	}
	return costs, nil
}

func costOnNewAPI(
	ctx context.Context, r *rig.Rig, database string, work func(context.Context, rig.Client, int64) error,
) (cost, error) {
	api, err := r.API(ctx, database, "--database-url", r.Postgres.URL(database))
	if err != nil {
		return cost{}, err
	}
	defer api.Kill()
	admin, err := rig.Login(ctx, api.URL, "admin", rig.Password)
	if err != nil {
		return cost{}, err
	}
	control, err := rig.Post[struct{ ControlID int64 }](ctx, admin, "/workflow/control", json.RawMessage(`{
		"name": "Four eyes", "enabled": false, "flowCodes": ["expense"], "count": 2,
		"when": {"field": "amount", "op": 3, "value": "100"}}`))
	if err != nil {
		return cost{}, err
	}
	// Checking a password leaves free memory, in which growth would not show.
	api.Kill()
	if err := api.Start(ctx); err != nil {
		return cost{}, err
	}
	var took timings
	_, peak, err := watchMemory(api, func() error {
		return took.of(func() error { return work(ctx, admin, control.ControlID) })
	})
	if err != nil {
		return cost{}, err
	}
	return cost{took[0] / 1000, peak}, nil
}
