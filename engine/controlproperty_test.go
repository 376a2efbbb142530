package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// The naive reading that the gate is held against is in controloracle_test.go.
func TestRandomActionsNeverGetRoundAControl(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		draw, goesBack := drawAnyFlow, pick(t, false, true)
		if goesBack {
			draw = drawFlowThatGoesBack
		}
		lines := rapid.Custom(draw).Filter(func(lines []string) bool {
			_, problems := compileFlow(t, newCompany(), lines)
			return problems == nil
		}).Draw(t, "flow")
		lines = append(lines, drawSettings(t)+pick(t, "", "", " reapprove=x"))
		t.Logf("flow\n  %s", strings.Join(lines, "\n  "))
		company := drawCompany(t)
		graph, problems := compileFlow(t, company, lines)
		require.Empty(t, problems)
		play := controlledPlay{t: t, auditor: newAuditor(newRequest(t, graph, company)), seen: seen, goesBack: goesBack}
		play.run()
	})
	t.Log(seen)
	for _, outcome := range []string{"approved under a control", "held", "waived", "barred"} {
		require.Positive(t, seen[outcome], "no request was %s", outcome)
	}
}

func drawAnyFlow(t *rapid.T) []string {
	if pick(t, true, false) {
		return drawTangle(t)
	}
	nest := &nest{t: t}
	nest.block(nest.add("start", 0), 0, 2)
	return slices.Concat(nest.nodes, nest.links)
}

// drawFlowThatGoesBack lets other people approve the second time, so that a cancelled approval would make up the count.
func drawFlowThatGoesBack(t *rapid.T) []string {
	ask := func() string { return "ask bob,cat,dan edit=x,y" + pick(t, " back=last", " back=chosen", "") }
	return []string{
		"A: " + ask(), "F: fork", "L: " + ask(), "R: " + ask(), "J: join", "A > F", "F > L", "F > R",
		"R > " + pick(t, "F", "A") + " if x = 2", "R > J", pick(t, "L > J", "E: end; L > E"),
	}
}

func drawPolicy(t *rapid.T) policy {
	p := policy{
		name: pick(t, "one", "two"), field: pick(t, "", "x", "y"), above: pick(t, "0", "1"), count: pick(t, 1, 2, 3),
		covers:        pick(t, nil, []string{"y"}, []string{"x", "payee"}),
		barsApplicant: pick(t, false, true), barsPayee: pick(t, false, true),
	}
	if p.clerksOnly = pick(t, false, true); !p.clerksOnly {
		p.only = pick(t, nil, []int64{1, 2, 5})
	}
	return p
}

// String writes the policy as setControl reads it.
func (p policy) String() string {
	line := fmt.Sprintf("%s count=%d", p.name, p.count)
	if p.clerksOnly {
		line += " needs=role:clerks"
	} else if p.only != nil {
		line += " needs=ann,bob,eve"
	}
	if p.covers != nil {
		line += " covers=" + strings.Join(p.covers, ",")
	}
	line += map[[2]bool]string{
		{true, false}: " bars=$applicant", {false, true}: " bars=payee", {true, true}: " bars=$applicant,payee",
	}[[2]bool{p.barsApplicant, p.barsPayee}]
	if p.field != "" {
		line += fmt.Sprintf(" if %s > %s", p.field, p.above)
	}
	return line
}

type controlledPlay struct {
	*auditor
	t        *rapid.T
	policies []policy
	seen     map[string]int
	// goesBack favours rejections and rework.
	goesBack bool
}

func (p *controlledPlay) run() {
	t, r := p.t, p.r
	p.changeControl(true)
	form := definitions.Form{"x": pick(t, "1", "0", "2"), "y": pick[any](t, "1", "0", nil), "payee": pick(t, "6", "2", "3")}
	p.do(engine.Command{Action: engine.Start, Operator: new(person(1)), Title: new("Request"), Form: form})
	for range 40 {
		if r.state.Round == 0 || r.state.Status == engine.Terminated {
			return
		}
		if r.state.Status == engine.Approved {
			p.do(engine.Command{Action: engine.WriteBack, Form: anyForm.Draw(t, "afterwards")})
			return
		}
		p.drawEvent()
	}
}

func (p *controlledPlay) drawEvent() {
	t, r := p.t, p.r
	switch rapid.IntRange(0, 24).Draw(t, "event") {
	case 19:
		r.wait(2*time.Hour, func(result engine.Result) { p.check(result, false) })
	case 20:
		drawStaffChange(t, r.company)
		r.regroup()
	case 21:
		p.changeControl(pick(t, true, true, false))
	case 22:
		p.do(engine.Command{Action: engine.WriteBack, Form: definitions.Form{"payee": pick(t, "2", "3", "4")}})
	case 23, 24:
		p.do(engine.Command{
			Action: engine.Waive, Operator: new(person(pick[int64](t, 9, 1))), Opinion: "Agreed",
			ControlID: r.company.unitID(pick(t, "one", "two")),
		})
	default:
		command := drawCommand(t, r)
		if p.goesBack && command.TaskID != 0 && pick(t, true, true, false) {
			command.Action, command.TargetNodeID = pick(t, engine.Approve, engine.Approve, engine.Reject), 0
			command.Form = definitions.Form{"x": pick(t, "1", "2", "1")}
		}
		if r.state.IsHeldByControl() && pick(t, true, false) {
			command.Action = engine.Jump
		}
		p.do(command)
		if command.Action == engine.Approve && pick(t, false, false, false, true) {
			p.do(engine.Command{Action: engine.TakeBack, Operator: command.Operator, TaskID: command.TaskID})
		}
	}
}

func (p *controlledPlay) changeControl(enabled bool) {
	drawn := drawPolicy(p.t)
	if p.goesBack && pick(p.t, true, true, false) {
		drawn = policy{name: drawn.name, count: pick(p.t, 3, 2), barsPayee: pick(p.t, false, false, true)}
	}
	p.policies = slices.DeleteFunc(p.policies, func(old policy) bool { return old.name == drawn.name })
	line := drawn.name + " off"
	if enabled {
		p.policies, line = append(p.policies, drawn), drawn.String()
	}
	p.t.Logf("control %s", line)
	p.r.company.setControl(p.t, line)
}

// do sends some of the commands as signals.
func (p *controlledPlay) do(command engine.Command) {
	if command.Operator != nil && command.Signs() && rapid.IntRange(0, 7).Draw(p.t, "by signal") < 7 {
		command.InPerson = new(p.r.company.position(command.Operator.ID))
	}
	result := p.r.do(command)
	if result.Decision != nil {
		p.t.Logf("command %s", encode(p.t, command))
	} else if result.Refusal.Name == "control_bars" {
		p.seen["barred"]++
	}
	p.check(result, command.InPerson != nil)
}

func (p *controlledPlay) check(result engine.Result, inPerson bool) {
	step := result.Decision
	if step == nil {
		return
	}
	p.read(step, inPerson)
	for _, record := range step.Records {
		if record.Action == engine.RecordWaive {
			p.seen["waived"]++
			require.True(p.t, inPerson && record.Operator.ID != 1, "a waiver comes from a person who did not apply")
		}
		for _, policy := range p.policies {
			if record.Action == engine.RecordApprove && record.Operator != nil {
				require.False(p.t, policy.bars(step.State.Form, record.Operator.ID), "%s bars the approver", policy)
			}
		}
	}
	switch {
	case step.State.Status == engine.Approved:
		for _, policy := range p.policies {
			require.True(p.t, p.isMet(policy, true), "approved against %s", policy)
		}
		applies := func(policy policy) bool { return policy.appliesTo(step.State.Form) }
		if step.Before.Status != engine.Approved && slices.ContainsFunc(p.policies, applies) {
			p.seen["approved under a control"]++
		}
	case step.State.IsHeldByControl() && !step.Before.IsHeldByControl():
		p.seen["held"]++
		isUnmet := func(policy policy) bool { return !p.isMet(policy, false) }
		require.True(p.t, slices.ContainsFunc(p.policies, isUnmet), "held, though every control is met")
	}
}
