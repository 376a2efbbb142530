package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWhatAnEnabledControlNamesIsKept(t *testing.T) {
	w := newWorld(t)
	ann, f := w.user("ann"), w.simpleFlow()
	role := w.admin.post("/system/role", obj{"roleKey": "directors", "roleName": "Directors"}).Get("roleId").Int()
	dept := w.admin.post("/system/dept", obj{"deptName": "Lab"}).Get("deptId").Int()
	id := f.control(obj{
		"needs": obj{"roleIds": list{role}, "userIds": list{ann.id}},
		"when":  obj{"field": "$applicant.deptId", "op": 5, "value": dept},
	})
	require.True(t, w.admin.get("/system/audit/list?kind=control").Get("result.0.after.flowCodes").IsArray())
	things := map[string]int64{"role": role, "dept": dept, "flow": f.id}
	for kind, thing := range things {
		impact := w.admin.impact("delete", kind, thing)
		require.Contains(t, impact.Get("refusal").Str, "Large orders", kind)
		require.Equal(t, []string{`!controls 1 ["Large orders"]`}, groupsOf(impact), kind)
	}
	require.Contains(t, groupsOf(w.admin.impact("disable", "flow", f.id)), `controls 1 ["Large orders"]`)
	require.Contains(t, groupsOf(w.admin.impact("disable", "user", ann.id)), `controls 1 ["Large orders"]`)
	require.Equal(t, "Large orders", w.admin.get("/workflow/handover/%d", ann.id).Get("controls.0.name").Str)

	w.admin.put("/workflow/control", obj{"controlId": id, "enabled": false})
	for kind, thing := range things {
		impact := w.admin.impact("delete", kind, thing)
		require.Empty(t, impact.Get("refusal").Str, kind)
		require.Equal(t, []string{`disabledControls 1 ["Large orders"]`}, groupsOf(impact), kind)
	}
	w.admin.post(at("/system/role/delete", role), nil)
	w.admin.call("PUT", "/workflow/control", obj{"controlId": id, "enabled": true}).refused(400, "unknown_role")
}

func TestWhoMayWaiveSeesAHeldRequestWithoutItsHiddenFields(t *testing.T) {
	w := newWorld(t)
	waiver := w.user("waiver", w.role("workflow:control:waive"))
	owner := w.user("owner", w.role("workflow:control:edit"))
	form := formOf(field("amount", "number"), field("salary", "number"))
	f := w.flow(form, w.node("A", "ann", permitting(3, "salary")))
	r := f.start(obj{"amount": 5000, "salary": 987654})
	control := f.control(obj{"when": overAThousand, "count": 2})
	path := at("/workflow/instance", r.id)
	require.True(t, w.user("ann").get("%s", path).Get("controls.0.countsCaller").Bool())
	waiver.call("GET", path, nil).refused(404, "instance_not_found")

	r.act("ann", "approve")
	require.Equal(t, []string{"control"}, waiver.column("kind", "/workflow/message/list"))
	seen := waiver.get("%s", path)
	require.Equal(t, `[{"amount":5000},["waive"]]`, seen.Get("[formContent,allowedActions]").Raw)
	require.NotContains(t, seen.Raw, "987654")
	owner.call("GET", path, nil).refused(404, "instance_not_found")
	require.Equal(t, []string{"true"}, w.user("ann").column("instanceHeld", "/workflow/task/done"))
	r.waive(waiver, control).data()
	r.is(approved)
}
