package definitions_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
)

func TestAFormIsCarriedByIdentity(t *testing.T) {
	for name, c := range map[string]struct{ from, to, form, want string }{
		"no ids": {`[{"field": "a"}, {"field": "b"}]`, `[{"field": "a"}]`, `{"a": 1, "b": 2}`, `{"a": 1}`},
		"swapped keys": {
			`[{"field": "a"}, {"field": "b"}]`, `[{"field": "b", "fieldId": "a"}, {"field": "a", "fieldId": "b"}]`,
			`{"a": 1, "b": 2}`, `{"a": 2, "b": 1}`,
		},
		"a key that another field has now": {
			`[{"field": "a", "fieldId": "x"}]`, `[{"field": "a", "fieldId": "y"}]`, `{"a": 1}`, `{}`,
		},
		"a new field under the key of one without an id": {
			`[{"field": "a"}]`, `[{"field": "a", "fieldId": "y"}]`, `{"a": 1}`, `{}`,
		},
		"a key that a renamed field has now": {
			`[{"field": "a"}, {"field": "b"}]`, `[{"field": "a", "fieldId": "b"}]`, `{"a": 1}`, `{}`,
		},
		"ids that a program dropped": {`[{"field": "a", "fieldId": "x"}]`, `[{"field": "a"}]`, `{"a": 1}`, `{"a": 1}`},
		"no form before":             {`[]`, `[{"field": "a", "fieldId": "x"}]`, `{"a": [1]}`, `{"a": [1]}`},
		"columns": {
			`[{"field": "t", "columns": [{"field": "a"}, {"field": "b"}]}]`,
			`[{"field": "u", "fieldId": "t", "columns": [{"field": "c", "fieldId": "a"}]}]`,
			`{"t": [{"a": 1, "b": 2}]}`, `{"u": [{"c": 1}]}`,
		},
	} {
		from, to := read(t, `"formItems": `+c.from), read(t, `"formItems": `+c.to)
		carried := definitions.Carrier(from.FormItems, to.FormItems)(form(t, c.form))
		require.JSONEq(t, c.want, encode(t, carried), name)
	}
}

func TestWhateverNamesARemovedFieldStopsPublishing(t *testing.T) {
	const gone = `"$removed:Price"`
	const when = `{"field": ` + gone + `, "op": 3, "value": 1000}`
	const hidden = `[{"permissionType": 3, "fieldKeys": ` + gone + `}]`
	for path, keys := range map[string]string{
		"nodeLinks[0].conditionJson": nodes(approval(1), approval(2)) + links(link(1, 2, when)),
		"nodes[0].conditionField":    nodes(approval(1, `"conditionOp": 9, "conditionField": `+gone)),
		"nodes[0].approverId":        nodes(approval(1, `"approverType": 3, "approverId": `+gone)),
		"nodes[0].subjectField":      nodes(approval(1, `"approverType": 5, "subjectField": `+gone)),
		"nodes[0].requiredFields":    nodes(approval(1, `"requiredFields": `+gone)),

		"nodes[0].fieldPermissions[0].fieldKeys": nodes(approval(1, `"fieldPermissions": `+hidden)),
		"applicantFieldPermissions[0].fieldKeys": nodes(approval(1)) + `, "applicantFieldPermissions": ` + hidden,

		"formItems[0].sumOf":    nodes(approval(1)) + items(`{"field": "a", "type": "number", "sumOf": `+gone+`}`),
		"formItems[0].formula":  nodes(approval(1)) + items(`{"field": "a", "type": "number", "formula": "2 * [$removed:Price]"}`),
		"formItems[0].showWhen": nodes(approval(1)) + items(`{"field": "a", "type": "input", "showWhen": `+when+`}`),
	} {
		t.Run(path, func(t *testing.T) {
			definition := read(t, keys)
			assertProblem(t, definition.Validate(), path, "was removed from the form")
			definition.IsDraft = 1
			require.Empty(t, definition.Validate(), "a draft may be unfinished")
		})
	}
}

func TestTwoFieldsCannotShareAnIdentity(t *testing.T) {
	twins := items(`{"field": "a", "type": "input"}`, `{"field": "b", "fieldId": "a", "type": "input"}`)
	definition := read(t, nodes(approval(1))+twins)
	assertProblem(t, definition.Validate(), "formItems[1].fieldId", "the same fieldId")
}
