package definitions

import (
	"slices"
	"strconv"
)

// Item returns the form item of a field. A field that no item declares has one without a type.
func (g *Graph) Item(field string) *FormItem {
	if item := findItem(g.Items, field); item != nil {
		return item
	}
	return &FormItem{Field: field}
}

// ShownWhen returns the condition under which a field applies, or nil.
func (g *Graph) ShownWhen(field string) *Condition {
	if i := slices.IndexFunc(g.fields, func(f formField) bool { return f.Field == field }); i >= 0 {
		return g.fields[i].when
	}
	return nil
}

// Cases returns one value that the item accepts for each way in which these comparisons can come
// out together. None is blank. Unless exact is set, there may be ways that it did not find.
func (item *FormItem) Cases(comparisons []*Condition) (values []any, exact bool) {
	candidates, exact := item.candidates(comparisons)
	seen := map[string]bool{}
	for _, value := range candidates {
		var c formChecker
		if item.Type != "" {
			value = c.value(item, value, "")
		}
		if c.problems != nil || isBlank(value) {
			continue
		}
		reader, outcome := NewEvaluator(Form{item.Field: value}), make([]byte, len(comparisons))
		for i, comparison := range comparisons {
			if reader.Holds(comparison) {
				outcome[i] = 1
			}
		}
		if !seen[string(outcome)] {
			seen[string(outcome)], values = true, append(values, value)
		}
	}
	return values, exact
}

// Sample returns a value that the item accepts, or nil if it accepts none.
func (item *FormItem) Sample() any {
	if values, _ := item.Cases(nil); values != nil {
		return values[0]
	}
	return nil
}

// constants are what a field is compared with: all of them, those for order, and those sought within it.
type constants struct{ all, ordered, sought []operand }

// candidates are the constants, values beside and between them, and the options.
func (item *FormItem) candidates(comparisons []*Condition) (values []any, exact bool) {
	var compared constants
	for _, c := range comparisons {
		compared.all = append(compared.all, c.constants...)
		if c.Op <= Ge {
			compared.ordered = append(compared.ordered, c.constants...)
		} else if c.Op == Contains || (c.Op == In && item.mayHoldSeveral()) {
			compared.sought = append(compared.sought, c.constants...)
		}
	}
	if samples := fieldTypes[item.Type].samples; samples != nil {
		values, exact = samples(item, compared)
	}
	if values == nil {
		values, exact = textSamples(item, compared)
	}
	if item.Pattern != "" {
		values = append(values, patternSample(item.Pattern))
	}
	isCounted := item.Type.HoldsList() && item.Type.Heeds("max") && (item.Min != "" || item.Max != "")
	if isCounted {
		values = item.padded(values)
	}
	return values, exact && (comparisons == nil || (item.Pattern == "" && !isCounted))
}

// padded lengthens each list to the item's min.
func (item *FormItem) padded(values []any) []any {
	least, _ := item.Min.Float64()
	for i, value := range values {
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		for n := 0; float64(len(list)) < least && n < maxRelated; n++ {
			var entry any = strconv.Itoa(n + 1)
			if n < len(item.Options) {
				entry = item.Options[n]
			}
			if item.Type == ItemTable {
				list = append(list, item.SampleRow())
			} else if !slices.Contains(list, entry) {
				list = append(list, entry)
			}
		}
		values[i] = list
	}
	return values
}

// mayHoldSeveral reports whether the field's value can be any number of options or ids.
func (item *FormItem) mayHoldSeveral() bool {
	return item.Type == "" || fieldTypes[item.Type].shape == listShape
}

// SampleRow returns a row that the table accepts.
func (item *FormItem) SampleRow() map[string]any {
	row := map[string]any{}
	for i := range item.Columns {
		if column := &item.Columns[i]; !column.IsComputed() && (column.Required || len(row) == 0) {
			row[column.Field] = column.Sample()
		}
	}
	if len(row) == 0 {
		row["value"] = "text"
	}
	return row
}
