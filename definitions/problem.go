package definitions

import (
	"fmt"
	"strings"
)

// Text is a message in both of the product's languages.
type Text struct {
	EN string `json:"en"`
	ZH string `json:"zh"`
}

// Textf formats both languages with the same arguments. An argument that is a Text gives each
// format its own language.
func Textf(en, zh string, args ...any) Text {
	enArgs, zhArgs := make([]any, len(args)), make([]any, len(args))
	for i, arg := range args {
		enArgs[i], zhArgs[i] = arg, arg
		if text, ok := arg.(Text); ok {
			enArgs[i], zhArgs[i] = text.EN, text.ZH
		}
	}
	return Text{EN: fmt.Sprintf(en, enArgs...), ZH: fmt.Sprintf(zh, zhArgs...)}
}

// Problem is one fault in a document, at a path such as "nodes[2].signType".
type Problem struct {
	Path    string `json:"path"`
	Message Text   `json:"message"`
}

// Problems are the faults found in a document; none means that it is sound.
type Problems []Problem

// A reply stays readable, and small, however bad the input is.
const maxProblems = 50

// Add notes a fault.
func (p *Problems) Add(path string, message Text) {
	if len(*p) < maxProblems {
		*p = append(*p, Problem{Path: Clip(path, 200), Message: message})
	}
}

func (p *Problems) addf(path, en, zh string, args ...any) { p.Add(path, Textf(en, zh, args...)) }

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = strings.TrimPrefix(problem.Path+": "+problem.Message.EN, ": ")
	}
	return strings.Join(lines, "\n")
}

// Clip shortens text to at most limit characters, marking the cut.
func Clip(text string, limit int) string {
	count, cut := 0, 0
	for at := range text {
		if count++; count == limit {
			cut = at
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// quoted makes a user's text safe to repeat in a message.
func quoted(text string) string { return fmt.Sprintf("%q", Clip(text, 60)) }

func at(path, key string) string {
	if path == "" || key == "" {
		return path + key
	}
	return path + "." + key
}

func index(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }
