package definitions_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
)

func TestLabelsAreKeptBesideTheOptions(t *testing.T) {
	graph := compile(t, withItems(lines(
		`{"field": "kind", "type": "select", "options": [{"value": 1, "label": "Rail"}, "2", {"value": "3"}]}`)))
	kind := graph.Items[0].Column("kind")
	assert.Equal(t, definitions.Words{"1", "2", "3"}, kind.Options)
	assert.Equal(t, "Rail 2", kind.OptionLabel("1")+" "+kind.OptionLabel("2"))
	again, problems := definitions.ParseItems([]byte(encode(t, graph.Items)))
	require.Empty(t, problems)
	assert.Equal(t, graph.Items, again)

	_, problems = definitions.ParseItems([]byte(`[{"field": "a", "options": ["x", {"value": "y", "colour": 1}]}]`))
	assertProblem(t, problems, "formItems[0].options[1].colour", "colour")
}

func TestAPatternAndACountLimitWhatIsTaken(t *testing.T) {
	graph := compile(t, withItems(
		`{"field": "code", "type": "input", "pattern": "INV|INV-\\d{2,}"}`,
		`{"field": "tags", "type": "checkbox", "options": "a,b,c", "min": 2, "max": 2}`,
		`{"field": "lines", "type": "table", "max": 1, "columns": [{"field": "n", "type": "number"}]}`))
	stored, problems := graph.CheckForm(form(t, `{"code": " INV-17\n", "tags": "a,b,a", "lines": [{}, {"n": 1}]}`))
	require.Empty(t, problems)
	assert.JSONEq(t, `{"code": "INV-17", "tags": ["a", "b"], "lines": [{"n": 1}]}`, encode(t, stored))
	for _, c := range [][3]string{
		{`{"code": "my INV-17"}`, "code", "does not have the form"},
		{`{"code": "INV-17x"}`, "code", "does not have the form"},
		{`{"tags": ["a"]}`, "tags", "at least 2"},
		{`{"tags": "a,b,c"}`, "tags", "no more than 2"},
		{`{"lines": [{"n": 1}, {"n": 2}]}`, "lines", "no more than 1"},
	} {
		_, problems := graph.CheckForm(form(t, c[0]))
		assertProblem(t, problems, "formContent."+c[1], c[2])
	}
	for _, item := range graph.Items {
		assert.NotNil(t, item.Sample(), "the checker needs a value that %s takes", item.Field)
	}
}

func TestADefaultFillsWhatAStartLeavesOut(t *testing.T) {
	graph := compile(t, withItems(
		`{"field": "on", "type": "date", "required": true, "default": "$today"}`,
		`{"field": "for", "type": "user", "default": "$applicant.userId"}`,
		numberField("rate", `"default": "1,000"`),
		lines(numberField("qty", `"default": 1`), numberField("price")),
	)+`, "timezone": "Asia/Shanghai", "applicantFieldPermissions": [{"permissionType": 3, "fieldKeys": "rate"}]`)
	around := definitions.Surroundings{ApplicantID: 7, Now: time.Date(2027, 3, 1, 20, 0, 0, 0, time.UTC)}
	given := form(t, `{"for": null, "rate": null, "lines": [{"price": 5}, {}, {"qty": null, "price": 6}]}`)
	filled := graph.Submit(nil, given, around)
	require.Empty(t, filled.Problems)
	assert.JSONEq(t, `{"on": "2027-03-02", "rate": 1000, "lines": [{"qty": 1, "price": 5}, {"price": 6}]}`,
		encode(t, filled.Form))
	assert.JSONEq(t, `{"on": "2027-03-02", "for": [7], "rate": 1000, "lines.qty": 1}`, encode(t, graph.Defaults(around)))

	_, problems := graph.CheckForm(definitions.Form{})
	assert.Empty(t, problems, "a check that does not know the day must leave it to the step")
	around.Started = true
	assertProblem(t, graph.Submit(filled.Form, definitions.Form{}, around).Problems, "formContent.on", "required")
}

func TestALimitThatCannotWorkIsAnError(t *testing.T) {
	total := func(keys string) string { return numberField("t", `"runningTotal": {`+keys+`}`) }
	for _, c := range [][3]string{
		{`{"field": "a", "type": "input", "pattern": "("}`, "pattern", "missing closing"},
		{`{"field": "a", "type": "input", "pattern": ".{1000}.{1000}.{1000}"}`, "pattern", "repeats too much"},
		{`{"field": "a", "type": "input", "userScope": {"userIds": [1]}}`, "userScope", "does not go with its type"},
		{`{"field": "a", "type": "number", "default": "$today"}`, "default", "does not fit"},
		{`{"field": "a", "type": "select", "options": "x", "default": "y"}`, "default", "does not fit"},
		{`{"field": "a", "type": "select", "optionsFrom": {"table": "t"}}`, "optionsFrom", "choose the data table"},
		{`{"field": "a", "type": "input", "uniqueBy": ["$today"]}`, "uniqueBy", "$today"},
		{`{"field": "a", "type": "input", "uniqueBy": ["$removed:Vendor"]}`, "uniqueBy", "Vendor"},
		{lines(`{"field": "a", "type": "input", "uniqueBy": []}`), "columns[0].uniqueBy", "column cannot"},
		{lines(`{"field": "a", "type": "request"}`), "columns[0].type", "not a column"},
		{total(`"of": "t"`), "runningTotal", "depends on itself"},
		{total(`"of": "n", "dateField": "n"`), "runningTotal.dateField", "wrong type"},
		{total(`"of": "n", "period": "week"`), "runningTotal.period", "a month"},
		{total(`"of": "n", "period": "year", "withinDays": 3`), "runningTotal.withinDays", "not both"},
	} {
		definition := read(t, withItems(c[0], numberField("n")))
		assertProblem(t, definition.Validate(), "formItems[0]."+c[1], c[2])
	}
}
