// Package datarows holds the rows of a data table in memory, and finds those that match a form. It is pure.
package datarows

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/countersign/countersign/definitions"
)

// Limits of one table.
const (
	MaxRows       = 200_000
	MaxColumns    = 50
	maxCellLength = 1000
)

// Dept is the one type of column that no field has.
const Dept definitions.ItemType = "dept"

// Types are those that a column can have.
var Types = []definitions.ItemType{
	definitions.ItemInput, definitions.ItemNumber, definitions.ItemDate, definitions.ItemSwitch,
	definitions.ItemUser, Dept,
}

// DataColumn declares a column.
type DataColumn struct {
	Field    string               `json:"field"`
	Label    string               `json:"label"`
	Type     definitions.ItemType `json:"type" enum:"input,number,date,switch,user,dept"`
	Required bool                 `json:"required,omitempty" doc:"A save is refused if a row leaves this blank."`
	ColumnID string               `json:"columnId,omitempty" doc:"Set by the server. Send it back to change the key and keep the cells."`
}

// Name is what people call the column.
func (c DataColumn) Name() string { return c.item().Name() }

// HoldsIDs reports whether the cells name people or departments.
func (c DataColumn) HoldsIDs() bool { return c.Type == definitions.ItemUser || c.Type == Dept }

func (c DataColumn) isOrdered() bool {
	return c.Type == definitions.ItemNumber || c.Type == definitions.ItemDate
}

// item is a field that reads values as the column does.
func (c DataColumn) item() *definitions.FormItem {
	item := &definitions.FormItem{Field: c.Field, Label: c.Label, Type: c.Type}
	if c.Type == Dept {
		item.Type = definitions.ItemUser
	}
	return item
}

// Value gives a stored cell as the API has it, or nil for a blank one.
func (c DataColumn) Value(cell string) any {
	value, _ := c.item().Convert(cell)
	return value
}

// Cells are one column of one revision, as it is stored. Each value stands once and in order, so a
// comparison is a range of codes and a search of every row compares only integers.
type Cells struct {
	// Values are spelt as text, with ids joined by commas. The first is the blank one.
	Values []string `json:"values"`
	// Codes has an index into Values for each row.
	Codes []uint32 `json:"codes"`

	index index
}

// Rows are one revision of a table. They are never changed, so they can be shared.
type Rows struct {
	Revision int64
	Count    int
	Columns  []DataColumn
	// Cells goes with Columns. A column that is newer than the revision has nil.
	Cells []*Cells
}

// Cell returns a row's value in a column, both counted from 0.
func (r *Rows) Cell(row, column int) string {
	cells := r.Cells[column]
	if cells == nil {
		return ""
	}
	return cells.Values[cells.Codes[row]]
}

// Row returns a row as the API has it, without its blank cells.
func (r *Rows) Row(row int) definitions.Form {
	values := definitions.Form{}
	for i, column := range r.Columns {
		if value := column.Value(r.Cell(row, i)); value != nil {
			values[column.Field] = value
		}
	}
	return values
}

func indexOf(columns []DataColumn, field string) int {
	return slices.IndexFunc(columns, func(c DataColumn) bool { return c.Field == field })
}

// Fold makes texts equal that differ only in case or Unicode form.
func Fold(written string) string {
	// Searches and imports fold many texts, and most are ASCII.
	if !strings.ContainsFunc(written, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(written)
	}
	return cases.Fold().String(norm.NFC.String(written))
}

// sortKey orders a column's values.
type sortKey struct {
	number decimal.Decimal
	text   string
}

func (k sortKey) compare(other sortKey) int {
	if k.text != "" || other.text != "" {
		return strings.Compare(k.text, other.text)
	}
	return k.number.Cmp(other.number)
}

// keyOf takes a value in the column's spelling that is not blank.
func (c DataColumn) keyOf(value string) sortKey {
	if c.Type == definitions.ItemNumber {
		number, _ := decimal.NewFromString(value)
		return sortKey{number: number}
	}
	return sortKey{text: Fold(value)}
}
