package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/countersign/countersign/internal/rig"
)

// measureTables replaces the rows of a large data table, and then has forms read it.
func measureTables(ctx context.Context, s settings, r *rig.Rig) ([]figure, error) {
	process, c, err := serve(ctx, r)
	if err != nil {
		return nil, err
	}
	buyer, err := c.hire(ctx, "buyer", 0)
	if err != nil {
		return nil, err
	}
	list := priceList{company: c, rows: s.Prices, ownerID: buyer.id}
	if err := list.create(ctx); err != nil {
		return nil, err
	}
	// A new process has no free memory left over from the first rows.
	process.Kill()
	if err := process.Start(ctx); err != nil {
		return nil, err
	}
	progress("replacing %d rows", s.Prices)
	before, peak, err := watchMemory(process, func() error { return list.replace(ctx, 2) })
	if err != nil {
		return nil, err
	}
	memory := addedMemory(fmt.Sprintf("Added to `serve` by replacing %d rows of a data table", s.Prices), peak-before)
	memory.baseline = 300
	figures, err := list.timeForms(ctx, s, buyer)
	return append(figures, memory), err
}

// priceList is a table in which every row has an article, a name and a price of its own.
type priceList struct {
	company
	rows             int
	ownerID, tableID int64
}

func (p *priceList) create(ctx context.Context) error {
	created, err := rig.Post[struct{ TableID int64 }](ctx, p.Client, "/workflow/datatable", json.RawMessage(`{
		"code": "prices", "name": "Prices", "columns": [
			{"field": "article", "type": "input"}, {"field": "name", "type": "input"}, {"field": "price", "type": "number"},
			{"field": "upTo", "type": "number"}, {"field": "owner", "type": "user"}]}`))
	if err != nil {
		return err
	}
	p.tableID = created.TableID
	return p.replace(ctx, 1)
}

// replace saves the rows with the names and prices of an edition.
func (p priceList) replace(ctx context.Context, edition int) error {
	rows := make([]string, p.rows)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"article": %q, "name": "Spare part %d/%d", "price": %d.%d5, "upTo": %d, "owner": [%d]}`,
			p.article(i), i, edition, i, edition, 1000*(i%50+1), p.ownerID)
	}
	_, err := rig.Call[struct{}](ctx, p.Client, rig.Request{
		Method: http.MethodPut, Path: fmt.Sprint("/workflow/datatable/rows/", p.tableID),
		Body: json.RawMessage(`{"rows": [` + strings.Join(rows, ",") + `]}`),
	})
	return err
}

func (p priceList) article(row int) string { return fmt.Sprintf("A-%06d", row) }

// somewhere spreads the samples over the whole table, so that none finds what the last has left in a cache.
func (p priceList) somewhere(sample int) string {
	return p.article((p.rows - 1 + sample*7919) % p.rows)
}
