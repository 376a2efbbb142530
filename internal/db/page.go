package db

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
)

// Paging selects one page of a list.
type Paging struct {
	PageNum  int `query:"pageNum" default:"1" minimum:"1" maximum:"10000000"`
	PageSize int `query:"pageSize" default:"20" minimum:"1" maximum:"200"`
}

// Skipped is how many rows come before the page.
func (p Paging) Skipped() int { return (p.PageNum - 1) * p.PageSize }

// Page is one page of a list.
type Page[T any] struct {
	Result    []T `json:"result" nullable:"false"`
	TotalNum  int `json:"totalNum"`
	TotalPage int `json:"totalPage"`
	PageIndex int `json:"pageIndex"`
	PageSize  int `json:"pageSize"`
}

// NewPage makes a page of the rows that are on it, out of so many.
func NewPage[T any](rows []T, total int, paging Paging) Page[T] {
	return Page[T]{
		Result: append([]T{}, rows...), TotalNum: total, TotalPage: (total + paging.PageSize - 1) / paging.PageSize,
		PageIndex: paging.PageNum, PageSize: paging.PageSize,
	}
}

// PageOf reads one page of a query in this order, and counts all of its rows.
func PageOf[T any](ctx context.Context, query *bun.SelectQuery, paging Paging, order string) (Page[T], error) {
	page := Page[T]{Result: []T{}, PageIndex: paging.PageNum, PageSize: paging.PageSize}
	skipped := paging.Skipped()
	query.OrderExpr(order).Limit(int64(paging.PageSize)).Offset(int64(skipped))
	if err := query.Scan(ctx, &page.Result); err != nil {
		return page, fmt.Errorf("read page %d: %w", paging.PageNum, err)
	}
	// A page that is partly filled is the last, which spares counting.
	page.TotalNum = skipped + len(page.Result)
	if len(page.Result) == paging.PageSize || (len(page.Result) == 0 && skipped > 0) {
		total, err := query.Count(ctx)
		if err != nil {
			return page, fmt.Errorf("count the rows of a list: %w", err)
		}
		page.TotalNum = int(total)
	}
	return NewPage(page.Result, page.TotalNum, paging), nil
}

// MapPage turns a page of rows into a page of what is shown of them.
func MapPage[Row, Shown any](page Page[Row], show func(Row) Shown) Page[Shown] {
	shown := make([]Shown, len(page.Result))
	for i, row := range page.Result {
		shown[i] = show(row)
	}
	return Page[Shown]{
		Result: shown, TotalNum: page.TotalNum, TotalPage: page.TotalPage,
		PageIndex: page.PageIndex, PageSize: page.PageSize,
	}
}
