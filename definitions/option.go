package definitions

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/countersign/countersign/internal/document"
)

// Option is a value that can be chosen, and what people read for it.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// OptionSource takes a field's options from the rows of a data table.
type OptionSource struct {
	Table string `json:"table" doc:"The table's code."`
	Value string `json:"value" doc:"The column that gives the stored value."`
	Label string `json:"label,omitempty" doc:"The column that people read; the value's by default."`
}

// OptionLabel is what people read for one of the field's options.
func (item *FormItem) OptionLabel(value string) string {
	return cmp.Or(item.OptionLabels[value], value)
}

// readOptions keeps labels apart from values, since programs read options as an array of texts.
func (item *FormItem) readOptions(data json.RawMessage, path string) Problems {
	if data == nil {
		return nil
	}
	var elements []json.RawMessage
	if data[0] != '[' || json.Unmarshal(data, &elements) != nil {
		return document.Decode(data, &item.Options, path)
	}
	item.Options = make(Words, len(elements))
	for i, element := range elements {
		var option struct {
			Value Scalar `json:"value"`
			Label Scalar `json:"label"`
		}
		var into any = &option.Value
		if bytes.HasPrefix(element, []byte("{")) {
			into = &option
		}
		if problems := document.Decode(element, into, index(path, i)); problems != nil {
			return problems
		}
		item.Options[i] = strings.TrimSpace(string(option.Value))
		if label := strings.TrimSpace(string(option.Label)); label != "" {
			item.OptionLabels = withEntry(item.OptionLabels, item.Options[i], label)
		}
	}
	return nil
}

func withEntry[V any](entries map[string]V, key string, value V) map[string]V {
	if entries == nil {
		entries = map[string]V{}
	}
	entries[key] = value
	return entries
}

func (v *validator) options(item FormItem, path string) {
	for _, value := range slices.Sorted(maps.Keys(item.OptionLabels)) {
		v.length(at(path, "optionLabels"), item.OptionLabels[value], 200)
		if value == "" {
			v.unsound(at(path, "options"), "field.option_without_value", item.title(), quoted(item.OptionLabels[""]))
		}
	}
	switch source := item.OptionsFrom; {
	case source == nil:
	case source.Table == "" || source.Value == "":
		v.unsound(at(path, "optionsFrom"), "field.options_incomplete", item.title())
	case len(item.Options) > 0:
		v.unsound(at(path, "optionsFrom"), "field.options_twice", item.title())
	}
}

// Labelled returns the flow's items, with the labels that a request has kept of options from tables.
func (g *Graph) Labelled(labels Labels) []FormItem { return labels.On(g.Items) }

// Labels are those of options from data tables, by field or "table.column" and then by value.
type Labels map[string]map[string]string

// On returns the items with these labels.
func (l Labels) On(items []FormItem) []FormItem { return l.on(items, "") }

func (l Labels) on(items []FormItem, prefix string) []FormItem {
	if len(l) == 0 {
		return items
	}
	items = slices.Clone(items)
	for i := range items {
		item := &items[i]
		if item.OptionsFrom != nil {
			item.OptionLabels = l[prefix+item.Field]
		}
		item.Columns = l.on(item.Columns, item.Field+".")
	}
	return items
}

// OptionCheck asks which options of a table some texts mean.
type OptionCheck struct {
	OptionSource
	Values []string `json:"values"`
}

// chooseOptions refuses the new values that the table lacks, and spells the others as the table does.
func (f *filling) chooseOptions(place place, added []string) {
	fact, known := f.ask(Question{Options: spell(OptionCheck{*place.OptionsFrom, added})})
	if !known {
		return
	}
	labels := maps.Clone(f.kept.Labels[place.key()])
	for _, option := range fact.Options {
		labels = withEntry(labels, option.Value, option.Label)
	}
	f.kept.Labels = withEntry(maps.Clone(f.kept.Labels), place.key(), labels)
	f.refuseLacking(place, fact.Lacking, func(value string) *Text { return problemf("value.not_in_table", quoted(value)) })
	for _, cell := range f.cells(place) {
		chosen, respelt := []any{}, false
		for _, value := range entriesOf(cell.value()) {
			meant := cmp.Or(fact.Options[value].Value, value)
			respelt = respelt || meant != value
			if !slices.Contains(chosen, any(meant)) {
				chosen = append(chosen, meant)
			}
		}
		// A cell with a new value is not shared with the stored form.
		if respelt && place.Type.HoldsList() {
			cell.row[cell.field] = chosen
		} else if respelt {
			cell.row[cell.field] = chosen[0]
		}
	}
}
