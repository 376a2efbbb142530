package e2e

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

// cfoAbove asks a clerk, and then the CFO if the field is above a limit.
func (w *world) cfoAbove(key, limit string) obj {
	over := obj{"conditionField": key, "conditionOp": 3, "conditionValue": limit}
	return obj{"nodes": definition(nil, w.node("A", "clerk"), w.node("B", "cfo", over))["nodes"]}
}

func TestAVersionThatBreaksAControlBecomesCurrentByNoRoute(t *testing.T) {
	w := newWorld(t)
	amount := field("amount", "number", obj{"required": true, "fieldId": "first"})
	form, loose, sound := formOf(amount), w.cfoAbove("amount", "5000"), w.cfoAbove("amount", "1000")
	f := w.flow(form, w.node("A", "clerk"))
	f.control(obj{"when": overAThousand, "needs": obj{"userIds": list{w.user("cfo").id}}})
	put := func(id int64, fields ...obj) reply {
		return w.admin.call("PUT", "/workflow/definition", with(obj{"flowId": id}, fields...))
	}
	refused := func(r reply, words ...string) {
		t.Helper()
		r.refused(400, "invalid_definition", append(words, "Large orders")...)
	}
	put(f.id, obj{"flowName": "Older than its control"}).data()
	refused(put(f.id, loose))

	back := w.admin.post(at("/workflow/definition/rollback", f.id), nil).Get("flowId").Int()
	refused(w.admin.call("POST", at("/workflow/definition/setCurrent", back), nil))
	refused(put(back, obj{"isDraft": 0, "status": 1}))
	draft := put(back, loose, obj{"status": 1}).data()
	refused(w.admin.call("POST", at("/workflow/definition/publish", back), nil))
	finding := w.admin.post("/workflow/definition/check", json.RawMessage(draft.Raw)).Get("findings.0")
	require.Equal(t, `["control","error",{"amount":5000},2]`, finding.Get("[rule,severity,example,path.#]").Raw)

	current := with(obj{"isDraft": 0, "status": 1}, w.cfoAbove("cost", "1000"))
	renamed := with(amount, obj{"field": "cost"})
	refused(put(back, current, formOf(field("cost", "number"))), "amount")
	refused(put(back, current, sound, formOf(renamed, with(amount, obj{"fieldId": "decoy"}))), "cost")
	put(back, current, sound).data()

	f.control(obj{"flowCodes": list{}, "count": 2})
	refused(w.admin.call("POST", "/workflow/definition", definition(nil, w.node("A", "clerk"))), "2 different")
	worldOn(t, shared).flow(form, obj{"nodeName": "In another tenant", "nodeType": 1, "approverType": 5})
}

func TestPreviewAndBacktestAreUnderControls(t *testing.T) {
	w := newWorld(t)
	hidden := obj{"applicantFieldPermissions": permitting(3, "risk")["fieldPermissions"]}
	f := w.flow(with(formOf(field("risk", "number")), hidden), w.node("A", "applicant ann"))
	f.start(nil)
	f.control(obj{"name": "Not your own", "bars": list{"$applicant"}})
	preview := at("/workflow/definition/preview", f.id)
	way := w.user("applicant").post(preview, obj{})
	require.Equal(t, `["approved",["ann"]]`, way.Get("[outcome,steps.0.approvers.#.userName]").Raw)
	require.Contains(t, way.Get("steps.0.reason").Str, "Not your own")

	risky := obj{"field": "risk", "op": 3, "value": "3"}
	f.control(obj{"name": "Risky", "when": risky, "needs": obj{"userIds": list{w.user("cfo").id}}})
	way = w.user("applicant").post(preview, obj{})
	require.Equal(t, `["held",1]`, way.Get("[outcome,unmet.#]").Raw)
	require.NotContains(t, way.Raw, "Risky", "it tells of a hidden field")
	require.Contains(t, w.admin.post(preview, obj{}).Get("unmet.0").Str, "Risky")

	mended := obj{"definition": obj{"nodes": definition(nil, w.node("A", "cfo"))["nodes"]}}
	backtest := w.admin.post(at("/workflow/definition/backtest", f.id), mended)
	require.Equal(t, `["held","approved"]`, backtest.Get("instances.0.[before.outcome,after.outcome]").Raw)
}
