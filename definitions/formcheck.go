package definitions

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// CheckForm checks an applicant's whole form against the flow's items and returns it in its stored
// spelling. Like the next three, it has no Surroundings, and leaves empty and unchecked what needs them.
func (g *Graph) CheckForm(form Form) (Form, Problems) { return g.ReplaceForm(nil, form) }

// ReplaceForm is CheckForm for a request that has a form already.
func (g *Graph) ReplaceForm(old, given Form) (Form, Problems) {
	return g.Submit(old, given, Surroundings{}).checked()
}

// EditForm returns the form that Edit makes.
func (g *Graph) EditForm(form, edit Form) (Form, Problems) {
	return g.Edit(form, edit, Surroundings{}).checked()
}

// WriteBack returns the form that Write makes.
func (g *Graph) WriteBack(form, fields Form) (Form, Problems) {
	return g.Write(form, fields, Surroundings{}).checked()
}

func (f Filled) checked() (Form, Problems) {
	if f.Problems != nil {
		return nil, f.Problems
	}
	return f.Form, nil
}

// LeftUnfilled lists the applicant's required fields that apply to the new form, did not apply to the
// old one, and are blank.
func (g *Graph) LeftUnfilled(old, form Form) (fields []string) {
	before, after := NewEvaluator(old), NewEvaluator(form)
	for _, field := range g.fields {
		missing := field.Required && isBlank(form[field.Field]) && g.ApplicantWrites(field.Field)
		if missing && after.Holds(field.when) && !before.Holds(field.when) {
			fields = append(fields, field.Field)
		}
	}
	return fields
}

func unknownField(field string) Text {
	return text.Of("form.unknown_field", quoted(field))
}

// formChecker checks values one at a time.
type formChecker struct {
	problems Problems
	// unfinished lets required values be missing, and goes on however many problems there are.
	unfinished bool
	// rowPlaces, if set, says where each row that a table keeps stood among those that were sent.
	rowPlaces map[string][]int
	patterns  map[string]*regexp.Regexp
}

// record checks one row of a table.
func (c *formChecker) record(items []FormItem, values map[string]any, path string) map[string]any {
	checked, known := map[string]any{}, 0
	for i := range items {
		item := &items[i]
		value, given := values[item.Field]
		if given {
			known++
		}
		if item.IsComputed() || (!given && !item.Required) {
			continue
		}
		value = c.value(item, value, at(path, item.Field))
		if value != nil {
			checked[item.Field] = value
		}
	}
	if known < len(values) {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if len(c.problems) < fault.MaxProblems && findItem(items, key) == nil {
				c.problems.Add(at(path, key), unknownField(key))
			}
		}
	}
	return checked
}

// value returns what to store for one field, or nil for nothing.
func (c *formChecker) value(item *FormItem, value any, path string) any {
	if len(c.problems) >= fault.MaxProblems && !c.unfinished {
		return nil
	}
	if !isBlank(value) {
		var problem *Text
		if fieldTypes[item.Type].shape == rowsShape {
			value, problem = c.table(item, value, path)
		} else {
			value, problem = item.convert(value)
		}
		if written, isText := value.(string); isText && problem == nil && item.Pattern != "" {
			value, problem = c.matching(item, written)
		}
		if problem = cmp.Or(problem, item.counted(value)); problem != nil {
			c.problems.Addf(path, "field.problem", item.title(), *problem)
			return nil
		}
		if !isBlank(value) {
			return value
		}
	}
	if item.Required && !c.unfinished {
		c.problems.Addf(path, "form.required", item.title())
	}
	return item.blank(value)
}

// blank keeps an empty value only where it has the field's own JSON type.
func (item *FormItem) blank(value any) any {
	_, isText := value.(string)
	_, isList := value.([]any)
	shape := fieldTypes[item.Type].shape
	if (isText && shape == textShape) || (isList && (shape == listShape || shape == rowsShape)) {
		return value
	}
	return nil
}

func (c *formChecker) table(item *FormItem, value any, path string) (any, *Text) {
	rows, ok := listOf(value)
	if !ok {
		return nil, problemf("value.not_rows")
	}
	checked, places := make([]any, 0, len(rows)), make([]int, 0, len(rows))
	for i, row := range rows {
		cells, ok := row.(map[string]any)
		switch {
		case !ok:
			return nil, problemf("value.not_row", i+1)
		case item.isBlankRow(cells):
			// Grids leave an empty row behind.
			continue
		case len(item.Columns) == 0:
			checked = append(checked, cells)
		default:
			checked = append(checked, c.record(item.Columns, cells, index(path, i)))
		}
		places = append(places, i)
	}
	if c.rowPlaces != nil {
		c.rowPlaces[item.Field] = places
	}
	return checked, nil
}

func (item *FormItem) isBlankRow(cells map[string]any) bool {
	for key, cell := range cells {
		if isBlank(cell) {
			continue
		}
		if column := findItem(item.Columns, key); column == nil || !column.IsComputed() {
			return false
		}
	}
	return true
}

func isBlank(value any) bool {
	switch value := value.(type) {
	case string:
		return strings.TrimSpace(value) == ""
	case []any:
		return len(value) == 0
	}
	return value == nil
}
