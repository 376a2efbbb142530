// Package pdftest reads the text of a file from package pdf back, as a viewer does: from the pages'
// glyphs, through the file's own map to Unicode.
package pdftest

import (
	"bytes"
	"compress/zlib"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Run is text on one line, with where it starts and ends. Y is measured from the foot of the page.
type Run struct {
	Left, Right, Y float64
	Text           string
}

// Page is its runs, in the order of the file.
type Page []Run

var (
	packedStream = regexp.MustCompile(`(?s)/FlateDecode.{0,40}?>>\nstream\n`)
	mapping      = regexp.MustCompile(`<([0-9A-F]{4})><[0-9A-F]{4}><([0-9A-F]{4})>\n`)
	widthList    = regexp.MustCompile(`/W \[.*`)
	width        = regexp.MustCompile(`(\d+)\[(\d+)\]`)
	shown        = regexp.MustCompile(`(?s)BT\n(\S+) (\S+) TD\n/F\d+ (\S+) Tf.*?\[<([0-9A-F]*)>\] TJ`)
)

// Pages reads a file. A glyph that it does not map fails the test.
func Pages(t testing.TB, file []byte) (pages []Page) {
	t.Helper()
	require.True(t, bytes.HasPrefix(file, []byte("%PDF-")), "%.200s", file)
	number := func(digits []byte, base int) int64 {
		n, err := strconv.ParseInt(string(digits), base, 32)
		require.NoError(t, err)
		return n
	}
	length := func(digits []byte) float64 {
		n, err := strconv.ParseFloat(string(digits), 64)
		require.NoError(t, err)
		return n
	}
	chars, widths := map[int64]rune{}, map[int64]float64{}
	for _, found := range mapping.FindAllSubmatch(file, -1) {
		chars[number(found[1], 16)] = rune(number(found[2], 16))
	}
	for _, found := range width.FindAllSubmatch(widthList.Find(file), -1) {
		widths[number(found[1], 10)] = length(found[2]) / 1000
	}
	for _, at := range packedStream.FindAllIndex(file, -1) {
		packed, err := zlib.NewReader(bytes.NewReader(file[at[1]:]))
		require.NoError(t, err)
		content, err := io.ReadAll(packed)
		require.NoError(t, err)
		var page Page
		for _, found := range shown.FindAllSubmatch(content, -1) {
			run, size := Run{Left: length(found[1]), Right: length(found[1]), Y: length(found[2])}, length(found[3])
			for glyphs := found[4]; len(glyphs) > 0; glyphs = glyphs[4:] {
				glyph := number(glyphs[:4], 16)
				require.True(t, chars[glyph] != 0 && glyph != 0, "glyph %d stands for nothing", glyph)
				run.Text, run.Right = run.Text+string(chars[glyph]), run.Right+widths[glyph]*size
			}
			page = append(page, run)
		}
		if page != nil {
			pages = append(pages, page)
		}
	}
	return pages
}

// Text gives each run a line.
func Text(pages ...Page) string {
	var all strings.Builder
	for _, page := range pages {
		for _, run := range page {
			all.WriteString(run.Text + "\n")
		}
	}
	return all.String()
}
