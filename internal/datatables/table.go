// Package datatables keeps policy as data: tables that forms look values up in, with the revisions of their rows.
package datatables

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/edits"
	"github.com/countersign/countersign/internal/fault"
)

// Table is where the data tables are.
var Table = db.Table{
	Kind: db.Noun{Name: "data_table", Key: "noun.data_table"},
	Name: "data_tables", ID: "table_id",
}

// DataTable is a table without its rows.
type DataTable struct {
	bun.BaseModel `bun:"data_tables,alias:x" json:"-"`

	TableID     int64        `json:"tableId"`
	Code        string       `json:"code" maxLength:"100" doc:"What lookups call the table."`
	Name        string       `json:"name" maxLength:"100"`
	Editors     TableEditors `json:"editors" bun:",type:jsonb" doc:"Who may change the rows without any other right."`
	Columns     Columns      `json:"columns" bun:",type:jsonb" nullable:"false"`
	RowCount    int          `json:"rowCount" bun:",scanonly" readOnly:"true" doc:"Of the revision that is in effect."`
	MayEditRows bool         `json:"mayEditRows" bun:",scanonly" readOnly:"true"`
	CreateTime  time.Time    `json:"createTime" readOnly:"true"`
	edits.Revised

	EffectiveRevision int64              `json:"effectiveRevision" bun:",scanonly" readOnly:"true" doc:"The revision whose rows lookups read now."`
	Upcoming          []UpcomingRevision `json:"upcoming" bun:",scanonly,type:jsonb" readOnly:"true" nullable:"false" doc:"The revisions that are yet to take effect, soonest first."`
}

// UpcomingRevision is a save whose time has not come. Of several for one time, only the last counts.
type UpcomingRevision struct {
	Revision      int64     `json:"revision"`
	EffectiveTime time.Time `json:"effectiveTime"`
}

const upcoming = `
	SELECT coalesce(jsonb_agg(u ORDER BY u."effectiveTime"), '[]') FROM (
		SELECT max(r.revision) AS revision, r.effective_time AS "effectiveTime" FROM ` + revisionsOf + `
			AND r.effective_time > statement_timestamp() GROUP BY r.effective_time) u`

// readsAll is true of designers too, who could read any table through a lookup.
func readsAll(c *auth.Caller) bool {
	return c.Designs() || c.Can(access.ListDataTables) || c.Can(access.EditDataTables)
}

// MayRead reports whether the caller may read every table, or is an editor of one.
func MayRead(ctx context.Context, c *auth.Caller) (bool, error) {
	if readsAll(c) {
		return true, nil
	}
	return c.Exists(ctx, "SELECT FROM data_tables WHERE tenant = ?0 AND in_scope(tenant, ?1, editors)", c.ID)
}

// visible selects the tables that the caller may read.
func visible(c *auth.Caller, model any) *bun.SelectQuery {
	isEditor := bun.SafeQuery("(? OR in_scope(x.tenant, ?, x.editors))", c.Can(access.EditDataTables), c.ID)
	return c.From(model).ColumnExpr("?TableColumns").ColumnExpr("? AS may_edit_rows", isEditor).
		ColumnExpr("coalesce((SELECT row_count FROM "+inEffect+"), 0) AS row_count").
		ColumnExpr("coalesce((SELECT revision FROM "+inEffect+"), 0) AS effective_revision").
		ColumnExpr("("+upcoming+") AS upcoming").Where("? OR ?", readsAll(c), isEditor)
}

// List lists the tables that the caller may read.
func List(ctx context.Context, c *auth.Caller, search string, paging db.Paging) (db.Page[DataTable], error) {
	query := visible(c, (*DataTable)(nil))
	db.WhereContains(query, "(x.name || ' ' || x.code)", search)
	return db.PageOf[DataTable](ctx, query, paging, "table_id DESC")
}

// Read reads a table that the caller may read.
func Read(ctx context.Context, c *auth.Caller, id int64) (table DataTable, err error) {
	err = visible(c, &table).Where("table_id = ?", id).Scan(ctx)
	return table, Table.Found(id, err)
}

// ReadToEdit reads a table whose rows the caller may change.
func ReadToEdit(ctx context.Context, c *auth.Caller, id int64) (DataTable, error) {
	table, err := Read(ctx, c, id)
	if err == nil && !table.MayEditRows {
		err = fault.Forbidden.New("not_table_editor", table.Name)
	}
	return table, err
}

// Coded finds the table that a lookup means, or gives nil.
func Coded(ctx context.Context, t *db.Tenant, code string) (*DataTable, error) {
	var found []DataTable
	if err := t.From(&found).Where("code = ?", code).Scan(ctx); err != nil {
		return nil, fmt.Errorf("find a data table by its code: %w", err)
	}
	if len(found) == 0 {
		return nil, nil
	}
	return &found[0], nil
}

// Create adds a table with its first rows.
func Create(ctx context.Context, c *auth.Caller, table DataTable, rows []definitions.Form) (DataTable, error) {
	err := c.Administer(ctx, func(t *db.Tenant) error {
		if err := table.check(ctx, t, DataTable{}); err != nil {
			return err
		}
		first, err := rowsOfList(ctx, t, table.Columns, rows)
		if err != nil {
			return err
		}
		err = t.Query(`
			INSERT INTO data_tables (tenant, code, name, editors, columns) VALUES (?0, ?1, ?2, ?3, ?4)
			RETURNING table_id, revision, create_time`,
			table.Code, table.Name, db.JSON(table.Editors), db.JSON(table.Columns)).Scan(ctx, &table)
		if err != nil {
			return fmt.Errorf("add a data table: %w", err)
		}
		table.RowCount, table.MayEditRows = first.Count, c.Can(access.EditDataTables)
		table.EffectiveRevision, table.Upcoming = table.Revision, []UpcomingRevision{}
		return store(ctx, t, table.TableID, first, &DataRevision{Revision: table.Revision, Added: first.Count})
	})
	return table, err
}

// Update lets edit change a table's settings. The columns that stay keep their cells.
func Update(ctx context.Context, c *auth.Caller, id int64, edit func(*DataTable) error) (table DataTable, err error) {
	err = c.Administer(ctx, func(t *db.Tenant) error {
		before, err := Read(ctx, c.In(t), id)
		if err != nil {
			return err
		}
		table = before
		if err := edit(&table); err != nil {
			return err
		}
		if err := table.check(ctx, t, before); err != nil {
			return err
		}
		if err := refuseInUse(ctx, t, before, &table); err != nil {
			return err
		}
		_, err = t.Exec(ctx, `
			UPDATE data_tables SET code = ?2, name = ?3, editors = ?4, columns = ?5
			WHERE tenant = ?0 AND table_id = ?1`,
			id, table.Code, table.Name, db.JSON(table.Editors), db.JSON(table.Columns))
		if err != nil {
			return fmt.Errorf("change data table %d: %w", id, err)
		}
		table, err = Read(ctx, c.In(t), id)
		return err
	})
	return table, err
}

// Delete deletes tables that no current flow and no open request reads, with all of their revisions.
func Delete(ctx context.Context, t *db.Tenant, ids []int64) error {
	return t.Administer(ctx, func(t *db.Tenant) error {
		var doomed []DataTable
		if err := t.From(&doomed).Where("table_id = ANY (?)", db.Array(ids)).Scan(ctx); err != nil {
			return fmt.Errorf("read data tables: %w", err)
		}
		for _, table := range doomed {
			if err := refuseInUse(ctx, t, table, nil); err != nil {
				return err
			}
		}
		return t.DeleteAll(ctx, Table, ids)
	})
}
