package datatables

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/sheet"
	"github.com/countersign/countersign/internal/text"
)

var totalLabel = regexp.MustCompile(`(?i)^((grand |sub-? ?)?totals?|sum|[合总小共] ?计) ?[:：]?$`)

// sums add up each column of numbers. They only serve to recognise a total, so they need not be exact.
type sums []struct {
	total float64
	count int
}

// areIn reports whether a row is the total of those before it, and adds it to them. The word alone could be a name.
func (s sums) areIn(columns Columns, cells []string) bool {
	var labelled, addsUp bool
	for i, cell := range cells {
		if columns[i].Type != definitions.ItemNumber {
			labelled = labelled || totalLabel.MatchString(cell)
		} else if number, err := strconv.ParseFloat(cell, 64); err == nil {
			// A spreadsheet may show each cell rounded.
			addsUp = addsUp || (s[i].count > 1 && math.Abs(number-s[i].total) < math.Abs(number)/1000)
			s[i].total += number
			s[i].count++
		}
	}
	return labelled && addsUp
}

// warnings name what may not be meant, but cannot be refused since it may be.
func (r *sheetReader) warnings() (warnings []text.Text) {
	var ignored []text.Text
	for i, header := range r.file.Header.Cells {
		if header != "" && !slices.Contains(r.places, i) {
			ignored = append(ignored, text.Plain(text.Quote(header)))
		}
	}
	if ignored != nil {
		warnings = append(warnings, text.Of("datatable.ignored_columns", text.List(ignored)))
	}
	first := slices.Min(r.places)
	isText := r.columns[slices.Index(r.places, first)].Type == definitions.ItemInput
	isLone := func(row sheet.Row) bool { return len(row.Cells) == first+1 && row.Cell(first) != "" }
	if rows := r.file.Rows; isText && len(rows) > 1 && !isLone(rows[0]) && isLone(rows[len(rows)-1]) {
		last := rows[len(rows)-1]
		warnings = append(warnings, text.Of("datatable.note_row", last.Number, text.Quote(last.Cell(first))))
	}
	return warnings
}
