package flows

import (
	"context"
	"fmt"
	"slices"

	"github.com/countersign/countersign/analysis"
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// refuseBreach keeps a version that breaks a control from becoming current. Controls change only in the tenant's
// turn, which the caller has, so one that is being switched on counts here or comes afterwards.
func refuseBreach(ctx context.Context, t *db.Tenant, d definitions.Definition) error {
	today, err := Today(ctx, t, d.FlowCode)
	if err != nil || today.Controls == nil {
		return err
	}
	if unchanged, err := isCurrentAsItIs(ctx, t, d); unchanged || err != nil {
		return err
	}
	all := func(definitions.Control) bool { return true }
	findings, err := analysis.CheckControls(d, today, all, text.English.Pick)
	if err != nil {
		return err
	}
	var problems fault.Problems
	for _, finding := range findings {
		if finding.Rule != "control" {
			continue
		}
		path := "nodes"
		if finding.Example == nil {
			path = "formItems"
		} else if finding.NodeID != nil {
			isIt := func(node definitions.Node) bool { return node.NodeID == *finding.NodeID }
			path = fmt.Sprintf("nodes[%d]", slices.IndexFunc(d.Nodes, isIt))
		}
		problems.Add(path, finding.Text)
	}
	return RefuseDefinition(problems)
}

// isCurrentAsItIs lets a flow that is older than a control still get another name, or other viewers.
func isCurrentAsItIs(ctx context.Context, t *db.Tenant, d definitions.Definition) (bool, error) {
	isCurrent, err := t.Exists(ctx,
		"SELECT FROM definitions d WHERE tenant = ?0 AND flow_id = ?1 AND "+IsCurrent, d.FlowID)
	if err != nil || !isCurrent {
		return false, err
	}
	stored, err := Stored(ctx, t, d.FlowID)
	if err != nil {
		return false, err
	}
	// Both were read from JSON.
	before, _ := document.Encode([]any{stored.Flow, stored.StartScope, stored.FormType})
	after, _ := document.Encode([]any{d.Flow, d.StartScope, d.FormType})
	return slices.Equal(before, after), nil
}

// formInUse is the form whose keys a flow's controls were written for: the current version's, or while there is
// none, that of the newest request.
func formInUse(ctx context.Context, t *db.Tenant, code string) ([]definitions.FormItem, error) {
	var revisionID int64
	err := t.Query(`
		SELECT coalesce(
			(SELECT revision_id FROM definitions d WHERE tenant = ?0 AND flow_code = ?1 AND `+IsCurrent+`),
			(SELECT revision_id FROM instances WHERE tenant = ?0 AND flow_code = ?1 ORDER BY instance_id DESC LIMIT 1),
			0)`, code).Scan(ctx, &revisionID)
	if err != nil {
		return nil, fmt.Errorf("find the form that flow %q has in use: %w", code, err)
	}
	if revisionID == 0 {
		return nil, nil
	}
	flow, err := Revision(ctx, t, revisionID)
	return flow.FormItems, err
}
