package datatables

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// DataRevision is one save of a table's rows.
type DataRevision struct {
	bun.BaseModel `bun:"data_revisions,alias:r" json:"-"`

	Revision      int64          `json:"revision" doc:"A change of the table's settings uses up numbers too."`
	EffectiveTime time.Time      `json:"effectiveTime"`
	RowCount      int            `json:"rowCount"`
	Added         int            `json:"added" doc:"Compared with the rows that it takes over from. A changed row is one added and one removed."`
	Removed       int            `json:"removed"`
	Actor         *engine.Person `json:"actor,omitempty" bun:",type:jsonb"`
	CreateTime    time.Time      `json:"createTime"`
}

// Upload is new rows for a table, read and checked.
type Upload struct {
	Table DataTable
	Rows  *datarows.Rows
	// EffectiveTime is now if it is zero or past, since requests have been computed with the old rows.
	EffectiveTime time.Time
	BaseRevision  *int64
	// Warnings are about what a file holds besides its rows.
	Warnings []text.Text
}

// Revisions lists a table's revisions, newest first.
func Revisions(ctx context.Context, c *auth.Caller, id int64, paging db.Paging) (page db.Page[DataRevision], err error) {
	if _, err := Read(ctx, c, id); err != nil {
		return page, err
	}
	query := c.From((*DataRevision)(nil)).Where("table_id = ?", id)
	return db.PageOf[DataRevision](ctx, query, paging, "revision DESC")
}

// NthSave reads what a table's save of this number stored, counting from 1. It gives nil once the table is deleted.
func NthSave(ctx context.Context, t *db.Tenant, id, number int64) (*DataRevision, error) {
	var found []DataRevision
	err := t.From(&found).Where("table_id = ?", id).Order("revision").Offset(number - 1).Limit(1).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("read a save of data table %d: %w", id, err)
	}
	if len(found) == 0 {
		return nil, nil
	}
	return &found[0], nil
}

// Plan gives the revision that a save would make, and the rows that it would take over from.
func Plan(ctx context.Context, c *auth.Caller, upload Upload) (planned DataRevision, old *datarows.Rows, err error) {
	table, err := ReadToEdit(ctx, c, upload.Table.TableID)
	if err != nil {
		return planned, nil, err
	}
	if err := table.RefuseStale(upload.BaseRevision, table); err != nil {
		return planned, nil, err
	}
	if !slices.Equal(table.Columns, upload.Table.Columns) {
		return planned, nil, fault.Conflict.New("columns_changed", table.Name)
	}
	const before = revisionsOf + " AND r.effective_time <= greatest(?2::timestamptz, statement_timestamp())" + latestFirst
	if old, err = rowsBy(ctx, c.Tenant, table.TableID, before, upload.EffectiveTime); err != nil {
		return planned, nil, err
	}
	planned = DataRevision{Revision: table.Revision + 1, EffectiveTime: upload.EffectiveTime, RowCount: upload.Rows.Count}
	planned.Added, planned.Removed = upload.Rows.Compare(old)
	return planned, old, nil
}

// Save makes the rows a new revision.
func Save(ctx context.Context, c *auth.Caller, upload Upload) (saved DataRevision, err error) {
	err = c.Administer(ctx, func(t *db.Tenant) error {
		if saved, _, err = Plan(ctx, c.In(t), upload); err != nil {
			return err
		}
		id := upload.Table.TableID
		err = t.Query("UPDATE data_tables SET saves = saves + 1 WHERE tenant = ?0 AND table_id = ?1 RETURNING revision",
			id).Scan(ctx, &saved.Revision)
		if err != nil {
			return fmt.Errorf("count a save of data table %d: %w", id, err)
		}
		return store(ctx, t, id, upload.Rows, &saved)
	})
	return saved, err
}

// store writes a revision, and fills in what the database decides.
func store(ctx context.Context, t *db.Tenant, id int64, rows *datarows.Rows, revision *DataRevision) error {
	digests := map[string]string{}
	for i, cells := range rows.Cells {
		encoded := db.JSON(cells)
		digest := access.Digest(encoded)
		digests[rows.Columns[i].ColumnID] = digest
		var inserted []string
		err := t.Prepared(`
			INSERT INTO data_cells (tenant, table_id, digest, cells) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING RETURNING digest`, id, digest, encoded).Scan(ctx, &inserted)
		if err != nil {
			return fmt.Errorf("store a column of data table %d: %w", id, err)
		}
	}
	err := t.Query(`
		INSERT INTO data_revisions (tenant, table_id, revision, effective_time, row_count, added, removed, cells, actor)
		VALUES (?0, ?1, ?2, greatest(?3::timestamptz, statement_timestamp()), ?4, ?5, ?6, ?7, nullif(?8, '')::jsonb)
		RETURNING effective_time, row_count, actor, create_time`,
		id, revision.Revision, revision.EffectiveTime, rows.Count, revision.Added, revision.Removed,
		db.JSON(digests), t.Actor).Scan(ctx, revision)
	if err != nil {
		return fmt.Errorf("store a revision of data table %d: %w", id, err)
	}
	return nil
}
