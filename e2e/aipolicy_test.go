package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// addVendors adds a table whose rows say who approves each vendor's invoices.
func (w *aiWorld) addVendors() {
	table := w.admin.post("/workflow/datatable", obj{"code": "vendors", "name": "Vendors", "columns": list{
		formItem("code", "input"), formItem("name", "input"), formItem("buyer", "user"),
	}})
	w.admin.put(at("/workflow/datatable/rows", table.Get("tableId").Int()), obj{"rows": list{
		obj{"code": "V1", "name": "Acme Steel", "buyer": w.user("ann").id},
		obj{"code": "V2", "name": "Acme Paper", "buyer": w.user("bob").id},
	}})
}

// invoiceSketch is a model's flow with every kind of rule. It takes this column of the vendors for its approver.
func invoiceSketch(take string) obj {
	setting := func(field, name string, value any) obj { return obj{"field": field, "setting": name, "value": value} }
	return obj{
		"flowCode": "invoice", "flowName": "Invoice", "numberFormat": "INV-{000}",
		"summaryFields": list{"vendor", "total"}, "resubmitTo": "rejecter",
		"formItems": list{
			formItem("vendor", "select"), formItem("no", "input"), formItem("day", "date"), formItem("order", "request"),
			formItem("terms", "radio", obj{"options": list{obj{"value": "n30", "label": "Net 30"}, "Cash"}}),
			formItem("lines", "table", obj{"columns": list{
				formItem("qty", "number"), formItem("price", "number"), formItem("cost", "number"),
			}}),
			formItem("total", "number"), formItem("spent", "number"), formItem("buyer", "user"), formItem("paid", "input"),
		},
		"rules": obj{
			"formulas": list{
				obj{"field": "lines.cost", "formula": "qty * price"}, obj{"field": "total", "formula": "sum(lines.cost)"},
			},
			"lookups": list{obj{"field": "buyer", "table": "vendors", "take": take,
				"where": list{obj{"column": "code", "op": "eq", "field": "vendor"}}}},
			"optionsFrom":   list{obj{"field": "vendor", "table": "vendors", "valueColumn": "code", "labelColumn": "name"}},
			"runningTotals": list{obj{"field": "spent", "of": "total", "by": list{"vendor"}, "period": "none"}},
			"unique":        list{obj{"field": "no"}},
			"related":       list{obj{"field": "order", "flowCodes": list{"order"}, "approvedOnly": true}},
			"settings": list{
				setting("day", "default", "$today"), setting("lines.qty", "default", 2), setting("no", "pattern", `\d+`),
				setting("spent", "max", "1,000"), setting("total", "scale", "1"),
			},
		},
		"nodes": list{
			obj{"nodeId": -1, "nodeName": "Buyer", "nodeType": "approval", "approverType": "formField",
				"approvers": list{"buyer"}, "correctableFields": list{"no"}},
			obj{"nodeId": -2, "nodeName": "Pay", "nodeType": "work", "approverType": "users",
				"approvers": list{"Cat", "Dan"}, "claim": true, "editableFields": list{"paid"}},
		},
		"nodeLinks": list{obj{"sourceNodeId": -1, "targetNodeId": -2}},
	}
}

func aiGeneratePolicy(t *testing.T, w *aiWorld) {
	w.addVendors()
	w.user("cat")
	w.user("dan")
	order := w.flow(obj{"flowCode": "order", "formItems": list{formItem("budget", "number")}}, w.node("A", "ann")).start(nil)
	w.script("flow-generate", modelSays(invoiceSketch("owner")), modelSays(invoiceSketch("buyer")))
	wish := obj{"description": w.tenant + ": the vendor's buyer approves, and Cat or Dan pays"}
	draft := w.admin.ai("generate", wish).data().Get("definition")
	asked := w.lastAsked("flow-generate")
	require.Contains(t, asked.data("errors.0").String(), `"owner"`)
	require.Equal(t, `["vendors",["code","name","buyer"]]`, asked.data("dataTables.0.[code,fields.#.field]").Raw)
	require.Equal(t, `["order",["budget"]]`, asked.data("otherFlows.0.[code,fields.#.field]").Raw)
	require.NotContains(t, asked.body, "Acme")
	require.Equal(t, `[["vendor","total"],"rejecter",["no"],{"n30":"Net 30"}]`,
		draft.Get("[summaryFields,resubmitTo,nodes.0.correctableFields,formItems.4.optionLabels]").Raw)

	stored := w.admin.post("/workflow/definition", draft.Raw)
	f := &flow{w.world, stored.Get("flowId").Int(), stored}
	w.admin.post(at("/workflow/definition/setCurrent", f.id), nil)
	invoice := func(no string, price float64) obj {
		return obj{"vendor": "V2", "no": no, "lines": list{obj{"price": price}}}
	}
	r := f.start(invoice("1", 300.03))
	require.Equal(t, `["INV-001",600.1,600.1]`, r.detail().Get("[number,formContent.total,formContent.spent]").Raw)
	require.NotEmpty(t, r.detail().Get("formContent.day").String())
	f.submit(invoice("1", 1)).refused(409, "duplicate_value")
	f.submit(invoice("x", 1)).refused(400, "invalid_form", "formContent.no")
	f.submit(invoice("2", 300)).refused(400, "invalid_form", "formContent.spent")
	f.submit(with(invoice("2", 1), obj{"order": list{order.id}})).refused(400, "invalid_form", "formContent.order")
	r.act("bob", "approve")
	r.act("cat", "claim")
	r.is(running, "Pay:cat")
	r.act("cat", "complete", obj{"formContent": obj{"paid": "Today"}})
	r.is(approved)

	// Whoever may not read the table is not told of it, and gets no draft that reads it.
	w.user("outsider", w.role("workflow:definition:ai")).ai("generate", wish).refused(503, "ai_bad_answer", "rules.lookups")
	require.False(t, w.lastAsked("flow-generate").data("dataTables").Exists())
}

func aiFillPolicy(t *testing.T, w *aiWorld) {
	w.addVendors()
	terms := obj{"options": list{obj{"value": "n30", "label": "Net 30"}, obj{"value": "cash", "label": "On delivery"}}}
	vendors := obj{"optionsFrom": obj{"table": "vendors", "value": "code", "label": "name"}}
	required := obj{"required": true}
	f := w.flow(w.named(obj{
		"flowCode": "invoice", "numberFormat": "INV-{0}", "applicantFieldPermissions": list{obj{"permissionType": 3, "fieldKeys": "margin"}},
		"formItems": list{
			formItem("vendor", "select", vendors), formItem("rival", "select", vendors), formItem("terms", "radio", terms),
			formItem("others", "checkbox", terms), formItem("order", "request"),
			formItem("day", "date", required, obj{"default": "$today"}),
			formItem("signer", "user", obj{"userScope": obj{"userIds": list{w.user("ann").id}}}),
			formItem("name", "input", obj{"lookup": obj{
				"table": "vendors", "take": "name", "where": list{obj{"column": "code", "op": 5, "field": "vendor"}},
			}}),
			formItem("net", "number"),
			formItem("tax", "number", obj{"showWhen": obj{"field": "name", "op": 8, "value": "Steel"}}),
			formItem("gross", "number", required, obj{"formula": "net + tax"}),
			formItem("margin", "number", obj{"formula": "net / 2"}),
			formItem("lines", "table", obj{"columns": list{
				formItem("terms", "select", terms), formItem("qty", "number"),
				formItem("twice", "number", obj{"formula": "qty * 2"}),
			}}),
		},
	}), w.node("A", "ann"))
	var values list
	for field, value := range (obj{
		"vendor": "steel", "rival": "Acme", "terms": "net 30", "others": `["On delivery", "n30"]`, "order": "1",
		"signer": `["Bob"]`, "net": "100", "tax": "19", "gross": "1", "lines": `[{"terms": "Net 30", "qty": 2, "twice": 1}]`,
	}) {
		values = append(values, obj{"field": field, "value": value})
	}
	w.script("flow-match", modelSays(obj{"flowCode": "invoice", "title": "Steel"}))
	w.script("form-fill", modelSays(obj{"values": values}))
	data := w.user("applicant").ai("match-fill", obj{"description": w.tenant + ": steel, signed by Bob"}).data()
	require.NotRegexp(t, "gross|margin|twice|ORDER|Acme", w.lastAsked("form-fill").user())
	require.JSONEq(t, `{"vendor": "V1", "terms": "n30", "others": ["cash", "n30"], "net": 100, "tax": 19,
		"lines": [{"terms": "n30", "qty": 2, "twice": 4}]}`, data.Get("formContent").Raw)
	require.Equal(t, []string{"rival", "signer"}, texts(data.Get("problems.#.field")))

	form := data.Get("formContent").Value().(obj)
	r := f.start(with(form, obj{"order": list{f.start(form, obj{"title": "Order"}).id}}))
	r.awaitSummaries(1)
	w.script("instance-summary", modelSays(obj{"summary": "Steel."}))
	w.user("ann").ai(at("instance-summary", r.id), nil).data()
	for _, prompt := range []string{"approval-summary", "instance-summary"} {
		asked := w.lastAsked(prompt)
		value := func(label string) string { return asked.data(fmt.Sprintf("form.#(label==%q).value", label)).Raw }
		require.Regexp(t, `^INV-\d$`, asked.data("number").String())
		require.Equal(t, `"Acme Steel"`, value("VENDOR"))
		require.Equal(t, `["On delivery","Net 30"]`, value("OTHERS"))
		require.Contains(t, value("LINES"), `"Net 30"`)
	}
	require.Contains(t, w.lastAsked("instance-summary").user(), "INV-1 Order (running)")
}
