package definitions

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/countersign/countersign/internal/text"
)

// Scalar is text that may also be written as a JSON number or boolean.
type Scalar string

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		return json.Unmarshal(data, (*string)(s))
	case '{', '[':
		return &json.UnmarshalTypeError{Value: string(data), Type: reflect.TypeFor[Scalar]()}
	}
	*s = Scalar(data)
	// Programs write small and large numbers with an exponent, which text may not have.
	if number, ok := parseJSONNumber(string(data)); ok && strings.ContainsAny(string(data), "eE") {
		*s = Scalar(number.String())
	}
	return nil
}

// Words is a list of texts, written as an array or a comma string.
type Words []string

// UnmarshalJSON implements json.Unmarshaler.
func (w *Words) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		var written Scalar
		err := written.UnmarshalJSON(data)
		*w = splitCommas(string(written))
		return err
	}
	var elements []Scalar
	err := json.Unmarshal(data, &elements)
	*w = make(Words, len(elements))
	for i, element := range elements {
		(*w)[i] = strings.TrimSpace(string(element))
	}
	return err
}

// CommaList is a comma string that may also be written as an array or a number.
type CommaList string

// UnmarshalJSON implements json.Unmarshaler.
func (c *CommaList) UnmarshalJSON(data []byte) error {
	var words Words
	err := words.UnmarshalJSON(data)
	*c = CommaList(strings.Join(words, ","))
	return err
}

// Words returns the list's elements.
func (c CommaList) Words() []string { return splitCommas(string(c)) }

// IDList is a list of ids, each once, written as an array, a comma string or one number.
type IDList []int64

// UnmarshalJSON implements json.Unmarshaler.
func (l *IDList) UnmarshalJSON(data []byte) error {
	var words Words
	if err := words.UnmarshalJSON(data); err == nil {
		if ids, ok := parseIDs(words); ok {
			*l = ids
			return nil
		}
	}
	return &json.UnmarshalTypeError{Value: string(data), Type: reflect.TypeFor[IDList]()}
}

// ParseIDs reads a comma string of ids.
func ParseIDs(written string) (IDList, bool) { return parseIDs(splitCommas(written)) }

func parseIDs(words []string) (IDList, bool) {
	ids, seen := make(IDList, 0, len(words)), make(map[int64]bool, len(words))
	for _, word := range words {
		id, err := strconv.ParseInt(width.Fold.String(word), 10, 64)
		if err != nil || id <= 0 {
			return nil, false
		}
		if !seen[id] {
			seen[id] = true
			ids = append(ids, id)
		}
	}
	return ids, true
}

// entries spells the ids as a form does.
func (l IDList) entries() []any {
	entries := make([]any, len(l))
	for i, id := range l {
		entries[i] = json.Number(strconv.FormatInt(id, 10))
	}
	return entries
}

func splitCommas(written string) (words []string) {
	for word := range strings.FieldsFuncSeq(written, func(r rune) bool { return r == ',' || r == '，' }) {
		word = strings.TrimSpace(word)
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// Expected says how a list of ids is written, to someone who wrote something else.
func (IDList) Expected() Text { return text.Of("decode.ids") }
