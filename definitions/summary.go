package definitions

import (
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
