package e2e

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOptionsComeFromATableAndOutliveItsRows(t *testing.T) {
	w := newWorld(t)
	columns := list{field("code", "input"), field("name", "input"), field("bank", "input")}
	rows := list{
		obj{"code": "V2", "name": "上海五金", "bank": "SECRET"}, obj{"code": "V1", "name": "Acme"},
		obj{"code": "V2", "name": "Twice"}, obj{"name": "No code"},
	}
	table := w.admin.post("/workflow/datatable", obj{"code": "vendors", "name": "Vendors", "columns": columns, "rows": rows})
	id, from := table.Get("tableId").Int(), obj{"optionsFrom": obj{"table": "vendors", "value": "code", "label": "name"}}
	f := w.flow(with(formOf(field("vendor", "select", from), field("audit", "select", from),
		field("lines", "table", obj{"columns": list{field("makers", "checkbox", from)}})),
		obj{"applicantFieldPermissions": list{obj{"permissionType": 3, "fieldKeys": "audit"}}, "summaryFields": "vendor"}),
		w.node("A", "ann", permitting(2, "audit,vendor")))
	options := func(who, query string) reply {
		return w.user(who).call("GET", at("/workflow/definition/options", f.id)+"?"+query, nil)
	}
	require.JSONEq(t, `[{"value": "V2", "label": "上海五金"}, {"value": "V1", "label": "Acme"}]`,
		options("applicant", "field=vendor").data().Get("result").Raw)
	require.Equal(t, `["V1"]`, options("applicant", "field=lines.makers&q=ACM").data().Get("result.#.value").Raw)
	require.Equal(t, `[]`, options("applicant", "field=vendor&q=SECRET").data().Get("result").Raw)
	options("applicant", "field=audit").refused(400, "invalid_input")

	f.submit(obj{"lines": list{obj{}, obj{"makers": list{"V1", "V9"}}}}).refused(400, "invalid_form", "lines[1].makers", "V9")
	r := f.start(obj{"vendor": "v2", "lines": list{obj{"makers": "v1,V1"}}})
	require.JSONEq(t, `{"vendor": "V2", "lines": [{"makers": ["V1"]}]}`, r.detail().Get("formContent").Raw)
	found := w.user("ann").get("/workflow/instance/list?q=%s", url.QueryEscape("五金"))
	require.Equal(t, `["上海五金"]`, found.Get("result.#.summary.0.text").Raw)
	require.EqualValues(t, 2, options("ann", fmt.Sprint("field=audit&instanceId=", r.id)).data().Get("totalNum").Int())
	require.Equal(t, 404, options("stranger", fmt.Sprint("field=audit&instanceId=", r.id)).status)

	w.admin.call("POST", at("/workflow/datatable/delete", id), nil).refused(409, "data_table_in_use")
	w.admin.put(at("/workflow/datatable/rows", id), obj{"rows": list{obj{"code": "V3"}}})
	r.try("ann", "approve", obj{"formContent": obj{"audit": "V2"}}).refused(400, "invalid_form", "V2")
	r.act("ann", "reject")
	r.actOn(w.user("applicant"), "resubmit", obj{"formContent": obj{"vendor": "V2"}})
	require.Equal(t, "上海五金", r.detail().Get("formItems.0.optionLabels.V2").Str)
	toBob := obj{"definition": obj{"nodes": definition(nil, w.node("A", "bob"))["nodes"]}}
	require.Equal(t, `["ann","bob"]`, w.admin.post(at("/workflow/definition/backtest", f.id), toBob).
		Get("instances.0.[before.steps.0.approvers.0.userName,after.steps.0.approvers.0.userName]").Raw)

	gone := formOf(field("vendor", "select", obj{"optionsFrom": obj{"table": "vendors", "value": "iban"}}))
	w.admin.call("POST", "/workflow/definition", definition(gone, w.node("A", "ann"))).refused(400, "invalid_definition", "iban")
}

func TestAUserFieldTakesOnlyThePeopleOfItsScope(t *testing.T) {
	w := newWorld(t)
	buyers := w.role()
	ann, bob := w.user("ann", buyers), w.user("bob")
	f := w.flow(formOf(field("next", "user", obj{"userScope": buyers, "max": 1}), field("for", "user", obj{"default": "$applicant.userId"})),
		obj{"nodeName": "A", "nodeType": 1, "approverType": 3, "approverId": "next"})
	require.Equal(t, []string{"ANN"}, w.user("applicant").column("label", "/workflow/definition/options/%d?field=next", f.id))
	f.submit(obj{"next": list{bob.id}}).refused(400, "invalid_form", "BOB cannot be chosen")
	f.submit(obj{"next": list{ann.id, bob.id}}).refused(400, "invalid_form", "no more than 1")
	r := f.start(obj{"next": list{ann.id}})
	r.is(running, "A:ann")
	require.Equal(t, w.user("applicant").id, r.detail().Get("formContent.for.0").Int())
	require.Equal(t, 409, w.admin.call("POST", at("/system/role/delete", buyers["roleIds"].(list)[0]), nil).status)
}

func TestARelatedRequestIsReadWithTheEyesOfWhoNamedIt(t *testing.T) {
	w := newWorld(t)
	hidesCap := obj{"applicantFieldPermissions": list{obj{"permissionType": 3, "fieldKeys": "cap"}}}
	trips := w.flow(with(formOf(field("budget", "number"), field("cap", "number")), hidesCap),
		w.node("A", "ann", permitting(2, "cap")))
	trip, other := trips.start(obj{"budget": 800}, obj{"title": "Lyon"}), w.simpleFlow().start(nil)
	claims := w.flow(formOf(
		field("trip", "request", obj{"flowCodes": list{trips.stored.Get("flowCode").Str}, "approvedOnly": true}),
		field("spent", "number"), field("over", "number", obj{"formula": "spent - trip.budget"}),
		field("cap", "number", obj{"formula": "trip.cap"}),
	), w.node("B", "bob", permitting(2, "spent")), w.node("C", "ann", permitting(3, "trip")))
	form := obj{"trip": list{trip.id}, "spent": 900}
	claims.submit(form).refused(400, "invalid_form", "has not been approved")
	claims.submit(obj{"trip": list{other.id}}).refused(400, "invalid_form", "of a flow")
	trip.act("ann", "approve", obj{"formContent": obj{"cap": 4321}})
	require.Equal(t, []string{"Lyon"}, w.user("applicant").column("label", "/workflow/definition/options/%d?field=trip", claims.id))
	probe := w.user("bob").post(at("/workflow/definition/evaluate", claims.id), obj{"formContent": form})
	require.Contains(t, probe.Get("problems.0.message").Str, "no request")
	require.NotRegexp(t, `Lyon|"over"`, probe.Raw)
	designer := w.user("designer", w.role("workflow:definition:edit"))
	asApplicant := obj{"formContent": form, "applyUserId": w.user("applicant").id}
	designer.call("POST", at("/workflow/definition/preview", claims.id), asApplicant).refused(400, "invalid_form", "no request")
	const start, onBehalf = "workflow:instance:start", "workflow:instance:onbehalf"
	agent, submit := w.user("agent", w.role(onBehalf)), with(asApplicant, obj{"flowId": claims.id, "title": "T"})
	agent.call("POST", at("/workflow/definition/preview", claims.id), asApplicant).refused(400, "invalid_form", "no request")
	agent.call("POST", "/workflow/instance/start", submit).refused(400, "invalid_form", "no request")

	r := claims.start(form)
	r.act("bob", "approve", obj{"formContent": obj{"spent": 850}})
	require.Equal(t, "50 ", r.value("over")+" "+r.value("cap"))
	linksOf := func(who string, r *request) string {
		return w.user(who).get("/workflow/instance/%d", r.id).Get("related.#.[title,field,canOpen]").Raw
	}
	require.Equal(t, `[["Lyon","trip",false]]`, linksOf("bob", r))
	require.Equal(t, `[["Test request",true]]`, linksOf("applicant", trip))
	require.Equal(t, "[][]", linksOf("ann", r)+linksOf("ann", trip))
	byKey := w.admin.apiKey(start, onBehalf, "workflow:instance:monitor").post("/workflow/instance/start", submit)
	require.EqualValues(t, 100, w.admin.get("/workflow/instance/%d", byKey.Get("instanceId").Int()).Get("formContent.over").Int())

	w.admin.call("POST", at("/workflow/definition/delete", trips.id), nil).refused(409, "definition_in_use")
	elsewhere := worldOn(t, shared)
	foreign := elsewhere.flow(formOf(field("trip", "request")), elsewhere.node("A", "ann"))
	elsewhere.admin.call("POST", "/workflow/instance/start", obj{"flowId": foreign.id, "title": "T", "formContent": obj{"trip": list{trip.id}}}).
		refused(400, "invalid_form", "no request")
}

func TestTheCheckerNamesAFieldThatARelatedFlowLacks(t *testing.T) {
	w := newWorld(t)
	code := w.flow(formOf(field("budget", "number")), w.node("A", "ann")).stored.Get("flowCode").Str
	form := formOf(field("trip", "request", obj{"flowCodes": list{code}}),
		field("left", "number", obj{"formula": "trip.budget - trip.spent"}))
	found := w.admin.post("/workflow/definition/check", definition(form, w.node("A", "ann")))
	messages := texts(found.Get(`findings.#(rule=="missing_reference")#.message`))
	require.Len(t, messages, 1)
	require.Contains(t, messages[0], "trip.spent")
}

func TestADesignersPreviewKeepsAFieldThatALookupShows(t *testing.T) {
	w := newWorld(t)
	w.admin.post("/workflow/datatable", obj{
		"code": "rates", "name": "Rates", "columns": list{field("rate", "number")}, "rows": list{obj{"rate": 3}},
	})
	f := w.flow(formOf(field("rate", "number", obj{"lookup": obj{"table": "rates", "take": "rate"}}),
		field("hours", "number", obj{"showWhen": obj{"field": "rate", "op": 3, "value": "0"}})),
		w.node("A", "ann"), w.node("B", "bob", obj{"conditionField": "hours", "conditionOp": 3, "conditionValue": "5"}))
	way := w.admin.post(at("/workflow/definition/preview", f.id), obj{"formContent": obj{"hours": 8}})
	require.Equal(t, []string{"A", "B"}, texts(way.Get("steps.#.nodeName")))
}
