// Package trials tries flows against the stored company: check, preview and backtest. It writes nothing.
package trials

import (
	"context"
	"slices"

	"github.com/countersign/countersign/analysis"
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
)

// Check examines a definition, stored or not, against today's directory.
func Check(ctx context.Context, c *auth.Caller, d definitions.Definition) (analysis.Report, error) {
	today, err := flows.Today(ctx, c.Tenant, d.FlowCode)
	if err != nil {
		return analysis.Report{}, err
	}
	report, err := analysis.Check(d, today, c.Language.Pick)
	endsSearch := func(f analysis.Finding) bool { return f.Severity == "error" && f.Rule != "control" }
	if err != nil || slices.ContainsFunc(report.Findings, endsSearch) {
		return report, err
	}
	if err := checkRelatedFlows(ctx, c, d, &report); err != nil {
		return report, err
	}
	err = checkLookups(ctx, c, d.Flow, &report)
	return report, err
}

// checkRelatedFlows only warns, so that two flows that name each other can be published one after the other.
func checkRelatedFlows(ctx context.Context, c *auth.Caller, d definitions.Definition, report *analysis.Report) error {
	warn := func(message string) {
		finding := analysis.Finding{Rule: "missing_reference", Severity: "warning", Message: message}
		report.Findings = append(report.Findings, finding)
	}
	for _, item := range d.FormItems {
		for _, code := range item.FlowCodes {
			other, exists, err := relatedForm(ctx, c.Tenant, d, code)
			if err != nil {
				return err
			}
			if !exists {
				warn(c.Language.Say("check.unknown_related_flow", item.Name(), code))
			}
			for _, field := range definitions.RelatedReads(d.FormItems, item.Field) {
				if len(other) > 0 && !slices.ContainsFunc(other, func(i definitions.FormItem) bool { return i.Field == field }) {
					warn(c.Language.Say("check.unknown_related_field", item.Field+"."+field, code))
				}
			}
		}
	}
	return nil
}

// relatedForm gives the form that a new request of the flow with this code would have, if it is published.
func relatedForm(
	ctx context.Context, t *db.Tenant, d definitions.Definition, code string,
) (items []definitions.FormItem, exists bool, err error) {
	if code == d.FlowCode {
		return d.FormItems, true, nil
	}
	forms, err := flows.PastForms(ctx, t, code)
	if err == nil && len(forms) > 0 {
		return forms[0].Items, true, nil
	} else if err == nil {
		exists, err = flows.CodeTaken(ctx, t, code)
	}
	return nil, exists, err
}

// CheckDocument examines a definition's JSON, also as the next version of the flow with its code.
// What cannot even be read is refused.
func CheckDocument(ctx context.Context, c *auth.Caller, data []byte) (analysis.Report, error) {
	d := definitions.New()
	if err := flows.RefuseDefinition(d.Read(data)); err != nil {
		return analysis.Report{}, err
	}
	report, err := Check(ctx, c, d)
	if err != nil || slices.ContainsFunc(report.Findings, func(f analysis.Finding) bool { return f.Rule == "invalid" }) {
		return report, err
	}
	more, err := checkKeys(ctx, c, d)
	report.Findings = append(report.Findings, more...)
	return report, err
}

// CheckControl gives the findings of one checked control, stored or not, against one stored version. The flow's
// other controls count only for whom they bar.
func CheckControl(
	ctx context.Context, c *auth.Caller, control definitions.Control, flowID int64,
) ([]analysis.Finding, error) {
	d, err := flows.Stored(ctx, c.Tenant, flowID)
	if err != nil {
		return nil, err
	}
	today, err := flows.Today(ctx, c.Tenant, d.FlowCode)
	if err != nil {
		return nil, err
	}
	isIt := func(other definitions.Control) bool { return other.ControlID == control.ControlID }
	today.Controls = append(slices.DeleteFunc(today.Controls, isIt), control)
	return analysis.CheckControls(d, today, isIt, c.Language.Pick)
}
