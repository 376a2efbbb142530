package requests

import (
	"cmp"
	"context"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/approvers"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/controls"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/text"
)

// UnmetControl keeps a request from being approved.
type UnmetControl struct {
	ControlID int64  `json:"controlId"`
	Name      string `json:"name" doc:"A stand-in, if the control reads a field that the caller may not see."`
	Message   string `json:"message"`
}

// AppliedControl is a control that applies to a request.
type AppliedControl struct {
	ControlID int64             `json:"controlId"`
	Name      string            `json:"name"`
	Needs     definitions.Scope `json:"needs,omitzero"`
	Count     int               `json:"count"`
	Missing   int               `json:"missing" doc:"How many more approvals it needs."`
	MetBy     []int64           `json:"metBy" nullable:"false" doc:"The people whose approvals count."`
	WaivedBy  *engine.Person    `json:"waivedBy,omitempty"`
	Barred    []int64           `json:"barred" nullable:"false" doc:"The people who may not approve."`

	CountsCaller bool `json:"countsCaller" doc:"The caller can approve now, and that would be one of the missing approvals."`
}

// Controlled is what the controls make of a request.
type Controlled struct {
	Controls      []AppliedControl `json:"controls" nullable:"false" doc:"Those that apply now, or did at its approval. One that reads a field which the caller may not see is left out."`
	UnmetControls []UnmetControl   `json:"unmetControls" nullable:"false" doc:"What holds the request at its end."`
	BarsCaller    bool             `json:"barsCaller" doc:"The caller has a task that a control keeps them from approving."`
}

// VerdictsOf says how a request stands against some controls.
func VerdictsOf(
	ctx context.Context, t *db.Tenant, graph *definitions.Graph, state *engine.State, of []definitions.Control,
) (verdicts []engine.Verdict, err error) {
	answers := engine.Directory{engine.ControlsQuery(graph): {Controls: of}}
	for {
		verdicts, needs := engine.Verdicts(graph, state, answers)
		if needs == nil {
			return verdicts, nil
		}
		if err := approvers.Answer(ctx, t, needs, answers); err != nil {
			return nil, err
		}
	}
}

// addControls also brings the caller's actions in line with the verdicts.
func (d *Detail) addControls(
	ctx context.Context, c *auth.Caller, graph *definitions.Graph, state *engine.State, visible definitions.Sight,
) error {
	verdicts := state.Verdicts
	if state.Status.IsLive() {
		enabled, err := controls.OfCode(ctx, c.Tenant, d.FlowCode)
		if err != nil {
			return err
		}
		if verdicts, err = VerdictsOf(ctx, c.Tenant, graph, state, enabled); err != nil {
			return err
		}
	}
	d.Controlled = Controlled{Controls: []AppliedControl{}, UnmetControls: []UnmetControl{}}
	counts, err := d.heedBars(ctx, c, verdicts)
	if err != nil {
		return err
	}
	mayWaive := false
	for _, v := range verdicts {
		if v.Applies && engine.NameOf(graph, &v.Control).IsShown(visible) {
			mayWaive = mayWaive || v.IsUnmet()
			d.Controls = append(d.Controls, AppliedControl{
				ControlID: v.Control.ControlID, Name: v.Control.Name, Needs: v.Control.Needs, Count: v.Control.Count,
				Missing: v.Missing(), MetBy: append([]int64{}, v.MetBy...), WaivedBy: v.WaivedBy,
				Barred: append([]int64{}, v.Barred...), CountsCaller: counts(v),
			})
		}
	}
	if state.IsHeldByControl() {
		d.UnmetControls = unmetControls(graph, state, verdicts, visible, c.Language)
		d.forbid(engine.Reassign) // It is at no node.
	} else if mayWaive && c.Can(engine.Waive.Permission()) && engine.Permit(graph, state, waiverBy(c), d.UpdateTime) == nil {
		d.AllowedActions = append(d.AllowedActions, engine.Waive)
	}
	return nil
}

// heedBars takes Approve from a caller who is barred. It gives a test of whether their approval would help a control.
func (d *Detail) heedBars(
	ctx context.Context, c *auth.Caller, verdicts []engine.Verdict,
) (counts func(engine.Verdict) bool, err error) {
	never := func(engine.Verdict) bool { return false }
	if verdicts == nil || !slices.Contains(d.AllowedActions, engine.Approve) {
		return never, nil
	}
	d.BarsCaller = slices.ContainsFunc(verdicts, func(v engine.Verdict) bool { return slices.Contains(v.Barred, c.ID) })
	if d.BarsCaller {
		d.forbid(engine.Approve)
		return never, nil
	}
	position, err := approvers.PositionOf(ctx, c.Tenant, c.ID)
	return func(v engine.Verdict) bool {
		return v.IsUnmet() && !c.IsAPIKey && !slices.Contains(v.MetBy, c.ID) && v.Control.Needs.Includes(c.ID, *position)
	}, err
}

func waiverBy(c *auth.Caller) engine.Command {
	return engine.Command{Action: engine.Waive, Operator: &c.Person}
}

func (d *Detail) forbid(action engine.Action) {
	is := func(other engine.Action) bool { return other == action }
	d.AllowedActions = slices.DeleteFunc(d.AllowedActions, is)
	for i := range d.MyTasks {
		d.MyTasks[i].Actions = slices.DeleteFunc(d.MyTasks[i].Actions, is)
	}
}

// unmetControls lists what is unmet now, or else what was when the request came to be held.
func unmetControls(
	graph *definitions.Graph, state *engine.State, now []engine.Verdict, visible definitions.Sight, l text.Language,
) (unmet []UnmetControl) {
	hasLapsed := !slices.ContainsFunc(now, engine.Verdict.IsUnmet)
	if hasLapsed {
		now = state.Verdicts
	}
	for _, v := range now {
		if !v.IsUnmet() {
			continue
		}
		name, message := v.Control.Name, l.Say("control.missing", v.Missing(), cmp.Or(v.Control.Count, 1))
		if !engine.NameOf(graph, &v.Control).IsShown(visible) {
			name, message = l.Say("control.unseen"), l.Say("control.unseen_missing")
		} else if hasLapsed {
			message = l.Say("control.lapsed")
		}
		unmet = append(unmet, UnmetControl{v.Control.ControlID, name, message})
	}
	return unmet
}
