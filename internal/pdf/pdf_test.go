package pdf_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/internal/pdf"
	"github.com/countersign/countersign/internal/pdf/pdftest"
	"github.com/countersign/countersign/internal/text"
)

// render also demands that all text lies within the margins, and that none lies over other text.
func render(t *testing.T, sections ...pdf.Section) []pdftest.Page {
	t.Parallel()
	file, err := pdf.Render(t.Context(), pdf.Document{Title: "T", Footer: "F", Language: text.English, Sections: sections})
	require.NoError(t, err)
	require.Contains(t, string(file), "/FontFile2")
	pages := pdftest.Pages(t, file)
	for _, page := range pages {
		for i, a := range page {
			inside := a.Left >= 47.9 && a.Right > a.Left && a.Right <= 547.1 && a.Y >= 40 && a.Y <= 794
			require.True(t, inside, "%+v is outside the margins", a)
			over := func(b pdftest.Run) bool { return max(a.Y-b.Y, b.Y-a.Y) < 9 && a.Left < b.Right && b.Left < a.Right }
			require.False(t, slices.ContainsFunc(page[:i], over), "%+v lies over other text", a)
		}
	}
	return pages
}

func sectionOf(blocks ...pdf.Block) pdf.Section { return pdf.Section{Blocks: blocks} }

// body is the pages' text without the title and the footers.
func body(pages []pdftest.Page) (all string) {
	for _, page := range pages {
		all += pdftest.Text(page[:len(page)-2])
	}
	return strings.TrimPrefix(all, "T\n")
}

func TestBothScriptsReadBackAsTheyWereWritten(t *testing.T) {
	const written = `采购申请：發票 € 1,200 (Łódź, Müller, Жуков, 한국, かな) \) Tj <b> %s`
	require.Equal(t, written+"\n", body(render(t, sectionOf(pdf.Paragraph(written)))))
}

func TestWhatTheFontLacksIsSpeltOut(t *testing.T) {
	lines := strings.Split(body(render(t, sectionOf(pdf.Paragraph("𠮷 م 👍\u202e 20℃ e\u0301\r\na\tb")))), "\n")
	require.Equal(t, []string{"[U+20BB7] [U+0645] [U+1F44D][U+202E] 20°C é", "a b"}, lines[:2])
	require.Contains(t, lines[2], "Unicode")
}

func TestLongTextWrapsOverPagesAndLosesNothing(t *testing.T) {
	long := strings.Repeat("countersigned ", 500) + strings.Repeat("同意，请办理。", 500) + strings.Repeat("x", 900)
	pages := render(t, sectionOf(pdf.Facts{{Label: "Why", Value: long}}))
	require.Greater(t, len(pages), 2)
	require.Contains(t, pdftest.Text(pages[1]), fmt.Sprint("Page 2 of ", len(pages)))
	got := body(pages)
	require.Equal(t, "Why"+strings.ReplaceAll(long, " ", ""), strings.Join(strings.Fields(got), ""))
	require.Equal(t, 500, strings.Count(got, "countersigned"), "no word is broken")
	require.NotRegexp(t, "\n[，。]", got)
}

func TestAWideAndLongTableKeepsEveryCellUnderItsHeader(t *testing.T) {
	table := pdf.Table{Columns: []pdf.Column{{Title: "No."}}}
	for column := range 25 {
		table.Columns = append(table.Columns, pdf.Column{Title: fmt.Sprint("c", column), Unbroken: true})
	}
	for row := range 90 {
		cells := []string{fmt.Sprint("r", row)}
		for column := range 25 {
			cells = append(cells, fmt.Sprintf("cell-r%d-c%d", row, column))
		}
		table.Rows = append(table.Rows, cells)
	}
	found := map[string]int{}
	for _, page := range render(t, sectionOf(table)) {
		headers, rows := map[float64]string{}, map[float64]string{}
		for _, run := range page {
			switch {
			case strings.HasPrefix(run.Text, "cell"):
				require.Equal(t, "cell-"+rows[run.Y]+"-"+headers[run.Left], run.Text)
				found[run.Text]++
			case run.Text[0] == 'r':
				rows[run.Y] = run.Text
			case run.Text[0] == 'c':
				headers[run.Left] = run.Text
			}
		}
	}
	require.Len(t, found, 25*90)
}

func TestAHeaderOrACellMayBeTallerThanAPage(t *testing.T) {
	tall := func(line string) string { return strings.Repeat(line+"\n", 150) }
	got := body(render(t, sectionOf(pdf.Table{
		Columns: []pdf.Column{{Title: tall("head")}, {Title: "B", AlignRight: true}},
		Rows:    [][]string{{"a", tall("cell")}, {"", ""}, {"last", ""}},
	})))
	require.Equal(t, []int{150, 150}, []int{strings.Count(got, "head"), strings.Count(got, "cell")})
	require.True(t, strings.HasSuffix(got, "last\n"))
}

func TestASectionThatIsTooLongIsCutOpenlyAndTheNextIsWhole(t *testing.T) {
	endless := pdf.Paragraph(strings.Repeat("x"+strings.Repeat("\n", 20), 10_000))
	pages := render(t, sectionOf(endless, pdf.Paragraph("never reached")), sectionOf(pdf.Paragraph("the seal")))
	require.Len(t, pages, pdf.MaxSectionPages+1)
	require.Contains(t, pdftest.Text(pages[0]), "Incomplete")
	require.Regexp(t, `(?s)^This section is too long.*\nthe seal\n`, pdftest.Text(pages[pdf.MaxSectionPages]))
	require.NotContains(t, body(pages), "never reached")
}

func TestADownloadThatWasGivenUpIsNotDrawn(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	giveUp()
	_, err := pdf.Render(ctx, pdf.Document{Title: "T", Language: text.English})
	require.ErrorIs(t, err, context.Canceled)
}
