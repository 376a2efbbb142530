package export

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/requests"
	"github.com/countersign/countersign/internal/sheet"
)

// cell gives a stored value the type that a spreadsheet can calculate with, where it has one.
func (w *writer) cell(line *requests.Line, item definitions.FormItem, value any) any {
	switch value := value.(type) {
	case bool:
		return value
	case json.Number:
		return number(value)
	case string:
		switch item.Type {
		case definitions.ItemDate:
			return date(value)
		case definitions.ItemDatetime:
			return w.moment(value)
		default:
			// The others stay text.
		}
	}
	return spell(line, item, value)
}

// number keeps as text what a spreadsheet's 15 digits would round.
func number(value json.Number) any {
	mantissa, _, _ := strings.Cut(strings.ToLower(value.String()), "e")
	digits := strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
	if float, err := value.Float64(); err == nil && len(digits) <= 15 && (float != 0 || digits == "") {
		return float
	}
	return value.String()
}

// Spreadsheets cannot count days before this year.
const firstYear = 1900

func date(value string) any {
	if day, err := time.Parse(time.DateOnly, value); err == nil && day.Year() >= firstYear {
		return sheet.Date(day)
	}
	return value
}

// moment moves a time that has a zone to the reader's. One without stays as it was written.
func (w *writer) moment(value string) any {
	moment, err := time.Parse(time.RFC3339, value)
	if err == nil {
		moment = moment.In(w.Zone)
	} else {
		moment, err = time.Parse("2006-01-02T15:04:05", value)
	}
	if err != nil || moment.Year() < firstYear {
		return value
	}
	return moment
}

// spell writes a value as text: names for ids, labels for options, commas in a list, and a line for each row of a table.
func spell(line *requests.Line, item definitions.FormItem, value any) string {
	list, isList := value.([]any)
	if !isList || item.Type == "" {
		return item.OptionLabel(written(value))
	}
	parts, separator := make([]string, len(list)), ", "
	for i, entry := range list {
		if item.Type == definitions.ItemTable {
			parts[i], separator = spellRow(line, item.Columns, entry), "\n"
		} else {
			parts[i] = line.Name(item.Type, entry)
		}
		if parts[i] == "" {
			parts[i] = item.OptionLabel(written(entry))
		}
	}
	return strings.Join(parts, separator)
}

func spellRow(line *requests.Line, columns []definitions.FormItem, value any) string {
	row, _ := value.(map[string]any)
	var parts []string
	for _, column := range columns {
		if row[column.Field] != nil {
			parts = append(parts, keyOf(column).label+": "+spell(line, column, row[column.Field]))
		}
	}
	return strings.Join(parts, "; ")
}

// written is a string itself, and anything else as JSON.
func written(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return value.String()
	}
	data, _ := document.Encode(value) // It was read from JSON.
	return string(data)
}
