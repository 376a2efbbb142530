package definitions

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"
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

// maxCombined is how many constants of one field are tried in every combination.
const maxCombined = 8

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

// candidates are the constants, values beside and between them, and the options.
func (item *FormItem) candidates(comparisons []*Condition) (values []any, exact bool) {
	var all, ordered, sought []operand
	for _, c := range comparisons {
		all = append(all, c.constants...)
		if c.Op <= Ge {
			ordered = append(ordered, c.constants...)
		} else if c.Op == Contains || (c.Op == In && item.holdsList()) {
			sought = append(sought, c.constants...)
		}
	}
	switch {
	case item.Type == ItemSwitch:
		return []any{true, false}, true
	case (item.Type == ItemSelect || item.Type == ItemRadio) && len(item.Options) > 0:
		for _, option := range item.Options {
			values = append(values, option)
		}
		return values, true
	case item.Type == ItemNumber:
		return numbersAround(append(all, newOperand(string(item.Min)), newOperand(string(item.Max)), newOperand("1"))), sought == nil
	case item.Type == ItemDate || item.Type == ItemDatetime:
		values, exact = item.momentsAround(all)
		return values, exact && sought == nil
	case item.Type == ItemDaterange:
		return []any{[]any{sampleDate, sampleDate}}, all == nil
	case item.Type == ItemTable:
		return []any{[]any{item.SampleRow()}}, all == nil
	}
	values = textsAround(all, ordered)
	subsets, exact := subsetsOf(sought)
	for _, subset := range subsets {
		if item.holdsList() {
			values = append(values, subset, append(slices.Clone(subset), item.otherElement(all)))
		}
		values = append(values, textOf(subset)+",~")
	}
	numeric := slices.DeleteFunc(slices.Clone(ordered), func(o operand) bool { return !o.isNumber })
	// Text is ordered as numbers or as text, depending on both sides, which mixes badly.
	mixed := (len(numeric) > 0 && len(numeric) < len(ordered)) || (ordered != nil && (sought != nil || (item.holdsList() && item.Type != "")))
	return append(values, item.otherElement(all)), exact && !mixed
}

func (item *FormItem) holdsList() bool {
	return slices.Contains([]ItemType{"", ItemCheckbox, ItemUser, ItemFile, ItemImage}, item.Type)
}

// otherElement is a value, or an element of one, that is none of the constants.
func (item *FormItem) otherElement(constants []operand) any {
	choices := append(slices.Clone(item.Options), "text", "1", "2", "999999", "~")
	for _, choice := range choices {
		_, fault := item.convert(choice)
		if fault == nil && !slices.ContainsFunc(constants, func(o operand) bool { return strings.Contains(strings.ToLower(choice), strings.ToLower(o.text)) }) {
			return choice
		}
	}
	return choices[0]
}

// SampleRow returns a row that the table accepts.
func (item *FormItem) SampleRow() map[string]any {
	row := map[string]any{}
	for i := range item.Columns {
		if column := &item.Columns[i]; column.Required || i == 0 {
			row[column.Field] = column.Sample()
		}
	}
	if len(row) == 0 {
		row["value"] = "text"
	}
	return row
}

// numbersAround puts round numbers first, so that an example reads naturally.
func numbersAround(constants []operand) (values []any) {
	var numbers []decimal.Decimal
	for _, constant := range constants {
		if constant.isNumber {
			numbers = append(numbers, constant.number)
		}
	}
	slices.SortFunc(numbers, decimal.Decimal.Cmp)
	for _, offset := range []int64{0, 1, -1} {
		for _, number := range numbers {
			values = append(values, json.Number(number.Add(decimal.NewFromInt(offset)).String()))
		}
	}
	for i := 1; i < len(numbers); i++ {
		values = append(values, json.Number(numbers[i-1].Add(numbers[i]).Mul(decimal.New(5, -1)).String()))
	}
	return values
}

const sampleDate = "2030-01-07"

func (item *FormItem) momentsAround(constants []operand) (values []any, exact bool) {
	exact = true
	for _, constant := range append(constants, newOperand(sampleDate), newOperand(sampleDate+" 09:00")) {
		day, isDate := parseDate(constant.text)
		at, isMoment := parseMoment(constant.text)
		// A value with a zone is compared in one way with a constant that has one, and in another without.
		exact = exact && !at.zoned
		for _, offset := range []int{0, 1, -1} {
			if isDate && item.Type == ItemDate {
				values = append(values, day.AddDate(0, 0, offset).Format(time.DateOnly))
			} else if isMoment {
				values = append(values, moment{at.time.Add(time.Duration(offset) * time.Second), at.zoned}.String())
			}
		}
	}
	return values, exact
}

func textsAround(all, ordered []operand) (values []any) {
	for _, constant := range all {
		values = append(values, constant.text)
	}
	values = append(values, numbersAround(ordered)...)
	for _, constant := range all {
		// Equality ignores case and order does not; order reads 1.0 as 1 and equality does not.
		if ordered != nil {
			values = append(values, constant.text+".0", constant.text+"0", constant.text+"!", strings.ToUpper(constant.text), strings.ToLower(constant.text), "!")
		}
	}
	return values
}

func subsetsOf(constants []operand) (subsets [][]any, exact bool) {
	var distinct []any
	for _, constant := range constants {
		if !slices.Contains(distinct, any(constant.text)) {
			distinct = append(distinct, constant.text)
		}
	}
	subsets = [][]any{{}}
	for i, text := range distinct {
		grown := subsets
		if i >= maxCombined {
			grown = subsets[:1]
		}
		for _, subset := range grown {
			subsets = append(subsets, append(slices.Clone(subset), text))
		}
	}
	return subsets[1:], len(distinct) <= maxCombined
}
