package datatables

import (
	"context"
	"slices"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/db"
)

// RowsPage is a page of a table's rows.
type RowsPage struct {
	db.Page[definitions.Form]
	RowNumbers []int `json:"rowNumbers" nullable:"false" doc:"Each row's place in the table, counted from 1."`
}

// PageOfRows lists the rows of a revision in order: all, or those with a cell that holds a text.
func PageOfRows(
	ctx context.Context, c *auth.Caller, id, revision int64, search string, paging db.Paging,
) (page RowsPage, err error) {
	_, rows, err := ReadRows(ctx, c, id, revision)
	if err != nil {
		return page, err
	}
	matches, err := matcher(ctx, c.Tenant, rows, nameKey(search))
	if err != nil {
		return page, err
	}
	page.Result, page.RowNumbers = []definitions.Form{}, []int{}
	page.PageIndex, page.PageSize = paging.PageNum, paging.PageSize
	for row := range rows.Count {
		if !matches(row) {
			continue
		}
		if page.TotalNum/paging.PageSize == paging.PageNum-1 {
			page.Result, page.RowNumbers = append(page.Result, rows.Row(row)), append(page.RowNumbers, row+1)
		}
		page.TotalNum++
	}
	page.TotalPage = (page.TotalNum + paging.PageSize - 1) / paging.PageSize
	return page, nil
}

// matcher tells the rows that hold a folded text. It looks at each value of a column once.
func matcher(ctx context.Context, t *db.Tenant, rows *datarows.Rows, key string) (func(row int) bool, error) {
	if key == "" {
		return func(int) bool { return true }, nil
	}
	known, err := namesFor(ctx, t, rows.Columns)
	if err != nil {
		return nil, err
	}
	found := make([]bool, rows.Count)
	for i, cells := range rows.Cells {
		if cells == nil {
			continue
		}
		holds := func(value string) bool { return strings.Contains(nameKey(value), key) }
		if names := known[rows.Columns[i].Type]; names != nil {
			ids := names.containing(key)
			holds = func(value string) bool {
				return slices.ContainsFunc(strings.Split(value, ","), func(id string) bool { return ids[id] })
			}
		}
		hits := make([]bool, len(cells.Values))
		for code, value := range cells.Values {
			hits[code] = holds(value)
		}
		for row, code := range cells.Codes {
			found[row] = found[row] || hits[code]
		}
	}
	return func(row int) bool { return found[row] }, ctx.Err()
}
