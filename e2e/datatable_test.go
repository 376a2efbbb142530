package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

// matrix sends Lab orders up to 5,000 to ann and up to 50,000 to bob, and others up to a million to cat.
type matrix struct {
	*flow
	tableID int64
	rows    string
}

var matrixColumns = list{
	obj{"field": "centre", "label": "Cost centre", "type": "input"}, obj{"field": "upTo", "label": "Up to", "type": "number"},
	obj{"field": "who", "label": "Approver", "type": "user"},
}

func matrixForm(table string) obj {
	where := list{obj{"column": "centre", "op": 5, "field": "centre"}, obj{"column": "upTo", "op": 4, "field": "amount"}}
	return obj{"formItems": list{
		obj{"field": "centre", "label": "Centre", "type": "input", "required": true},
		obj{"field": "amount", "label": "Amount", "type": "number", "required": true},
		obj{"field": "note", "type": "input"},
		obj{"field": "who", "label": "Owner", "type": "user", "lookup": obj{"table": table, "where": where, "take": "who"}},
	}}
}

var fromMatrix = obj{"approverType": 3, "approverId": "who"}

func newMatrix(w *world, more ...obj) matrix {
	id := w.admin.post("/workflow/datatable", obj{
		"code": "authority", "name": "Authority", "columns": matrixColumns,
		"editors": obj{"userIds": list{w.user("finance").id}},
		"rows": list{
			obj{"centre": "Lab", "upTo": 5000, "who": list{w.user("ann").id}},
			obj{"centre": "Lab", "upTo": "50,000", "who": list{w.user("bob").id}},
			obj{"upTo": 1_000_000, "who": list{w.user("cat").id}},
		},
	}).Get("tableId").Int()
	f := w.flow(matrixForm("authority"), w.node("A", "", append([]obj{fromMatrix}, more...)...))
	return matrix{f, id, at("/workflow/datatable/rows", id)}
}

func order(centre string, amount any) obj { return obj{"centre": centre, "amount": amount} }

func (w *world) onlyRow(who string) list { return list{obj{"who": list{w.user(who).id}}} }

func TestAMatrixIsOneNodeAndOneTable(t *testing.T) {
	w := newWorld(t)
	m := newMatrix(w, obj{"emptyApproverStrategy": 1, "defaultApproverId": w.user("junior").id})
	m.start(with(order("lab", 5000), obj{"who": list{w.user("junior").id}})).is(running, "A:ann")
	m.start(order("Sales", 1)).is(running, "A:cat")
	m.start(order("Lab", 2_000_000)).is(running)
	r := m.start(order("Lab", "5,000.01"))
	r.is(running, "A:bob")
	require.Equal(t, "Owner was taken from row 2 of table “authority”, revision 1, for Centre “Lab”, Amount “5000.01”.",
		w.admin.get("/workflow/instance/trace/%d", r.id).Get("steps.0.explanations.0.message").Str)

	report := w.admin.post("/workflow/definition/check", definition(matrixForm("authority"), w.node("A", "", fromMatrix)))
	require.Equal(t, `{"amount":1000001,"centre":"other"}`, report.Get(`findings.#(rule=="lookup_gap").example`).Raw)
	require.False(t, report.Get(`findings.#(rule=="no_human")`).Exists())
	w.admin.call("POST", "/workflow/definition", definition(matrixForm("other"), w.node("A", "", fromMatrix))).
		refused(400, "invalid_definition", "No data table has the code")
}

func TestNewRowsReachOnlyNewRequestsAndChangedInputs(t *testing.T) {
	w := newWorld(t)
	m := newMatrix(w, permitting(2, "note,amount"))
	kept, raised := m.start(order("Lab", 10)), m.start(order("Lab", 10))
	saved := w.user("finance").put(m.rows, obj{"rows": w.onlyRow("dan"), "baseRevision": 1})
	require.Equal(t, `[2,1,3,"finance"]`, saved.Get("[revision,added,removed,actor.userName]").Raw)
	w.admin.call("PUT", m.rows, obj{"rows": list{}, "baseRevision": 1}).refused(409, "stale_revision", "FINANCE")
	w.admin.put(m.rows, obj{"rows": w.onlyRow("eve"), "effectiveTime": "2099-01-01T00:00:00Z"})
	m.start(order("Lab", 10)).is(running, "A:dan")

	kept.act("ann", "approve", obj{"formContent": obj{"note": "fine", "amount": 10}})
	raised.act("ann", "approve", obj{"formContent": obj{"amount": 11}})
	require.Equal(t, w.user("ann").id, kept.detail().Get("formContent.who.0").Int())
	require.Equal(t, w.user("dan").id, raised.detail().Get("formContent.who.0").Int())

	w.admin.put(m.rows, obj{"rows": w.onlyRow("fay"), "effectiveTime": time.Now().Add(time.Second)})
	eventually(t, w.user("fay").id, func() int64 { return w.admin.get("%s", m.rows).Get("result.0.who.0").Int() })
	require.Equal(t, "50000", w.admin.get("%s?revision=1", m.rows).Get("result.1.upTo").Raw)
	require.Equal(t, []string{"4", "3", "2", "1"}, w.admin.column("revision", "/workflow/datatable/revisions/%d", m.tableID))
	require.Len(t, w.admin.column("action", "/system/audit/list?kind=data_table"), 4)
}

func TestADryRunShowsGapsShadowsAndWhoWouldHaveBeenAsked(t *testing.T) {
	w := newWorld(t)
	m := newMatrix(w)
	moved := m.start(order("Lab", 10))
	m.start(order("Lab", 6000))
	rows := obj{"rows": list{
		obj{"centre": "Lab", "upTo": 50000, "who": list{w.user("bob").id}},
		obj{"centre": "Lab", "upTo": 5000, "who": list{w.user("ann").id}},
	}}
	tried := w.admin.put(m.rows+"?dryRun=true", rows)
	require.Equal(t, fmt.Sprintf(`[0,1,["lookup_gap","shadowed_row"],2,[%d],"bob"]`, moved.id), tried.Get(
		"[added,removed,findings.#.rule,tried,changed.#.instanceId,changed.0.after.steps.0.approvers.0.userName]").Raw)
	require.Equal(t, "[]", w.user("finance").put(m.rows+"?dryRun=true", rows).Get("changed").Raw)
	require.Equal(t, "[1,3]", w.admin.get("/workflow/datatable/%d", m.tableID).Get("[revision,rowCount]").Raw)
}

func TestATableThatNamesALeaverIsToldOf(t *testing.T) {
	w := newWorld(t)
	m := newMatrix(w)
	w.admin.put(m.rows, obj{"rows": list{obj{"upTo": w.user("ann").id, "who": list{w.user("cat").id, w.user("bob").id}}}})
	for _, who := range []string{"dan", "eve"} {
		w.admin.put(m.rows, obj{"rows": w.onlyRow(who), "effectiveTime": "2099-01-01T00:00:00Z"})
	}
	for who, want := range map[string]int64{"ann": 0, "bob": 1, "dan": 0, "eve": 1, "finance": 1} {
		require.Equal(t, want, w.admin.get("/workflow/handover/%d", w.user(who).id).Get("dataTables.#").Int(), who)
	}
	lab, owners := w.newDept("Lab"), w.newRole("Owners")
	w.admin.post("/workflow/datatable", obj{
		"code": "sites", "name": "Sites", "editors": obj{"roleIds": list{owners}},
		"columns": list{field("site", "dept")}, "rows": list{obj{"site": list{lab}}},
	})
	require.Equal(t, []string{`dataTables 1 ["Authority"]`}, groupsOf(w.admin.impact("disable", "user", w.user("bob").id)))
	require.Equal(t, []string{`dataTables 1 ["Sites"]`}, groupsOf(w.admin.impact("delete", "dept", lab)))
	require.Equal(t, []string{`dataTables 1 ["Sites"]`}, groupsOf(w.admin.impact("delete", "role", owners)))
}

func TestWhatAFlowReadsStays(t *testing.T) {
	w := newWorld(t)
	m := newMatrix(w)
	change := func(fields obj) reply {
		return w.admin.call("PUT", "/workflow/datatable", with(fields, obj{"tableId": m.tableID}))
	}
	w.admin.call("POST", at("/workflow/datatable/delete", m.tableID), nil).refused(409, "data_table_in_use")
	change(obj{"code": "other"}).refused(409, "data_table_in_use")
	change(obj{"columns": matrixColumns[1:]}).refused(409, "data_table_in_use", "centre")
	change(obj{"columns": list{obj{"field": "upTo", "type": "date"}}}).refused(400, "invalid_input", "type")

	wider := append(list{obj{"field": "site", "type": "input"}}, matrixColumns...)
	changed := change(obj{"columns": wider, "editors": obj{"roleIds": list{}}}).data()
	require.Equal(t, `["site",{}]`, changed.Get("[columns.0.label,editors]").Raw)
	m.start(order("Lab", 6000)).is(running, "A:bob")
	require.Equal(t, 404, w.user("finance").call("GET", m.rows, nil).status)
}

func TestBadRowsNameTheirPlaceAndSaveNothing(t *testing.T) {
	w := newWorld(t)
	m, foreigner := newMatrix(w), worldOn(t, shared).user("ann")
	put := func(body any) reply { return w.admin.call("PUT", m.rows, body) }
	put(obj{"rows": list{obj{}, obj{"upTo": "9,5"}}}).refused(400, "invalid_rows", "Row 2", "Up to")
	put(obj{"rows": list{obj{"who": foreigner.id}}}).refused(400, "invalid_rows", "no person")
	put(obj{"rows": list{obj{"Centre": "Lab"}}}).refused(400, "invalid_rows", "no column")
	put(obj{}).refused(400, "invalid_input", "rows")
	put(`{"rows": [{"centre": "Lab"}, {"cen`).refused(400, "invalid_json", "after 1 rows")
	many := func(count int) string {
		return `{"rows": [` + strings.Repeat(`{"centre": "Laboratory"},`, count-1) + `{"upTo": 1}]}`
	}
	put(many(200_001)).refused(413, "too_many_rows", "200000")
	require.Equal(t, int64(1), w.admin.get("/workflow/datatable/%d", m.tableID).Get("revision").Int())
	require.Equal(t, int64(200_000), put(many(200_000)).data().Get("rowCount").Int())
}

func TestASpreadsheetIsReadByItsValuesAndComesBackTheSame(t *testing.T) {
	w := newWorld(t)
	w.user("ann", obj{"email": "ann@example.com"})
	w.user("li1", obj{"nickName": "Li Wei"})
	w.user("li2", obj{"nickName": "Li Wei"})
	id := w.admin.post("/workflow/datatable", obj{
		"code": "t", "name": "T", "columns": append(list{obj{"field": "from", "label": "From", "type": "date"}}, matrixColumns...),
	}).Get("tableId").Int()
	send := func(data string) reply { return w.admin.call("POST", at("/workflow/datatable/import", id), data) }
	send("From;Cost centre;Up to;Approver\n;Lab;1;ann\n;Lab;2;nobody\n").refused(400, "invalid_rows", "Row 3", "nobody")
	send("From,centre,upTo,who\n,Lab,1,Li Wei\n").refused(400, "invalid_rows", "li1", "li2")
	send("From,Cost centre,Approver\n,Lab,ann\n").refused(400, "invalid_rows", "Up to")

	book := excelize.NewFile()
	require.NoError(t, book.SetSheetRow("Sheet1", "A1", &list{"Limits for 2027"}))
	require.NoError(t, book.SetSheetRow("Sheet1", "A3", &list{"approver", "Up to", "Cost centre", "From", "Remark"}))
	require.NoError(t, book.SetSheetRow("Sheet1", "A4", &list{"ANN@example.com、li2", 5000.5, "=1+1", 46453, "x"}))
	for cell, format := range map[string]string{"B4": `"¥"#,##0`, "D4": "dd/mm/yyyy"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		require.NoError(t, err)
		require.NoError(t, book.SetCellStyle("Sheet1", cell, cell, style))
	}
	var file bytes.Buffer
	require.NoError(t, book.Write(&file))
	send(file.String()).data()
	require.JSONEq(t, fmt.Sprintf(`[{"from": "2027-03-07", "centre": "=1+1", "upTo": 5000.5, "who": [%d, %d]}]`,
		w.user("ann").id, w.user("li2").id), w.admin.get("/workflow/datatable/rows/%d", id).Get("result").Raw)

	exported := w.admin.call("GET", at("/workflow/datatable/export", id), nil)
	require.Equal(t, "[1,0,0]", send(exported.text).data().Get("[rowCount,added,removed]").Raw)
}

func TestALookupReadsTheApplicantsDepartmentAndTheDay(t *testing.T) {
	w := newWorld(t)
	plant := w.admin.post("/system/dept", obj{"deptName": "Plant"}).Get("deptId").Int()
	line := w.admin.post("/system/dept", obj{"deptName": "Line 1", "parentId": plant}).Get("deptId").Int()
	w.user("applicant", obj{"deptId": line})
	w.admin.post("/workflow/datatable", obj{"code": "rates", "name": "Rates",
		"columns": list{
			obj{"field": "dept", "type": "dept"}, obj{"field": "until", "type": "date"}, obj{"field": "rate", "type": "number"},
		},
		"rows": list{obj{"until": "2020-01-01", "rate": 1}, obj{"dept": plant, "rate": "80.125"}, obj{"rate": 3}},
	})
	where := list{obj{"column": "dept", "op": 10, "field": "$applicant.deptId"}, obj{"column": "until", "op": 4, "field": "$today"}}
	f := w.flow(obj{"timezone": "Asia/Shanghai", "formItems": list{
		obj{"field": "pay", "type": "number", "formula": "rate * 2", "required": true},
		obj{"field": "rate", "type": "number", "scale": 2, "lookup": obj{"table": "rates", "where": where, "take": "rate"}},
	}}, w.node("A", "ann"))
	require.Equal(t, "160.26", f.start(obj{}).detail().Get("formContent.pay").Raw)
	for who, pay := range map[string]string{"applicant": "160.26", "ann": "6"} {
		require.Equal(t, pay, w.user(who).post(at("/workflow/definition/evaluate", f.id), obj{}).Get("formContent.pay").Raw)
	}
	report := w.admin.post("/workflow/definition/check", w.admin.get("/workflow/definition/%d", f.id).Raw)
	require.Equal(t, "[]", report.Get("findings").Raw)
}

func TestARequiredColumnCannotBeLeftBlank(t *testing.T) {
	w := newWorld(t)
	id := w.admin.post("/workflow/datatable", obj{"code": "t", "name": "T", "columns": list{
		obj{"field": "centre", "type": "input"}, obj{"field": "upTo", "label": "Up to", "type": "number", "required": true},
	}}).Get("tableId").Int()
	put := func(rows ...any) reply {
		return w.admin.call("PUT", at("/workflow/datatable/rows", id), obj{"rows": rows})
	}
	put(obj{"upTo": 1}, obj{"centre": "Lab"}).refused(400, "invalid_rows", "Row 2", "Up to", "blank")
	w.admin.call("POST", at("/workflow/datatable/import", id), "centre,Up to\nLab,1\nSales,\n").
		refused(400, "invalid_rows", "Row 3", "Up to", "blank")
	require.Equal(t, int64(1), put(obj{"upTo": 1}, obj{}).data().Get("rowCount").Int())
}
