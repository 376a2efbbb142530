package definitions

import (
	"cmp"
	"strings"

	"github.com/countersign/countersign/internal/text"
)

// Identity is what stays the same about a field or column when its key changes.
func (item *FormItem) Identity() string { return cmp.Or(item.FieldID, item.Field) }

// Counterparts finds each field or column of one version in another, and gives it by its key in from.
// Where the other has no fieldId, as after a save by a program that knows of none, the key decides.
func Counterparts(from, to []FormItem) map[string]*FormItem {
	found, unclaimed := map[string]*FormItem{}, map[string]*FormItem{}
	for i := range to {
		unclaimed[to[i].Identity()] = &to[i]
	}
	for _, item := range from {
		if same := unclaimed[item.Identity()]; same != nil {
			found[item.Field] = same
			delete(unclaimed, same.Identity())
		}
	}
	for _, item := range from {
		if found[item.Field] != nil {
			continue
		}
		same := findItem(to, item.Field)
		if same != nil && unclaimed[same.Identity()] != nil && same.FieldID == "" {
			found[item.Field] = same
		}
	}
	return found
}

// Move says what became of a field in another version. A column's key is written "table.column".
type Move struct {
	Name string
	// To is blank if the field is gone.
	From, To string
}

// Moves follows every field, and the columns of each table that keeps its key.
func Moves(from, to []FormItem) (moves []Move) {
	counterparts := Counterparts(from, to)
	for _, item := range from {
		same := cmp.Or(counterparts[item.Field], &FormItem{})
		moves = append(moves, Move{Name: item.Name(), From: item.Field, To: same.Field})
		if same.Field != item.Field {
			continue
		}
		for _, column := range Moves(item.Columns, same.Columns) {
			column.Name, column.From = item.Name()+": "+column.Name, item.Field+"."+column.From
			if column.To != "" {
				column.To = item.Field + "." + column.To
			}
			moves = append(moves, column)
		}
	}
	return moves
}

// Carrier returns a function that puts a form of one version under the keys of another. The values
// of fields and columns that are gone are dropped, so that no other field inherits them.
func Carrier(from, to []FormItem) func(Form) Form {
	if len(from) == 0 || len(to) == 0 {
		return func(form Form) Form { return form }
	}
	counterparts, rowCarriers := Counterparts(from, to), map[string]func(Form) Form{}
	for _, item := range from {
		if same := counterparts[item.Field]; same != nil {
			rowCarriers[item.Field] = Carrier(item.Columns, same.Columns)
		}
	}
	return func(form Form) Form {
		carried := Form{}
		for field, value := range form {
			if same := counterparts[field]; same != nil {
				carried[same.Field] = carryRows(value, rowCarriers[field])
			}
		}
		return carried
	}
}

func carryRows(value any, carry func(Form) Form) any {
	rows, isList := value.([]any)
	if !isList {
		return value
	}
	carried := make([]any, len(rows))
	for i, row := range rows {
		carried[i] = row
		if cells, isRow := row.(map[string]any); isRow {
			carried[i] = map[string]any(carry(cells))
		}
	}
	return carried
}

// removedMark, followed by a label, is what a designer leaves wherever a removed field was named. No
// field can have such a key, and not even a flow without a form takes it.
const removedMark = "$removed:"

// namesRemoved says so if the key stands for a removed field.
func namesRemoved(key string) *Text {
	if label, removed := strings.CutPrefix(key, removedMark); removed {
		return new(text.Of("field.removed", quoted(label)))
	}
	return nil
}

// formulaNamesRemoved looks for the mark in square brackets, which keep its label apart from the rest.
func formulaNamesRemoved(formula string) *Text {
	_, rest, found := strings.Cut(formula, "["+removedMark)
	if !found {
		return nil
	}
	label, _, _ := strings.Cut(rest, "]")
	return namesRemoved(removedMark + label)
}

// identity checks an item's fieldId against the items before it.
func (v *validator) identity(item FormItem, earlier []FormItem, path string) {
	v.length(at(path, "fieldId"), item.FieldID, 100)
	for _, other := range earlier {
		if other.Identity() == item.Identity() && other.Field != item.Field {
			v.unsound(at(path, "fieldId"), "field.duplicate_id", item.title(), other.title())
			return
		}
	}
}
