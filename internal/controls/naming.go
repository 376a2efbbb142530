package controls

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
)

// Naming lists, for each id of one kind of thing, the controls that name it.
func Naming(ctx context.Context, t *db.Tenant, referent definitions.Referent) (map[int64][]*StoredControl, error) {
	var all []*StoredControl
	if err := t.From(&all).Order("control_id").Scan(ctx); err != nil {
		return nil, fmt.Errorf("list the controls that may name a thing: %w", err)
	}
	naming := map[int64][]*StoredControl{}
	for _, control := range all {
		seen := map[int64]bool{}
		for _, r := range control.References() {
			if r.Referent == referent && !seen[r.ID] {
				naming[r.ID], seen[r.ID] = append(naming[r.ID], control), true
			}
		}
	}
	return naming, nil
}
