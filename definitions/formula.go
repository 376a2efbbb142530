package definitions

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/countersign/countersign/internal/formula"
)

// computing checks the settings of a computed item that need no other item.
func (v *validator) computing(item FormItem, path string) {
	v.length(at(path, "formula"), item.Formula, formula.MaxLength)
	if settings := item.computedBy(); len(settings) > 1 {
		v.unsound(at(path, settings[0]), "field.computed_twice", item.title())
	}
	if item.Scale != nil && (*item.Scale < 0 || *item.Scale > formula.MaxPlaces) {
		v.problems.Addf(at(path, "scale"), "field.bad_scale", item.title(), formula.MaxPlaces)
	}
}

func (f *formField) readFormula(items []FormItem, problems *Problems) {
	if f.Formula == "" {
		return
	}
	f.named = map[formula.Ref]namedItem{}
	parsed, problem := formula.Parse(f.Formula, func(ref formula.Ref) (formula.Kind, *Text) {
		f.named[ref] = findNamed(items, f.owner, ref)
		return f.named[ref].kind()
	})
	if problem != nil {
		problem = cmp.Or(formulaNamesRemoved(f.Formula), problem)
	}
	// Another request's field fits any single value until it is read.
	wanted := fieldTypes[f.Type].kind
	mayFit := problem == nil && parsed.Kind == formula.Unknown && wanted != 0 && wanted != formula.List
	if problem == nil && parsed.Kind != wanted && !mayFit {
		problem = problemf("field.other_result", parsed.Kind.Name())
	}
	if problem != nil {
		problems.Addf(at(f.path, "formula"), "field.bad_formula", f.title(), *problem)
		return
	}
	f.formula, f.reads = parsed, parsed.Reads
}

// namedItem is what a name in a formula stands for. The item is nil if there is none.
type namedItem struct {
	formula.Ref
	item *FormItem
	// inRow says that it is a cell of the row that is being computed.
	inRow bool
	// isRelated says that it is a field of the request that the item names.
	isRelated bool
}

// findNamed looks in the row of the table, if there is one, before it looks in the form.
func findNamed(items []FormItem, table *FormItem, ref formula.Ref) namedItem {
	if table != nil && ref.Member == "" {
		if column := findItem(table.Columns, ref.Field); column != nil {
			return namedItem{Ref: formula.Ref{Field: table.Field, Member: ref.Field}, item: column, inRow: true}
		}
	}
	item := findItem(items, ref.Field)
	switch {
	case item == nil || ref.Member == "":
		return namedItem{Ref: ref, item: item}
	case item.Type == ItemTable:
		return namedItem{Ref: ref, item: findItem(item.Columns, ref.Member)}
	case item.Type == ItemRequest:
		return namedItem{Ref: formula.Ref{Field: ref.Field}, item: item, isRelated: true}
	}
	return namedItem{Ref: ref}
}

func (n namedItem) kind() (formula.Kind, *Text) {
	isColumn := n.Member != "" && !n.inRow
	switch {
	case n.item == nil:
		return 0, unknownInput(n.String())
	case n.isRelated:
		return formula.Unknown, nil
	case isColumn && n.item.Type == ItemNumber:
		return formula.Column, nil
	case isColumn || fieldTypes[n.item.Type].kind == 0:
		return 0, problemf("field.unreadable_input", n.item.title())
	}
	return fieldTypes[n.item.Type].kind, nil
}

func unknownInput(key string) *Text {
	return cmp.Or(namesRemoved(key), problemf("field.unknown_input", quoted(key)))
}

// CalendarNames lists the calendars that the form's formulas name.
func CalendarNames(items []FormItem) (names []string) {
	for _, field := range readFields(items, new(Problems)) {
		if field.formula != nil {
			names = append(names, field.formula.Calendars...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// rounded gives a number the item's decimal places.
func (item *FormItem) rounded(number decimal.Decimal) decimal.Decimal {
	if item.Scale == nil {
		return number.Round(maxDigits)
	}
	return number.Round(int32(*item.Scale))
}

// stored spells a formula's result as a form does.
func (item *FormItem) stored(result any) any {
	switch result := result.(type) {
	case decimal.Decimal:
		return json.Number(item.rounded(result).String())
	case time.Time:
		return result.Format(time.DateOnly)
	case formula.Span:
		return []any{result.First.Format(time.DateOnly), result.Last.Format(time.DateOnly)}
	}
	return result
}

// forFormula reads a stored value as formulas take it.
func (item *FormItem) forFormula(value any) any {
	if isBlank(value) {
		return nil
	}
	switch fieldTypes[item.Type].kind {
	case formula.Number:
		if number, ok := parseJSONNumber(textOf(value)); ok {
			return number
		}
	case formula.Date:
		if date, ok := parseDate(textOf(value)); ok {
			return date
		}
	case formula.Range:
		if ends, _ := value.([]any); len(ends) == 2 {
			first, _ := parseDate(textOf(ends[0]))
			last, _ := parseDate(textOf(ends[1]))
			return formula.Span{First: first, Last: last}
		}
	default:
		return value
	}
	return nil
}
