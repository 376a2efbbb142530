package definitions

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
)

// Matching takes time by the text's length times the compiled pattern's.
const (
	maxPattern      = 500
	maxPatternSteps = 2500
)

func (v *validator) pattern(item FormItem, path string) {
	v.length(at(path, "pattern"), item.Pattern, maxPattern)
	if item.Pattern == "" || len(item.Pattern) > 4*maxPattern {
		return
	}
	tree, err := syntax.Parse(item.Pattern, syntax.Perl)
	if err != nil {
		v.unsound(at(path, "pattern"), "field.bad_pattern", item.title(), err.Error())
	} else if program, err := syntax.Compile(tree.Simplify()); err != nil || len(program.Inst) > maxPatternSteps {
		v.unsound(at(path, "pattern"), "field.long_pattern", item.title())
	}
}

// matching gives the text without the spaces that pasting adds, if all of it matches the item's pattern.
func (c *formChecker) matching(item *FormItem, written string) (string, *Text) {
	if c.patterns[item.Pattern] == nil {
		pattern, err := regexp.Compile(item.Pattern)
		if err != nil {
			return "", problemf("value.no_match", quoted(written), item.Pattern)
		}
		pattern.Longest()
		c.patterns = withEntry(c.patterns, item.Pattern, pattern)
	}
	written = strings.TrimSpace(written)
	if c.patterns[item.Pattern].FindString(written) != written {
		return "", problemf("value.no_match", quoted(written), item.Pattern)
	}
	return written, nil
}

// patternSample is a text that the pattern is likely to match, for the checker's examples.
func patternSample(pattern string) string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	return sampleOf(tree)
}

func sampleOf(part *syntax.Regexp) (sample string) {
	switch part.Op {
	case syntax.OpLiteral:
		return string(part.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCharClass:
		// Rune holds the first and the last of each range.
		for i := 0; i < len(part.Rune); i += 2 {
			if first := max(part.Rune[i], '!'); first <= part.Rune[i+1] && unicode.IsGraphic(first) {
				return string(first)
			}
		}
		return " "
	case syntax.OpRepeat:
		return strings.Repeat(sampleOf(part.Sub[0]), max(part.Min, 1))
	case syntax.OpAlternate:
		return sampleOf(part.Sub[0])
	default:
		for _, inner := range part.Sub {
			sample += sampleOf(inner)
		}
		return sample
	}
}
