package definitions

import (
	"slices"

	"github.com/countersign/countersign/internal/formula"
)

// A value that names something outside the form (an option of a table, a person of a set, a request) is
// checked when it is set, and stays good afterwards.

// place is a field, or a column with the table that it belongs to.
type place struct {
	*FormItem
	owner *FormItem
}

func (p place) key() string {
	if p.owner == nil {
		return p.Field
	}
	return formula.Ref{Field: p.owner.Field, Member: p.Field}.String()
}

// cell is where a form holds one value of a place.
type cell struct {
	row         map[string]any
	field, path string
}

func (c cell) value() any { return c.row[c.field] }

func (r *reading) holders(p place) []map[string]any {
	if p.owner == nil {
		return []map[string]any{r.Form}
	}
	return r.rows(p.owner.Field)
}

func (f *filling) cells(p place) (cells []cell) {
	for i, row := range f.form.holders(p) {
		path := at(formPath, p.Field)
		if p.owner != nil {
			path = f.cellPath(p, i)
		}
		cells = append(cells, cell{row, p.Field, path})
	}
	return cells
}

// entriesOf spells the entries of a list, or else the one value.
func entriesOf(value any) (entries []string) {
	list, isList := value.([]any)
	if !isList && !isBlank(value) {
		list = []any{value}
	}
	for _, entry := range list {
		entries = append(entries, textOf(entry))
	}
	return entries
}

// added lists, each once, the entries that the place did not hold before.
func (f *filling) added(p place) (entries []string) {
	met := map[string]bool{}
	for _, form := range []*reading{f.old, f.form} {
		for _, row := range form.holders(p) {
			for _, entry := range entriesOf(row[p.Field]) {
				if !met[entry] && form == f.form {
					entries = append(entries, entry)
				}
				met[entry] = true
			}
		}
	}
	return entries
}

// checkNamed checks the values that the field has just got. A table's computed columns get theirs later.
func (f *filling) checkNamed(field formField) {
	places := []place{field.place}
	for i := range field.Columns {
		if field.Type == ItemTable && !field.Columns[i].IsComputed() {
			places = append(places, place{&field.Columns[i], field.FormItem})
		}
	}
	for _, p := range places {
		var check func(place, []string)
		switch {
		case p.OptionsFrom != nil:
			check = f.chooseOptions
		case !p.UserScope.IsZero():
			check = f.checkPeople
		case p.Type == ItemRequest:
			f.noteSetter(p.Field)
			check = f.checkRelated
		default:
			continue
		}
		if added := f.added(p); added != nil {
			check(p, added)
		}
	}
}

// refuseLacking notes a problem for each cell that has one of the entries.
func (f *filling) refuseLacking(p place, lacking []string, problem func(entry string) *Text) {
	isLacking := map[string]bool{}
	for _, entry := range lacking {
		isLacking[entry] = true
	}
	for _, cell := range f.cells(p) {
		entries := entriesOf(cell.value())
		switch i := slices.IndexFunc(entries, func(entry string) bool { return isLacking[entry] }); {
		case i < 0:
		case p.IsComputed():
			// The problem would quote a value that its reader may not see.
			f.problems.Addf(cell.path, "form.computed_unfit", p.title())
		default:
			f.problems.Addf(cell.path, "field.problem", p.title(), *problem(entries[i]))
		}
	}
}

// ScopeCheck asks which of some people are outside a scope.
type ScopeCheck struct {
	Scope   Scope  `json:"scope"`
	UserIDs IDList `json:"userIds"`
}

func (f *filling) checkPeople(p place, added []string) {
	ids, _ := parseIDs(added)
	fact, _ := f.ask(Question{People: spell(ScopeCheck{p.UserScope, ids})})
	f.refuseLacking(p, fact.Lacking, func(id string) *Text { return problemf("value.outside_scope", fact.Names[id]) })
}
