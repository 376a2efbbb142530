package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	temporal "go.temporal.io/sdk/client"
)

func TestWorkIsClaimedAndDoneAndIsNoApproval(t *testing.T) {
	w := newWorld(t)
	form := obj{"formItems": list{obj{"field": "voucher", "type": "input"}}}
	fills := list{obj{"permissionType": 2, "fieldKeys": "voucher"}}
	pay := w.node("Pay", "bob cat", obj{"nodeType": 12, "claim": true, "fieldPermissions": fills})
	f := w.flow(form, w.node("A", "ann"), pay)
	way := w.admin.post(at("/workflow/definition/preview", f.id), obj{"formContent": obj{}})
	require.Equal(t, `["approved",[1,12]]`, way.Get("[outcome,steps.#.nodeType]").Raw)
	onlyWork := w.admin.post("/workflow/definition/check", definition(form, pay))
	require.Equal(t, []string{"no_human"}, texts(onlyWork.Get("findings.#.rule")))

	r := f.start(nil)
	r.act("ann", "approve")
	batch := w.user("bob").post("/workflow/task/batchApprove", obj{"taskIds": list{r.task("bob")}})
	require.Equal(t, "not_an_approval", batch.Get("items.0.error").String())
	require.Equal(t, "[[0,true]]", w.user("bob").get("/workflow/task/todo").Get("result.#.[taskType,isWork]").Raw)

	clerks, tasks := []string{"bob", "cat"}, []int64{r.task("bob"), r.task("cat")}
	replies := together(2, func(i int) reply {
		return w.user(clerks[i]).call("POST", "/workflow/task/claim", obj{"taskId": tasks[i]})
	})
	holder, other, lost := "bob", "cat", replies[1]
	if r.detail().Get("tasks.#(claimed==true).assignee").String() == "cat" {
		holder, other, lost = "cat", "bob", replies[0]
	}
	lost.refused(409, "task_not_pending", "has claimed")
	r.is(running, "Pay:"+holder)
	told := w.user(other).get("/workflow/message/list").Get("result.0.[kind,closed]")
	require.Equal(t, `["work","claimed"]`, told.Raw)

	signal := obj{"taskId": r.task(holder), "operatorId": w.user(holder).id}
	require.NoError(t, shared.temporal(t).SignalWorkflow(t.Context(), r.workflowID(), "", "release", signal))
	r.becomes(running, "Pay:bob", "Pay:cat")
	r.act("cat", "complete", obj{"formContent": obj{"voucher": "V1"}})
	r.is(approved)
	require.Equal(t, []string{"0", "1", "20", "21", "19"}, r.actions())
	require.Equal(t, "V1", r.detail().Get("formContent.voucher").String())
	require.Equal(t, []string{"A"}, texts(w.admin.get("/workflow/instance/efficiency").Get("nodes.#.nodeName")))
}

func TestClaimedTasksFollowTheDirectory(t *testing.T) {
	w := newWorld(t)
	dept := w.admin.post("/system/dept", obj{"deptName": "Payments"}).Get("deptId").Int()
	bob, cat := w.user("bob", obj{"deptId": dept}), w.user("cat", obj{"deptId": dept})
	pay := obj{"nodeName": "Pay", "nodeType": 12, "approverType": 2, "approverId": dept, "claim": true}
	r := w.flow(nil, pay).start(nil)
	r.act("bob", "claim")

	w.admin.post("/system/directory/import", "login,name,department\ndan,Dan,Payments")
	eventually(t, `[0,3,3]`, func() string { return r.detail().Get("tasks.#.status").Raw })
	w.admin.put("/system/user", obj{"userId": bob.id, "status": 1})
	r.becomes(running, "Pay:cat", "Pay:dan")

	dan := r.detail().Get(`tasks.#(assignee=="dan").assigneeId`).Int()
	w.admin.post(at("/system/user/delete", dan), nil)
	w.admin.post("/system/directory/import", "login,name,department\ncat,Cat,Sales")
	r.becomes(running)
	require.True(t, r.detail().Get("held").Bool())
	require.Contains(t, w.admin.column("kind", "/workflow/message/list"), "held")

	// A change that no route announced is found by the sweep.
	_, err := shared.sql(t).Exec(t.Context(),
		"UPDATE users SET dept_id = $1 WHERE tenant = $2 AND user_id = $3", dept, w.tenant, cat.id)
	require.NoError(t, err)
	sweep := shared.temporal(t).ScheduleClient().GetHandle(t.Context(), "sweep/quick")
	evenIfRunning := temporal.ScheduleTriggerOptions{Overlap: enums.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL}
	require.NoError(t, sweep.Trigger(t.Context(), evenIfRunning))
	r.becomes(running, "Pay:cat")
	r.act("cat", "complete")
	r.is(approved)
}

func TestACorrectedRequestGoesBackToItsRejecter(t *testing.T) {
	w := newWorld(t)
	settings := obj{"resubmitTo": "rejecter", "formItems": list{
		obj{"field": "price", "type": "number"}, obj{"field": "note", "type": "input"},
		obj{"field": "gross", "type": "number", "formula": "price * 2"},
	}}
	nodes := []obj{
		w.node("A", "ann"),
		w.node("B", "bob", obj{"correctableFields": list{"note", "price"}, "requireRejectReason": true}),
	}
	findings := w.admin.post("/workflow/definition/check", definition(settings, nodes...)).Get("findings")
	require.Contains(t, findings.Get(`#(rule=="no_effect").message`).String(), "correcting “price” can change “gross”")
	misspelt := definition(settings, w.node("B", "bob", obj{"correctableFields": list{"nose"}}))
	w.admin.call("POST", "/workflow/definition", misspelt).refused(400, "invalid_definition", "nose")

	r := w.flow(settings, nodes...).start(obj{"price": 5})
	applicant := w.user("applicant")
	r.act("ann", "approve")
	r.try("bob", "reject", obj{"opinion": " "}).refused(400, "reason_required")
	r.act("bob", "reject", obj{"opinion": "What for?"})
	correction := applicant.get("/workflow/instance/%d", r.id).Get("correction.[nodeName,fields]")
	require.Equal(t, `["B",["note","price"]]`, correction.Raw)
	r.actOn(applicant, "resubmit", obj{"formContent": obj{"price": 5, "note": "Taxi"}})
	r.is(running, "B:bob")
	entered := applicant.get("/workflow/instance/diagram/%d", r.id).Get(`events.#(kind=="entered")#.nodeId`)
	require.Len(t, entered.Array(), 3, "the diagram still has the approval that stands")
	row := applicant.exported("/workflow/instance/my/export")[0]
	require.Contains(t, row["Approved by"], "A: ANN")
	require.Empty(t, row["Rejected by"])

	r.act("bob", "reject", obj{"opinion": "Too much"})
	r.actOn(applicant, "resubmit", obj{"formContent": obj{"price": 4, "note": "Taxi"}})
	r.is(running, "A:ann")
	kinds := applicant.get("/workflow/instance/trace/%d", r.id).Get("steps.#.explanations.#.kind|@flatten")
	require.Subset(t, texts(kinds), []string{"corrected", "not_correctable"})
}
