package assist

import (
	"context"
	"strconv"
	"strings"

	"github.com/countersign/countersign/analysis"
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/llm"
	"github.com/countersign/countersign/internal/text"
	"github.com/countersign/countersign/internal/trials"
)

// GeneratedFlow is a draft for the designer. Nothing has been saved.
type GeneratedFlow struct {
	Availability
	Definition *definitions.Definition `json:"definition,omitempty" doc:"A draft that POST /workflow/definition takes as it is."`
	Findings   []analysis.Finding      `json:"findings,omitzero" nullable:"false" doc:"As from flow-analyze, and unresolved_name for each name that was left out."`
}

// Generate drafts a flow from a description. A draft that could not be published gets one round of
// repair; what is still wrong then is among the findings.
func (a *Assistant) Generate(ctx context.Context, c *auth.Caller, description string) (reply GeneratedFlow, err error) {
	reply.Availability = a.availability(c, Generate)
	if !reply.Available {
		return reply, nil
	}
	order, err := commissionOf(ctx, c, description)
	if err != nil {
		return reply, err
	}
	if err := CountCall(ctx, c, a.CallsPerHour); err != nil {
		return reply, err
	}
	var (
		answer  *sketch
		d       definitions.Definition
		misread fault.Problems
	)
	for range 2 {
		answer = &sketch{}
		if err := a.ask(ctx, c, promptGenerate, order, answer); err != nil {
			return reply, err
		}
		d, misread = answer.definition(order)
		problems := append(d.Validate(), misread...)
		if problems == nil {
			if problems, err = misnamed(ctx, c, d); err != nil {
				return reply, err
			}
		}
		if problems == nil {
			break
		}
		order.Previous, order.Errors = answer, strings.Split(problems.Error(), "\n")
	}
	d.IsDraft = 1
	if problems := append(d.Validate(), misread...); problems != nil {
		refusal := llm.BadAnswer(ctx, promptGenerate, "its flow is malformed after one repair")
		refusal.Message = text.Of("assist.still_malformed")
		refusal.Details = problems
		return reply, refusal
	}
	unresolved, err := nameApprovers(ctx, c, d.Nodes, answer, description)
	if err != nil {
		return reply, err
	}
	report, err := trials.Check(ctx, c, d)
	reply.Definition, reply.Findings = &d, append(report.Findings, unresolved...)
	return reply, err
}

// misnamed finds the columns and calendars that a draft names in vain.
func misnamed(ctx context.Context, c *auth.Caller, d definitions.Definition) (problems fault.Problems, err error) {
	all, err := flows.FindLapsed(ctx, c.Tenant, d.References())
	for _, lapsed := range all {
		problems.Add(lapsed.Path, lapsed.Text())
	}
	return problems, err
}

// nameApprovers gives the nodes the ids of the names in their sketch.
func nameApprovers(
	ctx context.Context, c *auth.Caller, nodes []definitions.Node, s *sketch, description string,
) (unresolved []analysis.Finding, err error) {
	for i := range nodes {
		node := &nodes[i]
		if _, named := namedKinds[node.ApproverType]; !named || !node.AsksPeople() {
			continue
		}
		entries, leftOut, err := lookUp(ctx, c.Tenant, node.ApproverType, s.Nodes[i].Approvers, description)
		if err != nil {
			return nil, err
		}
		var ids, names []string
		for _, entry := range entries {
			ids, names = append(ids, strconv.FormatInt(entry.ID, 10)), append(names, entry.Name)
		}
		node.ApproverID, node.ApproverNames = commaList(ids), text.Clip(strings.Join(names, ","), maxLine)
		for _, reason := range leftOut {
			unresolved = append(unresolved, analysis.Finding{
				Rule: "unresolved_name", Severity: "warning", NodeID: &node.NodeID, Message: c.Language.Pick(reason),
			})
		}
	}
	return unresolved, nil
}
