package archive_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/archive"
	"github.com/countersign/countersign/internal/audit"
	"github.com/countersign/countersign/internal/fixture"
	"github.com/countersign/countersign/internal/pdf"
	"github.com/countersign/countersign/internal/pdf/pdftest"
	"github.com/countersign/countersign/internal/requests"
	"github.com/countersign/countersign/internal/text"
)

func render(t testing.TB, r archive.Request) []byte {
	file, err := pdf.Render(t.Context(), archive.Compose(r, text.English, time.UTC))
	require.NoError(t, err)
	return file
}

func textOf(t *testing.T, r archive.Request) string {
	return strings.ReplaceAll(pdftest.Text(pdftest.Pages(t, render(t, r))...), "\n", "|")
}

func requestWith(t testing.TB, items, form string) (r archive.Request) {
	var problems definitions.Problems
	r.FormItems, problems = definitions.ParseItems([]byte(items))
	require.Empty(t, problems)
	r.FormContent, problems = definitions.ParseForm([]byte(form))
	require.Empty(t, problems)
	r.Title, r.Seal = "Test", &audit.Seal{Step: 1}
	return r
}

func TestARequestThatWasTamperedWithGetsAWarningInPlaceOfItsSeal(t *testing.T) {
	f := fixture.New(t)
	f.Start()
	read := func() string {
		r, err := archive.Read(t.Context(), f.Caller, f.Journal.Keys, 1)
		require.NoError(t, err)
		return textOf(t, r)
	}
	require.Contains(t, read(), f.Journal.Keys[0].ID)
	require.NotContains(t, read(), "WARNING")
	_, err := f.Exec(t.Context(), "UPDATE records SET opinion = 'Forged'")
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(read(), "Test|WARNING"), read())
	require.NotContains(t, read(), f.Journal.Keys[0].ID)
}

func TestNumbersKeepEveryDigit(t *testing.T) {
	items := `[{"field": "a", "type": "number"}, {"field": "b", "type": "number", "scale": 2},
		{"field": "c", "type": "number"}, {"field": "d", "type": "input", "showWhen": {"field": "a", "op": 9}}]`
	r := requestWith(t, items, `{"a": 12345678901234567890.0123456789, "b": -100000, "c": 0}`)
	r.HiddenFields = []string{"d"}
	require.Contains(t, textOf(t, r), "Form|a|12,345,678,901,234,567,890.0123456789|b|-100,000.00|c|0|Audit seal|")
}

func TestAFormThatNoFlowDeclaresIsShownByItsKeys(t *testing.T) {
	r := requestWith(t, `[]`, `{"vendor": {"name": "Acme", "codes": [1000, 2]}, "paid": false}`)
	require.Contains(t, textOf(t, r), "Form|paid|No|vendor|codes: 1000, 2, name: Acme|")
}

func TestControlsSayWhoMetOrWaivedThem(t *testing.T) {
	r := requestWith(t, `[]`, `{}`)
	r.Records = []requests.Record{{OperatorID: new(int64(7)), OperatorNickName: "Ann"}}
	r.Controls = []requests.AppliedControl{
		{Name: "Large", MetBy: []int64{7}}, {Name: "Eyes", WaivedBy: &engine.Person{NickName: "Bob"}},
		{Name: "Apart", Count: 2, Missing: 1},
	}
	require.Contains(t, textOf(t, r), "Large|Met by Ann|Eyes|Waived by Bob|Apart|Approvals that count are missing: 1 of 2.")
}

func TestEveryKindOfRecordHasAWord(t *testing.T) {
	t.Parallel()
	f := requestWith(t, `[]`, `{}`)
	for action := range engine.RecordReapprove + 1 {
		f.Records = []requests.Record{{Action: action, NodeName: "Node"}}
		require.Regexp(t, `Node\|System\|[A-Z][a-z ]+\|Audit seal`, textOf(t, f), action)
	}
}

// tableOf is a request whose one table repeats a row to the limit of a form.
func tableOf(t testing.TB, columns int, row string) archive.Request {
	var declared []string
	for i := range columns {
		declared = append(declared, fmt.Sprintf(`{"field": "%c", "type": "number"}`, 'a'+i%26+i/26*0x4e00))
	}
	rows := strings.Repeat(row+",", (definitions.MaxFormBytes-100)/(len(row)+1))
	return requestWith(t, `[{"field": "t", "type": "table", "columns": [`+strings.Join(declared, ",")+`]}]`,
		`{"t": [`+rows+row+`]}`)
}

func TestTheWidestAndLongestTableIsCutAndStillSealed(t *testing.T) {
	t.Parallel()
	got := textOf(t, tableOf(t, 500, `{}`))
	require.Contains(t, got, "This section is too long")
	require.Contains(t, got, "Hash of the last step")
}

func BenchmarkRender(b *testing.B) {
	for name, r := range map[string]archive.Request{
		"small":   requestWith(b, `[]`, `{"what": "不锈钢板", "cost": 12000}`),
		"largest": tableOf(b, 4, `{"a":1,"b":2,"c":3,"d":4}`),
		"widest":  tableOf(b, 500, `{}`),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(float64(len(render(b, r)))/1024, "KiB/file")
			}
		})
	}
}
