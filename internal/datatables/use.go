package datatables

import (
	"context"
	"fmt"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
)

// Reader is a current flow, or the flow of open requests, that takes values or options from a table.
type Reader struct {
	// FlowID is 0 for open requests.
	FlowID, RevisionID int64
	FlowCode, FlowName string
	FormItems          []definitions.FormItem  `bun:",type:json"`
	Uses               []definitions.LookupUse `bun:"-"`
	// References are its lookups and its sources of options.
	References []definitions.Reference `bun:"-"`
}

// Readers finds what reads the table with this code.
func Readers(ctx context.Context, t *db.Tenant, code string) ([]Reader, error) {
	var all []Reader
	err := t.Query(`
		SELECT used.*, flow -> 'formItems' AS form_items FROM (
			SELECT flow_id, revision_id, flow_code, flow_name FROM definitions
			WHERE tenant = ?0 AND status `+db.EnabledFlow+` AND is_draft = 0 AND is_delete = 0
			UNION SELECT 0, revision_id, flow_code, flow_name FROM instances
			WHERE tenant = ?0 AND status `+db.LiveRequest+`) used
		JOIN revisions r ON r.tenant = ?0 AND r.revision_id = used.revision_id
		WHERE flow ->> 'formItems' ~ '"(lookup|optionsFrom)"' ORDER BY used.flow_id = 0, flow_name`).Scan(ctx, &all)
	if err != nil {
		return nil, fmt.Errorf("find the flows that read data tables: %w", err)
	}
	for i := range all {
		all[i].Uses = slices.DeleteFunc(definitions.Lookups(all[i].FormItems), func(use definitions.LookupUse) bool {
			return use.Item.Lookup.Table != code
		})
		form := definitions.Flow{FormItems: all[i].FormItems}
		all[i].References = slices.DeleteFunc(form.References(), func(r definitions.Reference) bool {
			return r.Referent != definitions.DataTableReferent || r.Name != code
		})
	}
	return slices.DeleteFunc(all, func(r Reader) bool { return len(r.References) == 0 }), nil
}

// refuseInUse refuses to change a table so that a form can no longer read it. A nil after is its deletion.
func refuseInUse(ctx context.Context, t *db.Tenant, before DataTable, after *DataTable) error {
	readers, err := Readers(ctx, t, before.Code)
	for _, reader := range readers {
		if after == nil || after.Code != before.Code {
			return fault.Conflict.New("data_table_in_use", before.Name, reader.FlowName)
		}
		for _, use := range reader.References {
			broken := datarows.ReaderMisfit(after.Columns, use)
			if broken != nil && datarows.ReaderMisfit(before.Columns, use) == nil {
				return fault.Conflict.New("data_table_in_use.column", reader.FlowName, *broken).At("columns")
			}
		}
	}
	return err
}
