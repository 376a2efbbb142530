package e2e

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/countersign/countersign/internal/pdf/pdftest"
)

// pdf downloads a request, and returns its text with a bar after each piece.
func (r *request) pdf(reader *client, language string) string {
	r.t.Helper()
	answer := reader.call("GET", at("/workflow/instance/pdf", r.id)+"?timezone=Asia/Shanghai", nil,
		"Accept-Language", language)
	require.Equal(r.t, "application/pdf", answer.header.Get("Content-Type"), answer.text)
	return strings.ReplaceAll(pdftest.Text(pdftest.Pages(r.t, []byte(answer.text))...), "\n", "|")
}

func TestAPDFHoldsTheWholeRequestInTheReadersLanguage(t *testing.T) {
	w := newWorld(t)
	applicant := w.user("applicant", obj{"nickName": "申请人甲"})
	quote := applicant.upload("报价单.txt", "quoted").data().Get("fileId").Int()
	trip := w.flow(obj{"numberFormat": "TRIP-{0}"}, w.node("A", "ann")).start(nil, obj{"title": "Fair"})
	kinds := obj{"options": list{obj{"value": "k1", "label": "Raw materials"}}}
	r := w.flow(obj{"numberFormat": "PO-{000}", "formItems": list{
		formItem("kind", "select", kinds), formItem("owner", "user"), formItem("quote", "file"),
		formItem("trip", "request"), formItem("urgent", "switch"), formItem("note", "input"),
		formItem("lines", "table", obj{"columns": list{
			formItem("what", "input"), formItem("kind", "radio", kinds), formItem("cost", "number"),
		}}),
		formItem("total", "number", obj{"sumOf": "lines.cost", "scale": 2}),
	}}, w.node("Finance", "ann", permitting(2, "owner"))).start(obj{
		"kind": "k1", "owner": list{w.user("cat").id}, "quote": list{quote}, "trip": list{trip.id}, "urgent": true,
		"lines": list{obj{"what": "不锈钢板", "kind": "k1", "cost": 12000}, obj{"what": "Bolts", "cost": 0.5}},
	}, obj{"title": "Steel 钢材"})
	r.act("ann", "delegate", obj{"targetUserId": w.user("bob").id})
	w.user("bob").post("/workflow/task/approve",
		obj{"taskId": r.task("ann"), "opinion": "同意", "formContent": obj{"owner": list{w.user("dan").id}}})
	applicant.post("/workflow/comment/add", obj{"instanceId": r.id, "comment": "First"})
	applicant.post("/workflow/comment/add", obj{"instanceId": r.id, "comment": "Second", "attachment": list{quote}})

	signed := applicant.call("GET", at("/workflow/audit/export", r.id), nil).text
	decided := r.detail().Get("endTime").Time().In(time.FixedZone("", 8*3600)).Format("2006-01-02 15:04")
	english := r.pdf(applicant, "en")
	for _, want := range []string{
		"PO-001 Steel 钢材|Number|PO-001|Status|Approved|", "Applicant|申请人甲 (applicant)|",
		"KIND|Raw materials|OWNER|DAN|QUOTE|报价单.txt [1]|TRIP|TRIP-1 Fair|URGENT|Yes|NOTE|—|",
		"LINES|#|WHAT|KIND|COST|1|不锈钢板|Raw materials|12,000.0|2|Bolts|0.5|TOTAL|12,000.50|",
		fmt.Sprintf("TRIP-1 Fair (#%d)|Running|TRIP|", trip.id),
		"ANN|Delegated → BOB|", decided + "|Finance|BOB (for ANN)|Approved|OWNER: CAT → DAN|“同意”|",
		fmt.Sprintf("1|报价单.txt|6|%x|", sha256.Sum256([]byte("quoted"))),
		"Steps|3|Hash of the last step|" + gjson.Get(signed, "export.steps.2.seal.hash").String() + "|",
	} {
		require.Contains(t, english, want)
	}
	require.Regexp(t, `First\|.*Second\|Attachments: 报价单.txt \[1\]\|`, english)
	require.Contains(t, r.pdf(applicant, "zh-CN"), "单号|PO-001|状态|已通过|")
	require.Contains(t, trip.pdf(applicant, "en"), "PO-001 Steel 钢材")
	applicant.call("GET", at("/workflow/instance/pdf", r.id)+"?timezone=Mars", nil).refused(400, "invalid_input", "Mars")
}

func TestAPDFHoldsNothingThatIsHiddenFromItsReader(t *testing.T) {
	w := newWorld(t)
	applicant := w.user("applicant")
	slip := applicant.upload("SECRET-slip.txt", "pay").data().Get("fileId").Int()
	other := w.simpleFlow().start(nil, obj{"title": "SECRET request"})
	secret := func(field, kind string, more ...obj) obj {
		return formItem(field, kind, with(obj{"label": "SECRET " + field}, more...))
	}
	r := w.flow(obj{"formItems": list{
		formItem("open", "input"), secret("pay", "input"), secret("who", "user"), secret("slip", "file"),
		secret("other", "request"), secret("rows", "table", obj{"columns": list{formItem("cell", "input")}}),
	}}, w.node("A", "ann", permitting(2, "pay")), w.node("B", "bob", permitting(1, "open"))).start(obj{
		"open": "For all", "pay": "SECRET before", "who": list{w.user("cat", obj{"nickName": "SECRET person"}).id},
		"slip": list{slip}, "other": list{other.id}, "rows": list{obj{"cell": "SECRET cell"}},
	})
	r.act("ann", "approve", obj{"formContent": obj{"pay": "SECRET after"}})

	whole, narrow := r.pdf(applicant, "en"), r.pdf(w.user("bob"), "en")
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte("pay")))
	for _, part := range []string{"-slip", " request", " before", " after", " person", " cell"} {
		require.Contains(t, whole, "SECRET"+part)
	}
	require.Contains(t, whole, hash)
	require.NotContains(t, narrow, "SECRET")
	require.NotContains(t, narrow, hash)
	require.Contains(t, narrow, "OPEN|For all|")
	require.Contains(t, narrow, "Hash of the last step")
}
