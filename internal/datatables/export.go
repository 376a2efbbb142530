package datatables

import (
	"context"
	"time"

	"github.com/shopspring/decimal"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/sheet"
)

// Export writes a revision as a sheet that ReadSheet reads back, and returns the table's code.
func Export(ctx context.Context, c *auth.Caller, id, revision int64, book *sheet.Workbook) (string, error) {
	table, rows, err := ReadRows(ctx, c, id, revision)
	if err != nil {
		return "", err
	}
	known, err := namesFor(ctx, c.Tenant, rows.Columns)
	if err != nil {
		return "", err
	}
	header, cells := make([]string, len(rows.Columns)), make([]any, len(rows.Columns))
	for i, column := range rows.Columns {
		header[i] = column.Name()
	}
	if err := book.Sheet(c.Language.Say("datatable.sheet"), header, 20, false); err != nil {
		return "", err
	}
	for row := range rows.Count {
		for i, column := range rows.Columns {
			cells[i] = writtenCell(column, rows.Cell(row, i), known[column.Type])
		}
		if err := book.Add(cells...); err != nil {
			return "", err
		}
	}
	return table.Code, nil
}

// writtenCell keeps as text what a spreadsheet's numbers and dates cannot hold.
func writtenCell(column datarows.DataColumn, cell string, known *names) any {
	const mostDigits, firstYear = 15, 1901
	switch {
	case known != nil:
		return known.write(cell)
	case column.Type == definitions.ItemNumber && cell != "" && len(cell) <= mostDigits:
		return decimal.RequireFromString(cell).InexactFloat64()
	case column.Type == definitions.ItemDate:
		if day, err := time.Parse(time.DateOnly, cell); err == nil && day.Year() >= firstYear {
			return sheet.Date(day)
		}
	}
	return cell
}
