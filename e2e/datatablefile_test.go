package e2e

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func TestAFilesNumbersAreNeverMisread(t *testing.T) {
	w := newWorld(t)
	id := w.admin.post("/workflow/datatable", obj{"code": "t", "name": "T", "columns": matrixColumns[:2]}).Get("tableId").Int()
	send := func(data string) reply { return w.admin.call("POST", at("/workflow/datatable/import", id), data) }
	for file, want := range map[string]string{
		"centre;upTo\nA;5.000\nB;12,5 €\n":          "[5000,12.5]",
		"centre\tupTo\nA\t1,250\nB\t$0.125\n":       "[1250,0.125]",
		"centre,upTo\nA,5.000\nB,\"¥1,250\"\n":      "[5,1250]",
		"centre,upTo\nA,1\nB,2\nTotal,70\nOther,73": "[1,2,70,73]",
	} {
		send(file).data()
		require.Equal(t, want, w.admin.get("/workflow/datatable/rows/%d", id).Get("result.#.upTo").Raw, file)
	}
	for file, place := range map[string]string{
		"centre;upTo\nA;7\nB;5.000\n":        "B3",
		"centre;upTo\nA;1.5\nB;2,5\n":        "B3",
		"centre,upTo\nA,1,250\n":             "C2",
		"centre,upTo\nA,$\n":                 "B2",
		"centre,upTo\nA,1\nB,2.5\n合计,3.50\n": "A4",
	} {
		refused := send(file)
		refused.refused(400, "invalid_rows")
		require.Contains(t, refused.text, `"path":"`+place+`"`, file)
	}
	require.Contains(t, send("centre,upTo\n").text, "would empty the table")
	warnings := send("centre,upTo,Remark\nA,1,x\nSource: the budget\n").data().Get("warnings").Raw
	require.Regexp(t, "Remark.*Row 3.*Source", warnings)
}

func TestALongFilesFaultIsNamedAndTextIsExportedAsText(t *testing.T) {
	w := newWorld(t)
	m := newMatrix(w)
	send := func(rows string) reply {
		return w.admin.call("POST", at("/workflow/datatable/import", m.tableID), "centre,upTo,who\n"+rows)
	}
	const row = "Lab,1,ann\n"
	send(strings.Repeat(row, 810)+"Lab,1,nobody\n"+row).refused(400, "invalid_rows", "Row 812", "Approver", "nobody")
	send(strings.Repeat(row, 200_001)).refused(413, "too_many_rows", "200000", "row 200002")
	require.Equal(t, int64(1), w.admin.get("/workflow/datatable/%d", m.tableID).Get("revision").Int())

	send("=1+1,,\n007,,\n").data()
	exported := w.admin.call("GET", at("/workflow/datatable/export", m.tableID), nil).text
	book, err := excelize.OpenReader(bytes.NewReader([]byte(exported)))
	require.NoError(t, err)
	for cell, want := range map[string]string{"A2": "=1+1", "A3": "007"} {
		value, _ := book.GetCellValue("Rows", cell)
		kind, _ := book.GetCellType("Rows", cell)
		require.Equal(t, []any{want, excelize.CellTypeInlineString}, []any{value, kind})
	}
}
