package flowdiff

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
)

const original = `{
	"formItems": [{"field": "amount", "label": "Amount", "type": "number"}, {"field": "note", "type": "input"}],
	"nodes": [
		{"nodeId": 11, "nodeKey": "a", "nodeName": "Boss", "nodeType": 1, "approverId": "7", "approverNames": "ann"},
		{"nodeId": 22, "nodeKey": "b", "nodeName": "Finance", "nodeType": 1, "approverType": 5}],
	"nodeLinks": [
		{"id": 3, "sourceNodeId": 11, "targetNodeId": 22, "conditionJson": {"field": "amount", "op": 3, "value": 100}}]}`

func TestCompare(t *testing.T) {
	read := func(text string) (flow definitions.Flow) {
		require.NoError(t, json.Unmarshal([]byte(text), &flow))
		return flow
	}
	for name, c := range map[string]struct {
		edits []string
		want  string
	}{
		"new ids, keys and notes of names": {
			[]string{"11", "44", `"a"`, `"x"`, "ann", "anna", `"id": 3`, `"id": 9`},
			`null`,
		},
		"a condition in another order": {[]string{`"op": 3, "value": 100`, `"value": 100, "op": 3`}, `null`},
		"a role for a person": {[]string{`"approverId": "7"`, `"approverId": "7", "approverType": 1`}, `[{
			"part": "node", "name": "Boss", "action": "changed",
			"before": {"approvers": {"userIds": [7]}}, "after": {"approverType": 1, "approvers": {"roleIds": [7]}}}]`},
		"a renamed node keeps its links": {[]string{"Boss", "Head"}, `[{
			"part": "node", "name": "Head", "action": "changed", "before": {"nodeName": "Boss"}, "after": {"nodeName": "Head"}}]`},
		"a threshold": {[]string{"100", "100000"}, `[{
			"part": "link", "name": "Boss → Finance", "action": "changed",
			"before": {"conditionJson": {"field": "amount", "op": 3, "value": 100}},
			"after": {"conditionJson": {"field": "amount", "op": 3, "value": 100000}}}]`},
		"a bound of zero": {[]string{`"number"`, `"number", "min": 0`}, `[{
			"part": "field", "name": "Amount", "action": "changed", "after": {"min": 0}}]`},
		"people as a default": {[]string{`"input"`, `"user", "default": [7]`}, `[{
			"part": "field", "name": "note", "action": "changed",
			"before": {"type": "input"}, "after": {"type": "user", "default": {"userIds": [7]}}}]`},
		"another field": {[]string{"note", "reason"}, `[
			{"part": "field", "name": "reason", "action": "added", "after": {"type": "input"}},
			{"part": "field", "name": "note", "action": "deleted", "before": {"type": "input"}}]`},
		"a renamed key": {[]string{`"field": "note"`, `"field": "reason", "fieldId": "note"`}, `[{
			"part": "field", "name": "reason", "action": "changed",
			"before": {"field": "note"}, "after": {"field": "reason"}}]`},
		"the fields' order and a setting": {[]string{
			`, {"field": "note", "type": "input"}`, "",
			`"formItems": [`, `"selfApproval": 1, "formItems": [{"field": "note", "type": "input"}, `}, `[{
			"part": "settings", "name": "", "action": "changed",
			"before": {"fieldOrder": ["amount", "note"]}, "after": {"fieldOrder": ["note", "amount"], "selfApproval": 1}}]`},
	} {
		got, err := json.Marshal(Compare(read(original), read(strings.NewReplacer(c.edits...).Replace(original))))
		require.NoError(t, err)
		require.JSONEq(t, c.want, string(got), name)
	}
}
