package definitions

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/countersign/countersign/internal/document"
)

const maxItems = 500

// FormItem declares one field of a form, or one column of a table field.
type FormItem struct {
	Field       string          `json:"field"`
	FieldID     string          `json:"fieldId,omitempty" doc:"Stays the same in every version, also when the key changes. Without it, the key stands for it."`
	Label       string          `json:"label"`
	Type        ItemType        `json:"type" enum:"input,textarea,number,date,datetime,daterange,select,radio,checkbox,switch,user,file,image,table,request"`
	Required    bool            `json:"required"`
	Placeholder string          `json:"placeholder,omitempty"`
	Options     Words           `json:"options,omitempty"`
	Min         json.Number     `json:"min,omitempty"`
	Max         json.Number     `json:"max,omitempty"`
	Columns     []FormItem      `json:"columns,omitempty"`
	SumOf       string          `json:"sumOf,omitempty" example:"lines.amount" doc:"The server computes this number field from a table's column."`
	Formula     string          `json:"formula,omitempty" example:"round(qty * price, 2)" doc:"The server computes this field or column from others."`
	Lookup      *Lookup         `json:"lookup,omitempty" doc:"The server takes this field or column from a data table."`
	Scale       *int            `json:"scale,omitempty" minimum:"0" maximum:"16" doc:"A number's decimal places. A computed one is rounded to them, and a typed one may not have more."`
	ShowWhen    json.RawMessage `json:"showWhen,omitempty" doc:"A condition. While it is false the field is not required, and its value is dropped."`

	OptionLabels map[string]string `json:"optionLabels,omitempty" doc:"What people read for an option, by its value. An option may also be sent as {value, label}."`
	OptionsFrom  *OptionSource     `json:"optionsFrom,omitempty" doc:"A select or checkbox takes its options from a data table."`
	Default      json.RawMessage   `json:"default,omitempty" doc:"The value at a start that leaves the key out: a value of the type, $today or $applicant.userId."`
	Pattern      string            `json:"pattern,omitempty" doc:"An RE2 pattern that the whole text must match."`
	UserScope    Scope             `json:"userScope,omitzero" doc:"Whom a user field may name; anyone if empty."`
	RunningTotal *RunningTotal     `json:"runningTotal,omitempty" doc:"The server sums a field over this flow's requests."`
	UniqueBy     []string          `json:"uniqueBy,omitzero" doc:"No other running, suspended or approved request of the flow with these fields equal has this value. An empty list means all of them."`
	FlowCodes    []string          `json:"flowCodes,omitempty" doc:"The flows whose requests a request field may name; any if empty."`
	ApprovedOnly bool              `json:"approvedOnly,omitempty" doc:"A request field may name only approved requests."`
}

// ParseItems reads form items from JSON, or from a string that holds JSON.
func ParseItems(data json.RawMessage) ([]FormItem, Problems) {
	items := []FormItem{}
	data, problems := document.Unwrap(data, "formItems")
	if data == nil || problems != nil {
		return items, problems
	}
	var elements []json.RawMessage
	if problems := document.Decode(data, &elements, "formItems"); problems != nil {
		return nil, problems
	}
	for i, element := range elements[:min(len(elements), maxItems+1)] {
		item, problems := readItem(element, index("formItems", i), false)
		if problems != nil {
			return nil, problems
		}
		item.ShowWhen, _ = document.Unwrap(item.ShowWhen, "")
		items = append(items, item)
	}
	return items, nil
}

func readItem(data json.RawMessage, path string, inTable bool) (item FormItem, problems Problems) {
	parts := struct {
		*FormItem
		Options json.RawMessage   `json:"options"`
		Columns []json.RawMessage `json:"columns"`
	}{FormItem: &item}
	if problems := document.Decode(data, &parts, path); problems != nil {
		return item, problems
	}
	if string(item.Default) == "null" {
		item.Default = nil
	}
	if inTable && len(parts.Columns) > 0 {
		problems.Addf(path, "field.nested_table", item.title())
		return item, problems
	}
	for i, element := range parts.Columns[:min(len(parts.Columns), maxItems+1)] {
		column, problems := readItem(element, index(at(path, "columns"), i), true)
		if problems != nil {
			return item, problems
		}
		item.Columns = append(item.Columns, column)
	}
	return item, item.readOptions(parts.Options, at(path, "options"))
}

// ValidateItems finds the faults of a form's declaration.
func ValidateItems(items []FormItem) Problems {
	var v validator
	v.form(items)
	return v.problems
}

func (v *validator) form(items []FormItem) {
	v.items(items, "formItems", false)
	if v.problems == nil && !v.draft {
		_, v.problems = orderFields(items)
	}
}

func (v *validator) items(items []FormItem, path string, inTable bool) {
	if len(items) > maxItems {
		v.problems.Addf(path, "field.too_many", maxItems)
		return
	}
	for i, item := range items {
		path := index(path, i)
		v.length(at(path, "field"), item.Field, 100)
		v.length(at(path, "label"), item.Label, 100)
		v.length(at(path, "placeholder"), item.Placeholder, 200)
		if _, known := fieldTypes[item.Type]; !known {
			v.problems.Addf(at(path, "type"), "field.unknown_type", quoted(item.Field), quoted(string(item.Type)))
		}
		if !isFieldKey(item.Field) {
			v.unsound(at(path, "field"), "field.bad_key", quoted(item.Field))
		} else if findItem(items[:i], item.Field) != nil {
			v.unsound(at(path, "field"), "field.duplicate_key", quoted(item.Field))
		}
		v.identity(item, items[:i], path)
		if problem := namesRemoved(item.SumOf); problem != nil {
			v.unsound(at(path, "sumOf"), "field.sums_removed", item.title(), *problem)
		}
		v.bounds(item, path)
		v.computing(item, path)
		v.limits(item, path, inTable)
		if when, _ := document.Unwrap(item.ShowWhen, ""); inTable && (when != nil || item.SumOf != "") {
			v.unsound(path, "field.derived_column", item.title())
		}
		if inTable && (item.Type == ItemTable || len(item.Columns) > 0) {
			v.problems.Addf(path, "field.nested_table", item.title())
			continue
		}
		v.items(item.Columns, at(path, "columns"), true)
	}
}

// isFieldKey reports whether a field can be called this. Commas separate field lists, dots form
// paths, and "$" is kept for built-in fields.
func isFieldKey(key string) bool {
	return key != "" && key == strings.TrimSpace(key) && !strings.ContainsAny(key, ",，.") && key[0] != '$'
}

func (v *validator) bounds(item FormItem, path string) {
	low, hasLow := parseJSONNumber(string(item.Min))
	high, hasHigh := parseJSONNumber(string(item.Max))
	if (item.Min != "" && !hasLow) || (item.Max != "" && !hasHigh) || (hasLow && hasHigh && low.GreaterThan(high)) {
		v.unsound(at(path, "min"), "field.bad_range", item.title())
	}
}

func findItem(items []FormItem, field string) *FormItem {
	for i := range items {
		if items[i].Field == field {
			return &items[i]
		}
	}
	return nil
}

// Name is what people call the field.
func (item *FormItem) Name() string { return cmp.Or(item.Label, item.Field) }

// title names the field as its reader knows it. A program finds its key in the fault's path.
func (item *FormItem) title() string { return quoted(item.Name()) }

// Column returns a table's column. One that the table does not declare has no type.
func (item *FormItem) Column(key string) *FormItem {
	return cmp.Or(findItem(item.Columns, key), &FormItem{Field: key})
}
