package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func (f *flow) control(fields obj) int64 {
	f.t.Helper()
	body := with(obj{"name": "Large orders", "flowCodes": list{f.stored.Get("flowCode").Str}}, fields)
	return f.admin.post("/workflow/control", body).Get("controlId").Int()
}

func (r *request) waive(by *client, control int64) reply {
	return by.call("POST", at("/workflow/instance/waive", r.id), obj{"controlId": control, "opinion": "Agreed by the board"})
}

var overAThousand = obj{"field": "amount", "op": 3, "value": "1000"}

func TestAControlHoldsARequestUntilItIsWaived(t *testing.T) {
	w := newWorld(t)
	directors := w.role()
	w.user("cfo", directors)
	owner := w.user("owner", w.role("workflow:control:edit"))
	f := w.flow(formOf(field("amount", "number")), w.node("A", "cfo", permitting(3, "amount")))
	met, r := f.start(obj{"amount": 5000}), f.start(obj{"amount": 5000})
	control := f.control(obj{"when": overAThousand, "needs": directors})
	met.act("cfo", "approve")
	met.is(approved)
	require.Equal(t, w.user("cfo").id, met.detail().Get("controls.0.metBy.0").Int())

	r.act("cfo", "transfer", obj{"targetUserId": w.user("junior").id})
	r.act("junior", "approve")
	r.is(running)
	require.Equal(t, `[true,"Large orders","Approvals that count are missing: 1 of 1."]`,
		r.detail().Get("[held,unmetControls.0.name,unmetControls.0.message]").Raw)
	require.Equal(t, []string{"control"}, owner.column("kind", "/workflow/message/list"))
	require.Contains(t, w.admin.get("/workflow/instance/trace/%d", r.id).Raw, "is not met")

	owner.put("/workflow/control", obj{"controlId": control, "enabled": false})
	r.actOn(w.admin, "suspend", nil)
	r.actOn(w.admin, "resume", nil)
	r.is(running)
	r.waive(w.user("junior"), control).refused(403, "permission_denied")
	r.waive(w.admin, control).data()
	r.is(approved)
	require.Equal(t, "Large orders", r.detail().Get("records.@reverse.0.control.name").Str)
	for _, path := range []string{"/workflow/instance/%d", "/workflow/instance/trace/%d", "/workflow/record/list?instanceId=%d"} {
		require.NotContains(t, w.user("junior").get(path, r.id).Raw, "Large orders", "it tells of a hidden amount")
	}
	require.Equal(t, []string{"changed", "added"}, w.admin.column("action", "/system/audit/list?kind=control"))
}

func TestAControlBarsThePartiesOfARelatedRequest(t *testing.T) {
	w := newWorld(t)
	order := w.simpleFlow().start(nil)
	order.act("ann", "approve")
	invoices := w.flow(formOf(field("order", "request")), w.node("A", "ann bob applicant clerk"))
	invoices.control(obj{"bars": list{"order", "$applicant"}})
	clerk := w.user("clerk")
	w.admin.put("/system/user", with(obj{"userId": clerk.id}, w.role("workflow:instance:onbehalf", "workflow:instance:monitor")))
	started := clerk.post("/workflow/instance/start", obj{
		"flowId": invoices.id, "title": "Invoice", "applyUserId": w.user("applicant").id, "formContent": obj{"order": list{order.id}},
	})
	r := &request{invoices, started.Get("instanceId").Int()}
	r.is(running, "A:bob")
	r.try("bob", "transfer", obj{"targetUserId": w.user("ann").id}).refused(409, "control_bars", "ANN")
	require.Len(t, r.detail().Get("controls.0.barred").Array(), 3)
}

func TestAControlThatIsSwitchedOnCountsOrTheStepCameFirst(t *testing.T) {
	w := newWorld(t)
	f := w.simpleFlow()
	var all []*request
	var tasks []int64
	for range 16 {
		r := f.start(nil)
		all, tasks = append(all, r), append(tasks, r.task("ann"))
	}
	isApproved := func() []string { return w.admin.column("instanceId", "/workflow/instance/list?status=1") }
	var before []string
	together(len(all)+1, func(i int) reply {
		if i < len(all) {
			return w.user("ann").call("POST", "/workflow/task/approve", obj{"taskId": tasks[i]})
		}
		eventually(t, true, func() bool { return isApproved() != nil })
		f.control(obj{"count": 2})
		before = isApproved()
		return reply{}
	})
	require.Equal(t, before, isApproved())
}

func TestAControlThatWouldGuardNothingIsRefused(t *testing.T) {
	w := newWorld(t)
	f := w.simpleFlow()
	add := func(fields obj) reply {
		return w.admin.call("POST", "/workflow/control", with(obj{"name": "C"}, fields))
	}
	add(obj{"flowCodes": list{"tpyo"}}).refused(400, "unknown_definition", "tpyo")
	add(obj{"when": overAThousand}).refused(400, "invalid_control", "Choose its flows")
	add(obj{"count": 2, "needs": obj{"userIds": list{w.admin.id}}}).refused(400, "invalid_control", "could never be met")
	add(obj{"needs": obj{"roleIds": list{999999}}}).refused(400, "unknown_role")

	id := f.control(obj{"needs": obj{"userIds": list{w.admin.id}}, "when": overAThousand})
	roles := w.role()
	changed := w.admin.put("/workflow/control", obj{"controlId": id, "needs": roles, "when": nil})
	require.Equal(t, `[true,1]`, changed.Get("[enabled,count,when,needs.userIds]").Raw)
	w.admin.put("/workflow/control", changed.Value())
	w.admin.call("PUT", "/workflow/control", obj{"controlId": id, "baseRevision": 1, "count": 3}).refused(409, "stale_revision")

	elsewhere := worldOn(t, shared)
	r := elsewhere.flow(obj{"flowCode": f.stored.Get("flowCode").Str}, elsewhere.node("A", "ann")).start(nil)
	r.act("ann", "approve")
	r.is(approved)
}
