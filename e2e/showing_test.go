package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestADetailSaysWhichFieldsApplyAndWhichAnEditReaches(t *testing.T) {
	w := newWorld(t)
	large := obj{"field": "net", "op": 3, "value": "100"}
	form := obj{"formItems": list{
		obj{"field": "net", "type": "number"},
		obj{"field": "gross", "type": "number", "formula": "net * 2"},
		obj{"field": "secret", "type": "number", "formula": "gross + 1", "showWhen": large},
		obj{"field": "fee", "type": "number", "formula": "5"},
		obj{"field": "why", "type": "input", "showWhen": large},
	}}
	rights := list{obj{"permissionType": 2, "fieldKeys": "net"}, obj{"permissionType": 3, "fieldKeys": "secret"}}
	r := w.flow(form, w.node("A", "ann", obj{"fieldPermissions": rights})).start(obj{"net": 1})
	seenBy := func(who string) string {
		return w.user(who).get("/workflow/instance/%d", r.id).Get("[hiddenFields,affectedFields]").Raw
	}
	require.Equal(t, `[["why"],["gross"]]`, seenBy("ann"))
	require.Equal(t, `[["secret","why"],[]]`, seenBy("applicant"))
}

func TestAFormIsEvaluatedForSomeoneElseOnlyByTheirAgent(t *testing.T) {
	w := newWorld(t)
	form := obj{"formItems": list{obj{"field": "who", "type": "user", "default": "$applicant.userId"}}}
	path, other := at("/workflow/definition/evaluate", w.flow(form, w.node("A", "ann")).id), w.user("ann").id
	body := obj{"applyUserId": other}
	require.Equal(t, fmt.Sprintf("[%d]", other), w.admin.post(path, body).Get("defaults.who").Raw)
	w.user("applicant").call("POST", path, body).refused(403, "permission_denied")
}
