package datatables

import (
	"context"
	"slices"

	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/sheet"
)

// WrittenCell is a cell as a spreadsheet shows it.
type WrittenCell struct {
	ColumnID string `json:"columnId" required:"true"`
	Text     string `json:"text" required:"true"`
}

// UnderstoodCell is what a written cell stands for.
type UnderstoodCell struct {
	Value   any    `json:"value,omitempty" doc:"As in a row. Absent for a blank cell, and for one that cannot be read."`
	Problem string `json:"problem,omitempty"`
}

// ReadCells reads single cells as an import would, for one who may change the table's rows.
func ReadCells(ctx context.Context, c *auth.Caller, id int64, cells []WrittenCell) ([]UnderstoodCell, error) {
	table, err := ReadToEdit(ctx, c, id)
	if err != nil {
		return nil, err
	}
	known, err := namesFor(ctx, c.Tenant, table.Columns)
	if err != nil {
		return nil, err
	}
	understood := make([]UnderstoodCell, len(cells))
	for i, cell := range cells {
		at := slices.IndexFunc(table.Columns, func(c datarows.DataColumn) bool { return c.ColumnID == cell.ColumnID })
		if at < 0 {
			return nil, fault.Conflict.New("columns_changed", table.Name)
		}
		column := table.Columns[at]
		if spelt, problem := readCell(column, sheet.Trim(cell.Text), known[column.Type]); problem != nil {
			understood[i].Problem = c.Language.Pick(*problem)
		} else {
			understood[i].Value = column.Value(spelt)
		}
	}
	return understood, nil
}
