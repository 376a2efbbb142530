package definitions

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/text"
)

func problemf(key text.Key, args ...any) *Text { return new(text.Of(key, args...)) }

// convert gives the stored spelling of a value that is not blank, or says what is wrong with it.
func (item *FormItem) convert(value any) (any, *Text) {
	kind, known := fieldTypes[cmp.Or(item.Type, ItemInput)]
	if !known {
		return nil, problemf("value.unknown_type", quoted(string(item.Type)))
	}
	return kind.convert(item, value)
}

// Convert gives the stored spelling of one value, or nil for a blank one, or says what is wrong with it.
func (item *FormItem) Convert(value any) (any, *Text) {
	if isBlank(value) {
		return nil, nil
	}
	return item.convert(value)
}

// fromText is the conversion of a type whose values are written as text.
func fromText(read func(*FormItem, string) (string, *Text)) func(*FormItem, any) (any, *Text) {
	return func(item *FormItem, value any) (any, *Text) {
		written, ok := scalarOf(value)
		if !ok {
			return nil, problemf("value.not_text")
		}
		return read(item, written)
	}
}

func anyText(_ *FormItem, written string) (string, *Text) { return written, nil }

func momentOf(_ *FormItem, written string) (string, *Text) {
	if parsed, ok := parseMoment(written); ok {
		return parsed.String(), nil
	}
	return "", new(dateProblem(written, "2026-03-07 09:30"))
}

func scalarOf(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case json.Number:
		return string(value), true
	}
	return "", false
}

// listOf also reads an array inside a string, as forms whose values are all strings send it.
func listOf(value any) (list []any, ok bool) {
	if written, isText := value.(string); isText {
		// Most texts are no JSON array or null, and wording why not costs more than all the rest of a condition.
		start := strings.TrimSpace(written)
		mayBe := strings.HasPrefix(start, "[") || strings.HasPrefix(start, "null")
		if !mayBe || document.Check([]byte(written), "") != nil {
			return nil, false
		}
		problems := document.Decode([]byte(written), &list, "")
		return list, problems == nil
	}
	list, ok = value.([]any)
	return list, ok
}

func (item *FormItem) number(value any) (any, *Text) {
	parse := parseTypedNumber
	if _, ok := value.(json.Number); ok {
		parse = parseJSONNumber
	}
	written, _ := scalarOf(value)
	number, ok := parse(written)
	if !ok {
		return nil, problemf("value.not_number", quoted(textOf(value)), maxDigits)
	}
	if !item.rounded(number).Equal(number) {
		return nil, problemf("value.too_many_places", number.String(), *item.Scale)
	}
	if low, ok := parseJSONNumber(string(item.Min)); ok && number.LessThan(low) {
		return nil, problemf("value.too_small", low.String())
	}
	if high, ok := parseJSONNumber(string(item.Max)); ok && number.GreaterThan(high) {
		return nil, problemf("value.too_large", high.String())
	}
	return json.Number(number.String()), nil
}

func switchOf(_ *FormItem, value any) (any, *Text) {
	switch strings.ToLower(plain(textOf(value))) {
	case "true", "1", "yes", "on", "是":
		return true, nil
	case "false", "0", "no", "off", "否":
		return false, nil
	}
	return nil, problemf("value.not_boolean")
}

func dateOf(_ *FormItem, written string) (string, *Text) {
	if date, ok := parseDate(written); ok {
		return date.Format(time.DateOnly), nil
	}
	problem := dateProblem(written, "2026-03-07")
	return "", &problem
}

var rangeSeparator = regexp.MustCompile(`[,，~～至到–—]| - | to `)

func dateRange(item *FormItem, value any) (any, *Text) {
	ends, ok := listOf(value)
	if written, isText := value.(string); isText && !ok {
		for _, end := range rangeSeparator.Split(written, 3) {
			ends = append(ends, end)
		}
	}
	if len(ends) != 2 {
		return nil, problemf("value.not_range")
	}
	first, problem := dateOf(item, textOf(ends[0]))
	if problem != nil {
		return nil, problem
	}
	last, problem := dateOf(item, textOf(ends[1]))
	if problem != nil {
		return nil, problem
	}
	if last < first {
		return nil, problemf("value.range_reversed")
	}
	return []any{first, last}, nil
}

// choice finds the option that the text means. Without options, any text is a choice.
func (item *FormItem) choice(written string) (string, *Text) {
	written = strings.TrimSpace(written)
	if len(item.Options) == 0 || slices.Contains(item.Options, written) {
		return written, nil
	}
	if i := item.optionLike(written); i >= 0 {
		return item.Options[i], nil
	}
	return "", problemf("value.not_an_option", quoted(written), text.Clip(strings.Join(item.Options, ", "), 200))
}

// optionLike finds the option that differs from the text only in case or Unicode form, or gives -1.
func (item *FormItem) optionLike(written string) int {
	written = norm.NFC.String(strings.TrimSpace(written))
	return slices.IndexFunc(item.Options, func(option string) bool {
		return strings.EqualFold(norm.NFC.String(option), written)
	})
}

func (item *FormItem) choices(value any) (any, *Text) {
	given, ok := listOf(value)
	if written, isScalar := scalarOf(value); isScalar && !ok {
		words := splitCommas(written)
		if item.optionLike(written) >= 0 {
			words = []string{written}
		}
		for _, word := range words {
			given = append(given, word)
		}
	} else if !ok {
		return nil, problemf("value.not_options")
	}
	chosen, seen := []any{}, map[string]bool{}
	for _, element := range given {
		written, ok := scalarOf(element)
		if !ok {
			return nil, problemf("value.not_options")
		}
		option, problem := item.choice(written)
		if problem != nil {
			return nil, problem
		}
		if !seen[option] {
			seen[option] = true
			chosen = append(chosen, option)
		}
	}
	return chosen, nil
}

func idArray(_ *FormItem, value any) (any, *Text) {
	ids, ok := idsOf(value)
	if !ok {
		return nil, problemf("value.not_ids", quoted(textOf(value)))
	}
	return ids.entries(), nil
}
