package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/countersign/countersign/definitions"
)

// reference is a place where a definition names rows of a table.
type reference struct {
	path string
	in   table
	ids  []int64
}

func referencesOf(d definitions.Definition) []reference {
	references := []reference{{"resultWebhookId", webhooks, []int64{d.ResultWebhookID}}}
	for i, scope := range []definitions.Scope{d.StartScope, d.Viewers} {
		path := []string{"startScope", "viewers"}[i]
		references = append(references, reference{path + ".userIds", users, scope.UserIDs}, reference{path + ".deptIds", depts, scope.DeptIDs}, reference{path + ".roleIds", roles, scope.RoleIDs})
	}
	for i, node := range d.Nodes {
		path := fmt.Sprintf("nodes[%d].", i)
		references = append(references, reference{path + "enterWebhookId", webhooks, []int64{node.EnterWebhookID}},
			reference{path + "leaveWebhookId", webhooks, []int64{node.LeaveWebhookID}}, reference{path + "calendarId", calendars, []int64{node.CalendarID}})
	}
	return references
}

// checkDefinition refuses a definition that is not valid, or that newly names something which does not exist.
func (t *Tenant) checkDefinition(ctx context.Context, d, before definitions.Definition) error {
	if err := refuseDefinition(d.Validate()); err != nil {
		return err
	}
	type row struct {
		table string
		id    int64
	}
	checked := map[row]bool{}
	unchecked := func(r reference) []int64 {
		return slices.DeleteFunc(slices.Clone(r.ids), func(id int64) bool {
			done := id == 0 || checked[row{r.in.name, id}]
			checked[row{r.in.name, id}] = true
			return done
		})
	}
	for _, r := range referencesOf(before) {
		unchecked(r)
	}
	for _, r := range referencesOf(d) {
		if err := t.requireReferences(ctx, r.path, r.in, unchecked(r)...); err != nil {
			return err
		}
	}
	return nil
}
