package template

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/text"
)

// Names are those of the people, the files and the related requests that a form holds, by their ids as text.
type Names struct{ Users, Files, Requests map[string]string }

// Prose renders text for people, in every language: names for ids, and dates and lists as they are read.
// A value that no item declares is spelt as Text spells it.
func Prose(source string, vars Vars, names Names) (prose text.Text, err error) {
	prose = text.Each(func(l text.Language) (written string) {
		if err == nil {
			written, err = wordingOf(l).write(source, vars, names)
		}
		return written
	})
	return prose, err
}

// Spell writes one value as Prose does.
func Spell(l text.Language, item definitions.FormItem, value any, names Names) string {
	if value == nil {
		return ""
	}
	return wordingOf(l).spell(item, value, names)
}

// wording is how one language writes values.
type wording struct{ yes, no, until, comma, colon, betweenRows string }

func wordingOf(l text.Language) wording {
	return wording{
		yes: l.Say("value.yes"), no: l.Say("value.no"), until: l.Say("value.until"),
		comma: l.Say("list.comma"), colon: l.Say("list.colon"), betweenRows: l.Say("list.semicolon"),
	}
}

func (w wording) write(source string, vars Vars, names Names) (string, error) {
	return fill(source, func(p part, _ string) (string, error) {
		item := declared(vars.Items, p.path)
		if item == nil {
			return vars.textOf(p)
		}
		value, err := vars.lookUp(p)
		return w.spell(*item, value, names), err
	})
}

func (w wording) spell(item definitions.FormItem, value any, names Names) string {
	switch value := value.(type) {
	case nil:
		return ""
	case bool:
		if value {
			return w.yes
		}
		return w.no
	case []any:
		return w.list(item, value, names)
	case map[string]any:
		return w.row(item.Columns, value, names)
	}
	spelt := fmt.Sprint(value)
	switch item.Type {
	case definitions.ItemUser:
		return cmp.Or(names.Users[spelt], "#"+spelt)
	case definitions.ItemFile, definitions.ItemImage:
		return cmp.Or(names.Files[spelt], "#"+spelt)
	case definitions.ItemRequest:
		return cmp.Or(names.Requests[spelt], "#"+spelt)
	case definitions.ItemDatetime:
		return moment(spelt)
	default:
		// The others are read as they are stored, unless they are options with a label.
		return item.OptionLabel(spelt)
	}
}

func (w wording) list(item definitions.FormItem, values []any, names Names) string {
	entries := make([]string, len(values))
	for i, value := range values {
		entries[i] = w.spell(item, value, names)
	}
	switch item.Type {
	case definitions.ItemDaterange:
		return strings.Join(entries, w.until)
	case definitions.ItemTable:
		return strings.Join(entries, w.betweenRows)
	default:
		// The other lists need no mark of their own.
		return strings.Join(entries, w.comma)
	}
}

func (w wording) row(columns []definitions.FormItem, row definitions.Form, names Names) string {
	// A table without columns takes any cells.
	if len(columns) == 0 {
		for _, field := range row.Fields() {
			columns = append(columns, definitions.FormItem{Field: field})
		}
	}
	var cells []string
	for _, column := range columns {
		if spelt := w.spell(column, row[column.Field], names); spelt != "" {
			cells = append(cells, column.Name()+w.colon+spelt)
		}
	}
	return strings.Join(cells, w.comma)
}

// moment keeps the zone that a time was written in, as the reader's is not known.
func moment(stored string) string {
	zone := " UTC-07:00"
	at, err := time.Parse(time.RFC3339, stored)
	if err != nil {
		zone = ""
		at, err = time.Parse("2006-01-02T15:04:05", stored)
	}
	switch {
	case err != nil:
		return stored
	case at.Second() != 0:
		return at.Format(time.DateTime + zone)
	}
	return at.Format("2006-01-02 15:04" + zone)
}
