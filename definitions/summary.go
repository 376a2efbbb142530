package definitions

import (
	"encoding/json"
	"slices"

	"github.com/countersign/countersign/internal/text"
)

const maxSummaryFields = 6

func (v *validator) summary(f *Flow) {
	const path = "summaryFields"
	if len(f.SummaryFields) > maxSummaryFields {
		v.problems.Addf(path, "input.too_many_ids", text.Label(path), maxSummaryFields)
		return
	}
	for i, field := range f.SummaryFields {
		if slices.Contains(f.SummaryFields[:i], field) {
			v.problems.Addf(path, "flow.repeated_summary_field", text.Label(path), quoted(field))
		}
	}
	v.fields(text.Label(path), path, f.SummaryFields, f.FormItems)
}

// Padded writes a stored number with as many decimal places as the field's scale, as people read it.
func (item *FormItem) Padded(stored json.Number) string {
	number, ok := parseJSONNumber(string(stored))
	if !ok || item.Scale == nil {
		return string(stored)
	}
	return number.StringFixed(int32(*item.Scale))
}
