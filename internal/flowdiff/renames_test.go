package flowdiff

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
)

const computed = `{"formItems": [
	{"field": "rate", "fieldId": "1", "label": "Rate", "type": "number"},
	{"field": "trip", "fieldId": "2", "label": "Trip", "type": "request"},
	{"field": "lines", "fieldId": "3", "label": "Lines", "type": "table", "columns": [
		{"field": "qty", "fieldId": "4", "label": "Quantity", "type": "number"},
		{"field": "cost", "fieldId": "5", "label": "Cost", "type": "number", "formula": "qty * rate"}]},
	{"field": "count", "label": "Count", "type": "number", "sumOf": "lines.qty"},
	{"field": "left", "label": "Left", "type": "number",
	 "formula": "trip.budget - sum(lines.cost) * when(note == 'free', 0, rate)"},
	{"field": "cap", "label": "Cap", "type": "number",
	 "lookup": {"table": "caps", "take": "cap", "where": [{"column": "upTo", "op": 4, "field": "rate"}]}},
	{"field": "spent", "label": "Spent", "type": "number", "runningTotal": {"of": "rate", "by": ["trip"]}},
	{"field": "note", "label": "Note", "type": "input", "uniqueBy": ["$applicant.userId", "trip"]}]}`

func TestSettingsThatNameFields(t *testing.T) {
	read := func(text string) (flow definitions.Flow) {
		require.NoError(t, json.Unmarshal([]byte(text), &flow))
		return flow
	}
	for name, c := range map[string]struct{ edits, want []string }{
		"a field's new key":   {[]string{"rate", "price"}, []string{"Rate field"}},
		"a table's new key":   {[]string{"lines", "rows"}, []string{"Lines field"}},
		"a column's new key":  {[]string{"qty", "n"}, []string{"Lines columns"}},
		"a request's new key": {[]string{"trip", "journey"}, []string{"Trip field"}},
		"other spaces":        {[]string{" - ", "-"}, nil},
		"a new key and a number": {
			[]string{"rate", "price", ", 0,", ", 1,"}, []string{"Rate field", "Left formula"},
		},
		"other text":         {[]string{"'free'", "'rate'"}, []string{"Left formula"}},
		"another member":     {[]string{"budget", "rate"}, []string{"Left formula"}},
		"a comment":          {[]string{"0, rate)", "0, rate) // 2"}, []string{"Left formula"}},
		"another comparison": {[]string{`"op": 4`, `"op": 3`}, []string{"Cap lookup"}},
		"a period":           {[]string{`"of":`, `"period": "year", "of":`}, []string{"Spent runningTotal"}},
		"settings that are on at zero": {
			[]string{`"label": "Rate",`, `"label": "Rate", "scale": 0, "default": 0, "uniqueBy": [],`},
			[]string{"Rate default scale uniqueBy"},
		},
	} {
		var got []string
		for _, change := range Compare(read(computed), read(strings.NewReplacer(c.edits...).Replace(computed))) {
			got = append(got, change.Name+" "+strings.Join(slices.Sorted(maps.Keys(change.After)), " "))
		}
		require.Equal(t, c.want, got, name)
	}
}
