// Package finder finds requests by their text and by conditions on their forms, and keeps people's saved views.
package finder

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/countersign/countersign/definitions"
)

const (
	// longestSought is how many characters of a word are looked for.
	longestSought = 200
	// longestStored cuts text that has no spaces, such as Chinese, so that an entry's keys fit a tsvector.
	longestStored = 2000
)

// wordsIn splits a text and takes away what does not count: case, and full-width and other variant forms.
func wordsIn(text string) []string {
	return strings.Fields(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text))))
}

// wordSet holds each word once, however many cells repeat it.
type wordSet map[string]bool

func (s wordSet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

func (s wordSet) add(text string) {
	for _, word := range wordsIn(text) {
		letters := []rune(word)
		// The pieces overlap, so that whatever is sought lies whole in one of them.
		for ; len(letters) > longestStored; letters = letters[longestStored-longestSought:] {
			s[string(letters[:longestStored])] = true
		}
		s[string(letters)] = true
	}
}

// addValue adds what people read of a field's value.
func (s wordSet) addValue(item *definitions.FormItem, value any) {
	switch value := value.(type) {
	case []any:
		for _, entry := range value {
			s.addValue(item, entry)
		}
	case map[string]any:
		for key, cell := range value {
			s.addValue(item.Column(key), cell)
		}
	case string:
		s.add(value)
		s.add(item.OptionLabel(value))
	case json.Number:
		// The numbers in a list field are ids, which nobody reads.
		if item.Type == definitions.ItemTable || !item.Type.HoldsList() {
			padded := item.Padded(value)
			s.add(padded + " " + grouped(padded))
		}
	}
}

var lastUngrouped = regexp.MustCompile(`^(-?\d{1,40})(\d{3})\b`)

// grouped writes a number with commas between its thousands, as it is shown and often typed.
func grouped(number string) string {
	for lastUngrouped.MatchString(number) {
		number = lastUngrouped.ReplaceAllString(number, "$1,$2")
	}
	return number
}
