package template

import (
	"encoding/json"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/text"
)

// SummaryLength is how many characters of a value fit beside a title.
const SummaryLength = 100

// SummaryField is one of a flow's summaryFields, as its reader sees it.
type SummaryField struct {
	Field string `json:"field"`
	Label string `json:"label"`
	Text  string `json:"text" doc:"The value in words, on one line of at most 100 characters."`
}

// Summary words the values that a form has for these items.
func Summary(l text.Language, items []definitions.FormItem, form definitions.Form, names Names) (all []SummaryField) {
	words := wordingOf(l)
	for _, item := range items {
		value := form[item.Field]
		if number, isNumber := value.(json.Number); isNumber {
			value = item.Padded(number)
		}
		if line := strings.Join(strings.Fields(words.spell(item, value, names)), " "); line != "" {
			all = append(all, SummaryField{Field: item.Field, Label: item.Name(), Text: text.Clip(line, SummaryLength)})
		}
	}
	return all
}
