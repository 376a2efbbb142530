package sheet

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (o Options) readText(data []byte, score Score) (*Table, error) {
	encodingName := cmp.Or(o.Encoding, "utf-8")
	encoding, err := htmlindex.Get(encodingName)
	if err != nil {
		return nil, fault.Invalid.New("invalid_input.encoding", text.Clip(encodingName, 40)).At("encoding")
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	lines := lineEnds.Replace(string(decoded))
	// Decoders put U+FFFD in place of bytes that they cannot read.
	if bad := strings.IndexAny(lines, "\ufffd\x00"); bad >= 0 || err != nil {
		line := strings.Count(lines[:max(bad, 0)], "\n") + 1
		return nil, fault.Invalid.New("wrong_encoding", line, encodingName).At("encoding")
	}
	// Read with a delimiter that it lacks, a sound file would seem to have stray quotes.
	var sources []source
	for _, delimiter := range ",;\t" {
		if strings.ContainsRune(lines, delimiter) {
			sources = append(sources, delimited(lines, delimiter))
		}
	}
	if sources == nil {
		sources = []source{delimited(lines, ',')}
	}
	return o.bestTable(sources, score)
}

func delimited(lines string, delimiter rune) source {
	return source{delimiter: delimiter, read: func(limit int) (rows []Row, err error) {
		reader := csv.NewReader(strings.NewReader(lines))
		// Lazy quotes would let one unclosed quote swallow the rows below it.
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
		// A line break inside a cell begins no new row.
		breaks := 0
		for len(rows) < limit && err == nil {
			cells, readErr := reader.Read()
			if errors.Is(readErr, io.EOF) {
				break
			} else if stray, ok := errors.AsType[*csv.ParseError](readErr); ok {
				row := Row{Number: stray.StartLine - breaks}
				return rows, unreadable("sheet.stray_quote", row.Number, row.Name(len(cells))).At(row.Name(len(cells)))
			}
			line, _ := reader.FieldPos(0)
			number := line - breaks
			for _, cell := range cells {
				breaks += strings.Count(cell, "\n")
			}
			rows, err = appendRow(rows, number, cells)
		}
		return rows, err
	}}
}
