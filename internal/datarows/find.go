package datarows

import (
	"slices"
	"sort"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/text"
)

// ReaderMisfit says why a lookup or a source of options cannot read a table with these columns, or gives nil.
func ReaderMisfit(columns []DataColumn, reader definitions.Reference) *text.Text {
	if reader.Setting == "optionsFrom" {
		return OptionsMisfit(columns, *reader.Item.OptionsFrom)
	}
	return Misfit(columns, reader.Item)
}

// Misfit says why a field's lookup cannot read a table with these columns, or gives nil.
func Misfit(columns []DataColumn, item *definitions.FormItem) *text.Text {
	lookup := item.Lookup
	take := indexOf(columns, lookup.Take)
	if take < 0 {
		return new(text.Of("lookup.unknown_column", text.Quote(lookup.Table), text.Quote(lookup.Take)))
	}
	if !item.Type.IsFedBy(columns[take].Type) {
		return new(text.Of("lookup.other_type", text.Quote(columns[take].Name())))
	}
	for _, match := range lookup.Where {
		i := indexOf(columns, match.Column)
		if i < 0 {
			return new(text.Of("lookup.unknown_column", text.Quote(lookup.Table), text.Quote(match.Column)))
		}
		if !columns[i].takes(match.Op) {
			return new(text.Of("lookup.operator_misfit", text.Quote(columns[i].Name())))
		}
	}
	return nil
}

func (c DataColumn) takes(op definitions.Operator) bool {
	switch op {
	case definitions.Lt, definitions.Le, definitions.Gt, definitions.Ge:
		return c.isOrdered()
	case definitions.Contains:
		return c.Type == definitions.ItemInput || c.HoldsIDs()
	case definitions.WithinDept:
		return c.Type == Dept
	default:
		return true
	}
}

// Find answers a search, or gives nil if the table lacks one of its columns. With All it stops one value
// past what a node may ask, which is enough for the form to be refused.
func (r *Rows) Find(search definitions.RowSearch) *definitions.FoundRows {
	take, filters := indexOf(r.Columns, search.Take), []filter{}
	var picked []uint32
	count, isPicked := r.Count, false
	for _, match := range search.Where {
		column := indexOf(r.Columns, match.Column)
		if column < 0 {
			return nil
		}
		if !isPicked {
			if picked, isPicked = r.pick(column, match); isPicked {
				count = len(picked)
				continue
			}
		}
		filters = append(filters, r.filter(column, match))
	}
	if take < 0 {
		return nil
	}
	found, taken := &definitions.FoundRows{Revision: r.Revision}, map[string]bool{"": true}
	for i := 0; i < count && len(found.Values) <= definitions.MaxApprovers; i++ {
		row := i
		if isPicked {
			row = int(picked[i])
		}
		if !passes(filters, row) {
			continue
		}
		value := r.Cell(row, take)
		if !taken[value] || found.Rows == nil {
			found.Rows = append(found.Rows, row+1)
		}
		if !taken[value] {
			taken[value], found.Values = true, append(found.Values, value)
		}
		if !search.All {
			break
		}
	}
	return found
}

// filter says for each value of a column whether it matches. Without codes, every row does.
type filter struct {
	codes   []uint32
	matches []bool
}

func passes(filters []filter, row int) bool {
	for _, f := range filters {
		if f.codes != nil && !f.matches[f.codes[row]] {
			return false
		}
	}
	return true
}

func (r *Rows) filter(index int, match definitions.RowMatch) filter {
	column, cells := r.Columns[index], r.Cells[index]
	if cells == nil {
		return filter{}
	}
	matches, compared := make([]bool, len(cells.Values)), false
	for _, value := range match.Values {
		if spelt, problem := column.Spell(value); problem == nil && spelt != "" {
			column.mark(matches[1:], cells.Values[1:], match.Op, spelt)
			compared = true
		}
	}
	// An empty field proves nothing, not even that it differs.
	if match.Op == definitions.Ne && compared {
		for code := range matches {
			matches[code] = !matches[code]
		}
	}
	matches[0] = true
	return filter{cells.Codes, matches}
}

// mark marks the values for which "value op given" holds. For "not equal" it marks the equal ones.
func (c DataColumn) mark(marks []bool, values []string, op definitions.Operator, given string) {
	if c.HoldsIDs() || op == definitions.Contains {
		c.markHolding(marks, values, given)
		return
	}
	from, to := c.equalTo(values, given)
	switch op {
	case definitions.Lt:
		from, to = 0, from
	case definitions.Le:
		from = 0
	case definitions.Gt:
		from, to = to, len(values)
	case definitions.Ge:
		to = len(values)
	default:
		// The others ask for the equal ones.
	}
	for i := from; i < to; i++ {
		marks[i] = true
	}
}

// equalTo finds where the values that equal one are, or would be.
func (c DataColumn) equalTo(values []string, given string) (from, to int) {
	key := c.keyOf(given)
	from = sort.Search(len(values), func(i int) bool { return c.keyOf(values[i]).compare(key) >= 0 })
	to = sort.Search(len(values), func(i int) bool { return c.keyOf(values[i]).compare(key) > 0 })
	return from, to
}

// markHolding marks the values that have an id among theirs, or a text within them.
func (c DataColumn) markHolding(marks []bool, values []string, given string) {
	folded := strings.ToLower(given)
	for i, value := range values {
		if !c.HoldsIDs() {
			marks[i] = marks[i] || strings.Contains(strings.ToLower(value), folded)
		} else if strings.Contains(value, given) {
			marks[i] = marks[i] || slices.Contains(strings.Split(value, ","), given)
		}
	}
}
