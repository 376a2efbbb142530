package dependents

import (
	"context"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/datatables"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
)

var dataTableChanges = changes{Delete: {
	permission: "workflow:datatable:delete",
	carryOut: func(ctx context.Context, c *auth.Caller, s subject) error {
		return datatables.Delete(ctx, c.Tenant, []int64{s.id})
	},
	notes:   []note{{"impact.data_table_deleted", "true"}},
	effects: keptWhileNamed(),
}}

// tablesNaming stands in nobody's way, since a table's owner may be someone else.
func tablesNaming(sql string) effect {
	return group{name: "dataTables", sql: sql, needs: access.ListDataTables}.meaning("impact.named_by_tables")
}

// readingTable goes by the table's code, since that is all that a form says of it.
func readingTable(ctx context.Context, t *db.Tenant, id int64) (flows.Naming, error) {
	var code string
	err := t.Query("SELECT code FROM data_tables WHERE tenant = ?0 AND table_id = ?1", id).Scan(ctx, &code)
	if err != nil {
		return flows.Naming{}, datatables.Table.Found(id, err)
	}
	return flows.FindReferring(ctx, t, func(r definitions.Reference) bool {
		return r.Referent == definitions.DataTableReferent && r.Name == code
	})
}
