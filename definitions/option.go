package definitions

import "cmp"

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
