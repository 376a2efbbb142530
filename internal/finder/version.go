package finder

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
)

// version is a revision of a flow that some listed request is pinned to.
type version struct {
	RevisionID, FlowID int64
	FlowCode           string

	graph *definitions.Graph
	// keys gives the key that a condition's field has in this form, if the form has that field.
	keys map[string]string
}

// versionsWith finds, by revision, the versions in a list whose form has any of the fields.
func versionsWith(
	ctx context.Context, t *db.Tenant, list *bun.SelectQuery, fields []string,
) (map[int64]*version, error) {
	var listed []*version
	err := t.Query("SELECT DISTINCT revision_id, flow_id, flow_code FROM (?1) listed", list).Scan(ctx, &listed)
	if err != nil {
		return nil, fmt.Errorf("find the versions in a list: %w", err)
	}
	versions, pastForms := map[int64]*version{}, map[string][]flows.PastForm{}
	for _, v := range listed {
		if v.graph, err = flows.Graph(ctx, t, v.RevisionID); err != nil {
			return nil, err
		}
		v.keys = map[string]string{}
		for _, field := range fields {
			// A flow without form items takes any key.
			if len(v.graph.Items) == 0 || declares(v.graph.Items, field) {
				v.keys[field] = field
				continue
			}
			if _, read := pastForms[v.FlowCode]; !read {
				if pastForms[v.FlowCode], err = flows.PastForms(ctx, t, v.FlowCode); err != nil {
					return nil, err
				}
			}
			v.follow(field, pastForms[v.FlowCode])
		}
		if len(v.keys) > 0 {
			versions[v.RevisionID] = v
		}
	}
	return versions, nil
}

func declares(items []definitions.FormItem, field string) bool {
	return slices.ContainsFunc(items, func(item definitions.FormItem) bool { return item.Field == field })
}

// follow finds a field by the key that it has in another version, so that a filter outlasts a renaming.
func (v *version) follow(field string, forms []flows.PastForm) {
	for _, form := range forms {
		if declares(form.Items, field) {
			if same := definitions.Counterparts(form.Items, v.graph.Items)[field]; same != nil {
				v.keys[field] = same.Field
			}
			return
		}
	}
}
