// Package trials tries flows against the stored company: check, preview and backtest. It writes nothing.
package trials

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/countersign/countersign/analysis"
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/approvers"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
)

// Check examines a definition, stored or not, against today's directory.
func Check(ctx context.Context, c *auth.Caller, d definitions.Definition) (analysis.Report, error) {
	report, err := analysis.Check(d, &analysis.Directory{
		Now:        time.Now(),
		Ask:        approvers.Today(ctx, c.Tenant),
		Applicants: func() ([]analysis.Applicant, error) { return findApplicants(ctx, c.Tenant) },
		Lapsed: func(all []definitions.Reference) ([]analysis.Lapsed, error) {
			return flows.FindLapsed(ctx, c.Tenant, all)
		},
	}, c.Language.Pick)
	if err != nil || slices.ContainsFunc(report.Findings, func(f analysis.Finding) bool { return f.Severity == "error" }) {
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
	for _, item := range d.FormItems {
		for _, code := range item.FlowCodes {
			exists, err := flows.CodeTaken(ctx, c.Tenant, code)
			if err != nil {
				return err
			}
			if !exists && code != d.FlowCode {
				message := c.Language.Say("check.unknown_related_flow", item.Name(), code)
				finding := analysis.Finding{Rule: "missing_reference", Severity: "warning", Message: message}
				report.Findings = append(report.Findings, finding)
			}
		}
	}
	return nil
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

// findApplicants finds one enabled person for each pairing of a department with a set of roles.
func findApplicants(ctx context.Context, t *db.Tenant) ([]analysis.Applicant, error) {
	var rows []struct {
		engine.Person
		DeptIDs []int64 `bun:"dept_ids,array"`
		RoleIDs []int64 `bun:"role_ids,array"`
	}
	err := t.Query(`
		SELECT user_id AS id, user_name, nick_name, depts_of(?0, user_id) AS dept_ids, roles_of(?0, user_id) AS role_ids
		FROM users WHERE tenant = ?0 AND user_id IN (
			SELECT min(user_id) FROM users u WHERE tenant = ?0 AND status `+db.EnabledUser+`
			GROUP BY dept_id, ARRAY(
				SELECT role_id FROM user_roles h WHERE (h.tenant, h.user_id) = (u.tenant, u.user_id) ORDER BY role_id))
		ORDER BY user_id`).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("find applicants to try: %w", err)
	}
	all := make([]analysis.Applicant, len(rows))
	for i, row := range rows {
		position := definitions.Position{DeptIDs: row.DeptIDs, RoleIDs: row.RoleIDs}
		all[i] = analysis.Applicant{Person: row.Person, Position: position}
	}
	return all, nil
}
