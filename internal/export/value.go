package export

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/sheet"
)

// cell gives a stored value the type that a spreadsheet can calculate with, where it has one.
func (w *writer) cell(ctx context.Context, item definitions.FormItem, value any) (any, error) {
	switch value := value.(type) {
	case bool:
		return value, nil
	case json.Number:
		return number(value), nil
	case string:
		switch item.Type {
		case definitions.ItemDate:
			return date(value), nil
		case definitions.ItemDatetime:
			return w.moment(value), nil
		}
	}
	return w.spell(ctx, item, value)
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
	if moment = moment.In(w.Zone); err != nil {
		moment, err = time.Parse("2006-01-02T15:04:05", value)
	}
	if err != nil || moment.Year() < firstYear {
		return value
	}
	return moment
}

// spell writes a value as text: names for ids, commas in a list, and a line for each row of a table.
func (w *writer) spell(ctx context.Context, item definitions.FormItem, value any) (_ string, err error) {
	list, isList := value.([]any)
	if !isList || item.Type == "" {
		return text(value), nil
	}
	parts, separator := make([]string, len(list)), ", "
	for i := 0; i < len(list) && err == nil; i++ {
		switch item.Type {
		case definitions.ItemUser, definitions.ItemFile, definitions.ItemImage:
			id, _ := strconv.ParseInt(text(list[i]), 10, 64)
			parts[i], err = w.extract.Name(ctx, item.Type, id)
		case definitions.ItemTable:
			parts[i], err = w.spellRow(ctx, item.Columns, list[i])
			separator = "\n"
		}
		parts[i] = cmp.Or(parts[i], text(list[i]))
	}
	return strings.Join(parts, separator), err
}

func (w *writer) spellRow(ctx context.Context, columns []definitions.FormItem, value any) (string, error) {
	row, _ := value.(map[string]any)
	var parts []string
	for _, column := range columns {
		if row[column.Field] == nil {
			continue
		}
		spelt, err := w.spell(ctx, column, row[column.Field])
		if err != nil {
			return "", err
		}
		parts = append(parts, keyOf(column).label+": "+spelt)
	}
	return strings.Join(parts, "; "), nil
}

// text is a string itself, and anything else as JSON.
func text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	data, _ := definitions.Encode(value) // It was read from JSON.
	return string(data)
}
