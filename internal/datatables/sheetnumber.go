package datatables

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/sheet"
	"github.com/countersign/countersign/internal/text"
)

// decimalMark is what a file's numbers have before their fractions.
type decimalMark int

const (
	unknownMark decimalMark = iota
	decimalPoint
	decimalComma
)

var (
	// Both fit a number without marks, and one such as 5.000 or 1,250.
	withPoint = regexp.MustCompile(`^[+-]?(\d+|[1-9]\d{0,2}([, ]\d{3})+)(\.\d+)?$`)
	withComma = regexp.MustCompile(`^[+-]?(\d+|[1-9]\d{0,2}([. ]\d{3})+)(,\d+)?$`)

	lookalikes = strings.NewReplacer("\u202f", " ", "\u2212", "-")
	toPoint    = strings.NewReplacer(".", "", ",", ".")
)

// bareNumber takes off the currency's sign, which CSV has wherever the spreadsheet showed one.
func bareNumber(cell string) string {
	bare := strings.TrimFunc(cell, func(r rune) bool { return unicode.Is(unicode.Sc, r) || unicode.IsSpace(r) })
	if bare == "" {
		return cell
	}
	return lookalikes.Replace(bare)
}

// markOf finds the decimal mark of a file. Spreadsheets that write a decimal comma put semicolons or tabs
// between the cells, so there the numbers must show it, and agree.
func (c Columns) markOf(file *sheet.Table, places []int) decimalMark {
	if file.Delimiter != ';' && file.Delimiter != '\t' {
		return decimalPoint
	}
	var points, commas bool
	for i, column := range c {
		for row := 0; column.Type == definitions.ItemNumber && row < len(file.Rows); row++ {
			cell := bareNumber(file.Rows[row].Cell(places[i]))
			point, comma := withPoint.MatchString(cell), withComma.MatchString(cell)
			points, commas = points || (point && !comma), commas || (comma && !point)
		}
	}
	switch {
	case points == commas:
		return unknownMark
	case commas:
		return decimalComma
	}
	return decimalPoint
}

// respell writes a number's cell with a decimal point.
func (m decimalMark) respell(cell string) (string, *text.Text) {
	cell = bareNumber(cell)
	switch {
	case m == decimalPoint || !strings.ContainsAny(cell, ".,") || !withComma.MatchString(cell):
		return cell, nil
	case m == decimalComma:
		return toPoint.Replace(cell), nil
	case withPoint.MatchString(cell):
		return "", new(text.Of("datatable.ambiguous_number", text.Quote(cell)))
	}
	return cell, nil
}
