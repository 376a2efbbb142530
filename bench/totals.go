package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/shopspring/decimal"

	"github.com/countersign/countersign/internal/rig"
)

// totalForm sums over all of the flow's requests, which is the most that a total can have to read.
const totalForm = `[{"field": "amount", "label": "Amount", "type": "number", "required": true},
	{"field": "reason", "label": "Reason", "type": "textarea"},
	{"field": "spent", "label": "Spent", "type": "number", "runningTotal": {"of": "amount", "period": "year"}}]`

// measureTotals gives a flow with a long past a running total, and times its starts beside plain ones.
func measureTotals(ctx context.Context, s settings, r *rig.Rig) ([]figure, error) {
	_, c, err := serve(ctx, r)
	if err != nil {
		return nil, err
	}
	applicant, err := c.hire(ctx, "applicant", 0)
	if err != nil {
		return nil, err
	}
	for _, code := range []string{"plain", "total"} {
		if err := c.publish(ctx, code, askAll(applicant.id)); err != nil {
			return nil, err
		}
	}
	progress("storing %d requests", s.Past)
	flowID, err := spendOften(ctx, r, applicant, s.Past)
	if err != nil {
		return nil, err
	}
	var publishing, plain, total timings
	err = publishing.of(func() error {
		_, err := rig.Call[struct{}](ctx, c.Client, rig.Request{
			Method: http.MethodPut, Path: "/workflow/definition", Body: struct {
				FlowID int64  `json:"flowId"`
				Items  string `json:"formItems"`
			}{flowID, totalForm},
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	progress("adding the total took %.0f ms", publishing[0])
	var last reply
	for range s.Samples {
		for code, took := range map[string]*timings{"plain": &plain, "total": &total} {
			var started reply
			if err := took.of(func() (err error) { started, err = applicant.start(ctx, code); return err }); err != nil {
				return nil, err
			}
			if code == "total" {
				last = started
			}
		}
	}
	return []figure{{
		name: fmt.Sprintf("A start with a running total over %d requests", s.Past), unit: "ms",
		value: median(total), baseline: median(plain), against: "a plain start", atMost: 2,
	}}, requireTotal(ctx, applicant, last.InstanceID, 1+s.Past+s.Samples)
}

// spendOften has one request of the flow "total" approved, and copies it.
func spendOften(ctx context.Context, r *rig.Rig, applicant person, copies int) (flowID int64, err error) {
	model, err := applicant.start(ctx, "total")
	if err != nil {
		return 0, err
	}
	if _, err := applicant.decide(ctx, model.InstanceID, new(timings)); err != nil {
		return 0, err
	}
	if err := (past{model.InstanceID, []int64{applicant.id}}).copyWithin(ctx, r.DatabaseURL, copies-1, "instances"); err != nil {
		return 0, err
	}
	if err := execute(ctx, r.DatabaseURL, "SELECT setval('instance_ids', max(instance_id)) FROM instances"); err != nil {
		return 0, err
	}
	stored, err := rig.Get[struct{ FlowID int64 }](ctx, applicant.Client, fmt.Sprint("/workflow/instance/", model.InstanceID))
	return stored.FlowID, err
}

// requireTotal makes sure that what was timed has counted every request.
func requireTotal(ctx context.Context, applicant person, instanceID int64, requests int) error {
	type detail struct {
		FormContent struct{ Amount, Spent json.Number }
	}
	stored, err := rig.Get[detail](ctx, applicant.Client, fmt.Sprint("/workflow/instance/", instanceID))
	if err != nil {
		return err
	}
	amount, spent := decimal.RequireFromString(stored.FormContent.Amount.String()), stored.FormContent.Spent.String()
	if wanted := amount.Mul(decimal.NewFromInt(int64(requests))).String(); spent != wanted {
		return fmt.Errorf("the running total is %q instead of %s", spent, wanted)
	}
	return nil
}
