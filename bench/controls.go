package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/rig"
)

const benchControls = 50

// measureControls takes requests through two flows in turn. They are alike, but that every control applies to one.
func measureControls(ctx context.Context, s settings, r *rig.Rig) (_ []figure, err error) {
	_, c, err := serve(ctx, r)
	if err != nil {
		return nil, err
	}
	var people [1 + tasksPerRequest]person
	for i := range people {
		if people[i], err = c.hire(ctx, fmt.Sprint("person", i), 0); err != nil {
			return nil, err
		}
	}
	applicant, approvers := people[0], people[1:]
	codes := []string{"plain", "guarded"}
	for _, code := range codes {
		err := c.publish(ctx, code, askAll(approvers[0].id), askAll(approvers[1].id), askAll(approvers[2].id))
		if err != nil {
			return nil, err
		}
	}
	for i := range benchControls {
		_, err := rig.Post[struct{}](ctx, c.Client, "/workflow/control", json.RawMessage(fmt.Sprintf(`{
			"name": "Purchases over %d", "flowCodes": ["guarded"], "when": {"field": "amount", "op": 3, "value": "%[1]d"},
			"needs": {"userIds": [%d]}, "covers": ["reason"], "bars": ["$applicant"]}`, i, approvers[i%3].id)))
		if err != nil {
			return nil, err
		}
	}
	// took has, by flow, the times of the start and of each approval.
	var took [2][len(people)]timings
	var last reply
	for range s.Samples {
		for flow, code := range codes {
			err := took[flow][0].of(func() (err error) { last, err = applicant.start(ctx, code); return err })
			for i := 0; i < len(approvers) && err == nil; i++ {
				last, err = approvers[i].decide(ctx, last.InstanceID, &took[flow][i+1])
			}
			if err != nil {
				return nil, err
			}
		}
	}
	plain, guarded := took[0][:], took[1][:]
	return []figure{{
		name: fmt.Sprintf("A step with %d controls", benchControls), unit: "ms", atMost: 1.2,
		value: meanOfMedians(guarded), baseline: meanOfMedians(plain), against: "with none",
	}, {
		name: fmt.Sprintf("The last step alone, which stores %d verdicts", benchControls), unit: "ms",
		value: median(guarded[tasksPerRequest]), baseline: median(plain[tasksPerRequest]), against: "with none",
	}}, requireVerdicts(ctx, c, last.InstanceID)
}

// meanOfMedians gives each kind of step its share. One median of them all would not feel the costliest.
func meanOfMedians(kinds []timings) (mean float64) {
	for _, kind := range kinds {
		mean += median(kind) / float64(len(kinds))
	}
	return mean
}

// requireVerdicts makes sure that what was timed has met every control.
func requireVerdicts(ctx context.Context, c company, instanceID int64) error {
	type applied struct{ Missing int }
	detail, err := rig.Get[struct {
		Status   engine.Status
		Controls []applied
	}](ctx, c.Client, fmt.Sprint("/workflow/instance/", instanceID))
	if err == nil && (detail.Status != engine.Approved || !slices.Equal(detail.Controls, make([]applied, benchControls))) {
		return fmt.Errorf("request %d is %s, with the controls %v", instanceID, detail.Status, detail.Controls)
	}
	return err
}
