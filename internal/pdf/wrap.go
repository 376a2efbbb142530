package pdf

import (
	"strings"

	"github.com/rivo/uniseg"
)

// slack keeps text that was measured to fit from wrapping over a rounding error.
const slack = 0.01

// wrap breaks spelt text where Unicode allows it, and anywhere in a word that is longer than a line.
func (f *font) wrap(s string, size, width float64) (lines []string) {
	for paragraph := range strings.SplitSeq(strings.TrimRight(s, "\n "), "\n") {
		start, end, used := 0, 0, 0.0
		endLine := func() {
			lines = append(lines, strings.TrimRight(paragraph[start:end], " "))
			start, used = end, 0
		}
		for state := -1; end < len(paragraph); {
			var word string
			word, _, _, state = uniseg.FirstLineSegmentInString(paragraph[end:], state)
			if end > start && used+f.width(strings.TrimRight(word, " "), size) > width+slack {
				endLine()
			}
			for _, char := range word {
				advance := f.advances[char] * size
				if char != ' ' && end > start && used+advance > width+slack {
					endLine()
				}
				end, used = end+len(string(char)), used+advance
			}
		}
		endLine()
	}
	return lines
}

// widest is the width that text needs to wrap only at its own line breaks.
func (f *font) widest(s string, size float64) (width float64) {
	for line := range strings.SplitSeq(s, "\n") {
		width = max(width, f.width(line, size))
	}
	return width
}
