// Package sheet reads tables from CSV and xlsx files, and writes xlsx.
package sheet

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// Limits of a table that is read.
const (
	MaxRows    = 50_000
	maxColumns = 256
	// The header is looked for in this many rows that are not empty.
	headerRows = 30
)

// Row is a row that is not empty, with its cells trimmed.
type Row struct {
	// Number counts from 1, as a spreadsheet program shows it.
	Number int
	Cells  []string
}

// Cell returns the text in a column, counted from 0.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Name is a cell's name, such as C7.
func (r Row) Name(column int) string {
	letters, _ := excelize.ColumnNumberToName(column + 1)
	return letters + strconv.Itoa(r.Number)
}

// Table is a header and the rows below it.
type Table struct {
	Header Row
	Rows   []Row
	// Delimiter is that of a CSV file, and 0 for a workbook.
	Delimiter rune
}

// Score says how much a row looks like the wanted header. Zero means that it cannot be.
type Score func(cells []string) int

// Options say how a file is read.
type Options struct {
	// Encoding is that of a CSV file, and utf-8 by default.
	Encoding string
	MaxRows  int
	// TooMany refuses a file, given its first row past MaxRows.
	TooMany func(Row) error
	// MaxUnzipped bounds a workbook's parts and its text, in bytes.
	MaxUnzipped int
	// Unformatted gives a workbook's numbers with all their digits and its dates year first, however
	// they are shown.
	Unformatted bool
}

// Read is Options.Read for a file of at most MaxRows.
func Read(ctx context.Context, data []byte, encoding string, score Score) (*Table, error) {
	tooMany := func(Row) error { return fault.TooLarge.New("file_too_large.rows", MaxRows) }
	return Options{Encoding: encoding, MaxRows: MaxRows, TooMany: tooMany, MaxUnzipped: maxUnzipped}.Read(ctx, data, score)
}

// Read finds the table whose header scores best: under any title, and with whichever delimiter or on
// whichever sheet. It returns nil if there is none.
func (o Options) Read(ctx context.Context, data []byte, score Score) (*Table, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return o.readWorkbook(ctx, data, score)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, unreadable("sheet.old_or_locked")
	}
	return o.readText(data, score)
}

func unreadable(key text.Key, args ...any) *fault.Refusal {
	return fault.Invalid.Named("unreadable_file", key, args...)
}

// source is one reading of a file.
type source struct {
	// read gives at most limit rows, and with an error those before it.
	read      func(limit int) ([]Row, error)
	delimiter rune
}

func (o Options) bestTable(sources []source, score Score) (*Table, error) {
	var best source
	var header, highest int
	var firstErr error
	for _, reading := range sources {
		rows, err := reading.read(headerRows)
		if firstErr == nil {
			firstErr = err
		}
		for i, row := range rows {
			if points := score(row.Cells); points > highest {
				best, header, highest = reading, i, points
			}
		}
	}
	if best.read == nil {
		return nil, firstErr
	}
	rows, err := best.read(header + 1 + o.MaxRows + 1)
	if err != nil {
		return nil, err
	}
	table := &Table{Header: rows[header], Rows: rows[header+1:], Delimiter: best.delimiter}
	if len(table.Rows) > o.MaxRows {
		return nil, o.TooMany(table.Rows[o.MaxRows])
	}
	// Printed reports and joined files repeat their header.
	repeatsHeader := func(row Row) bool { return slices.Equal(row.Cells, table.Header.Cells) }
	table.Rows = slices.DeleteFunc(table.Rows, repeatsHeader)
	return table, nil
}

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "", "\u00a0", " ")

// Trim takes from a cell what cannot be seen in it.
func Trim(cell string) string { return strings.TrimSpace(invisible.Replace(cell)) }

// appendRow adds a row unless it is empty.
func appendRow(rows []Row, number int, cells []string) ([]Row, error) {
	width := 0
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		cells[i] = Trim(cell)
		if cells[i] != "" {
			width = i + 1
		}
	}
	if width > maxColumns {
		return rows, unreadable("sheet.too_many_columns", number, maxColumns)
	}
	if width > 0 {
		rows = append(rows, Row{number, slices.Clone(cells[:width])})
	}
	return rows, nil
}
