package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"
)

func (f *flow) report(by *client, fields obj) gjson.Result {
	f.t.Helper()
	body := with(obj{"name": "Tried", "flowCodes": list{f.stored.Get("flowCode").Str}}, fields)
	return by.post("/workflow/control/report", body)
}

// outcomes gives the export's rows as title, outcome, basis and the people.
func (c *client) outcomes(control int64, query string) (all []string) {
	c.t.Helper()
	for _, row := range c.exported(at("/workflow/control/export", control) + query) {
		cells := []string{row["Title"], row["Outcome"], row["Judged"], row["Approvals that count"] + row["Waived by"]}
		all = append(all, strings.ReplaceAll(strings.Join(cells, " | "), "text ", ""))
	}
	return all
}

func (c *client) sheetRows(path, name string) [][]string {
	c.t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(c.call("GET", path, nil).text))
	require.NoError(c.t, err)
	rows, err := book.GetRows(name)
	require.NoError(c.t, err)
	return rows[1:]
}

func TestAControlsReportAndExportTellWhoMetOrWaivedIt(t *testing.T) {
	w := newWorld(t)
	directors := w.role()
	w.user("cfo", directors)
	f := w.flow(formOf(field("amount", "number")), w.node("A", "cfo ann"))
	decided := func(title string, amount int, who, action string) *request {
		r := f.start(obj{"amount": amount}, obj{"title": title})
		r.act(who, action, obj{"opinion": "So be it"})
		return r
	}
	decided("Small", 10, "ann", "approve")
	decided("Early", 5000, "cfo", "approve")
	decided("=Broken", 5000, "ann", "approve")
	decided("Refused", 5000, "ann", "reject")
	rule := obj{"when": overAThousand, "needs": directors}
	const figures = "[instances.#.title,instanceCount,tried,withheld,waiverCount]"
	require.Equal(t, `[["=Broken"],1,3,0,0]`, f.report(w.admin, rule).Get(figures).Raw)

	control := f.control(rule)
	decided("Met", 5000, "cfo", "approve")
	waived := decided("Waived", 5000, "ann", "approve")
	waived.waive(w.admin, control).data()
	decided("Held", 5000, "ann", "approve")
	f.start(obj{"amount": 5000}, obj{"title": "Open"})
	report := w.admin.get("/workflow/control/report/%d", control)
	require.Equal(t, `[["Held","=Broken"],2,6,0,1]`, report.Get(figures).Raw)
	require.Equal(t, fmt.Sprintf(`[%d,"admin","Agreed by the board"]`, waived.id),
		report.Get("waivers.0.[instanceId,operator,opinion]").Raw)
	require.Equal(t, fmt.Sprintf(`[[%d],"control_may_hold"]`, f.id), report.Get("[flows.#.flowId,flows.0.findings.0.rule]").Raw)
	require.Equal(t, "control", f.report(w.admin, obj{"count": 3}).Get("flows.0.findings.0.rule").Str)
	require.Equal(t, "[]", f.report(w.admin, nil).Get("flows").Raw)
	waiver := w.admin.get("/getInfo").Get("user.nickName").Str + " (admin)"
	require.Equal(t, []string{
		"Open | not met yet | today | ",
		"Held | held | as it stood | ",
		"Waived | waived | as it stood | " + waiver,
		"Met | met | as it stood | CFO (cfo)",
		"Refused | ended without approval | today | ",
		"=Broken | approved without it | today | ",
		"Early | met | today | CFO (cfo)",
	}, w.admin.outcomes(control, ""))
	export := at("/workflow/control/export", control)
	require.Equal(t, "text Agreed by the board", w.admin.exported(export, "Accept-Language", "zh")[2]["豁免理由"])
	require.Equal(t, "Agreed by the board", w.admin.sheetRows(export, "Waivers")[0][6])

	require.Empty(t, w.admin.outcomes(control, "?endTime=2020-01-01"))
	require.Empty(t, w.admin.sheetRows(export+"?beginTime=2999-01-01", "Waivers"))
	w.admin.call("GET", export+"?beginTime=soon", nil).refused(400, "invalid_input", "must look like")
	w.admin.call("GET", export+"?beginTime=2026-03-02&endTime=2026-03-01", nil).refused(400, "invalid_input", "later")

	elsewhere := worldOn(t, shared)
	namesake := elsewhere.flow(obj{"flowCode": f.stored.Get("flowCode").Str}, elsewhere.node("A", "ann"))
	require.Equal(t, `[[],0,0,0,0]`, namesake.report(elsewhere.admin, nil).Get(figures).Raw)

	// The report goes by the new wording, and the export by the verdicts that were given.
	w.admin.put("/workflow/control", obj{"controlId": control, "enabled": false, "count": 2})
	require.Equal(t, `["Held","Met","=Broken","Early"]`,
		w.admin.get("/workflow/control/report/%d", control).Get("instances.#.title").Raw)
	other := w.simpleFlow().stored.Get("flowCode").Str
	w.admin.put("/workflow/control", obj{"controlId": control, "flowCodes": list{other}, "when": nil})
	require.Equal(t, []string{
		"Held | held | as it stood; the control has changed since | ",
		"Waived | waived | as it stood; the control has changed since | " + waiver,
		"Met | met | as it stood; the control has changed since | CFO (cfo)",
	}, w.admin.outcomes(control, ""))

	w.admin.post(at("/workflow/control/delete", control), nil)
	w.admin.call("GET", export, nil).refused(404, "control_not_found")
	w.admin.call("GET", at("/workflow/control/report", control), nil).refused(404, "control_not_found")
}

func TestAControlsReportIsNoOracleForWhatIsHidden(t *testing.T) {
	w := newWorld(t)
	readers := w.role("workflow:control:list")
	ann, outsider := w.user("ann", readers), w.user("outsider", readers)
	f := w.flow(formOf(field("amount", "number")), w.node("A", "ann bob", permitting(3, "amount")))
	control := f.control(obj{"when": overAThousand, "needs": obj{"userIds": list{w.user("bob").id}}})
	r := f.start(obj{"amount": 5000})
	r.act("ann", "approve")
	r.waive(w.admin, control).data()

	const figures = "[instanceCount,tried,withheld,waiverCount,waivers.#]"
	for _, limit := range []string{"1000", "9000"} {
		probe := obj{"controlId": control, "count": 2, "when": with(overAThousand, obj{"value": limit})}
		require.Equal(t, "[0,0,1,0,0]", f.report(ann, probe).Get(figures).Raw)
	}
	require.Equal(t, "[1,1,0,0,0]", f.report(ann, obj{"count": 2}).Get(figures).Raw)
	require.Equal(t, "[0,0,1,0,0]", f.report(outsider, obj{"count": 2}).Get(figures).Raw)

	// The verdict that the request keeps still tells of the amount.
	w.admin.put("/workflow/control", obj{"controlId": control, "when": nil})
	export := at("/workflow/control/export", control)
	for _, reader := range []*client{ann, outsider} {
		require.Empty(t, reader.outcomes(control, ""))
		require.Empty(t, reader.sheetRows(export, "Waivers"))
		require.Equal(t, []string{"0", "1"}, reader.sheetRows(export, "Scope")[0][5:7])
	}

	w.admin.put("/workflow/control", obj{"controlId": control, "enabled": false})
	w.admin.post(at("/workflow/definition/delete", f.id), nil)
	report := w.admin.get("/workflow/control/report/%d", control)
	require.Equal(t, "[0,1,0,1,1]", report.Get(figures).Raw)
	require.Equal(t, "[]", report.Get("flows").Raw)
}

func TestRequestsFromBeforeSignaturesAreJudgedFromTheirRecords(t *testing.T) {
	w := newWorld(t)
	directors := w.role()
	w.user("cfo", directors)
	order := w.simpleFlow().start(nil)
	order.act("ann", "approve")
	f := w.flow(formOf(field("amount", "number"), field("order", "request")),
		w.node("A", "cfo ann"), w.node("B", "bob", permitting(2, "amount"), obj{"rejectStrategy": 1}))
	start := func(title string) *request {
		r := f.start(obj{"amount": 5000}, obj{"title": title})
		r.act("cfo", "approve")
		return r
	}
	finish := func(r *request) {
		r.act("ann", "approve")
		r.act("bob", "approve")
		r.is(approved)
	}
	start("Plain").act("bob", "approve")
	start("Raised").act("bob", "approve", obj{"formContent": obj{"amount": 9000}})
	r := start("Returned")
	r.act("bob", "reject", obj{"opinion": "Again"})
	finish(r)
	r = start("Resubmitted")
	r.actOn(w.user("applicant"), "withdraw", nil)
	r.actOn(w.user("applicant"), "resubmit", nil)
	finish(r)
	r = f.start(obj{"amount": 5000, "order": list{order.id}}, obj{"title": "Taken back"})
	task := r.task("cfo")
	r.act("cfo", "approve")
	w.user("cfo").post("/workflow/task/takeback", obj{"taskId": task})
	finish(r)
	start("Running")

	rule := obj{"needs": directors, "covers": list{"amount"}}
	for _, recalled := range []string{"false", "true"} {
		report := f.report(w.admin, rule)
		require.Equal(t, `["Taken back","Resubmitted","Returned","Raised"]`, report.Get("instances.#.title").Raw)
		require.Equal(t, recalled, report.Get("instances.0.recalled").Raw)
		require.Equal(t, `["Taken back"]`,
			f.report(w.admin, obj{"count": 2, "bars": list{"order"}}).Get("instances.#.title").Raw)
		_, err := shared.sql(t).Exec(t.Context(),
			"UPDATE instances SET state = (state::jsonb - 'signatures')::json WHERE tenant = $1", w.tenant)
		require.NoError(t, err)
	}
	outcomes := w.admin.outcomes(f.control(with(rule, obj{"enabled": false})), "")
	const basis = " | met | today, from its history and today's directory | CFO (cfo)"
	require.Equal(t, []string{"Running" + basis, "Plain" + basis}, []string{outcomes[0], outcomes[5]})
}
