package pdf

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/signintech/gopdf"
	"github.com/signintech/gopdf/fontmaker/core"
	"golang.org/x/text/unicode/norm"
)

const family = "WenQuanYiMicroHei"

//go:embed font/microhei.ttf.gz
var packedFont []byte

// font is shared by all documents, which only read it.
type font struct {
	parsed gopdf.FontContainer
	// advances are the widths of the characters that it has, at a size of 1.
	advances map[rune]float64
}

// loadFont spares a process that makes no PDF the memory.
var loadFont = sync.OnceValues(func() (*font, error) {
	packed, err := gzip.NewReader(bytes.NewReader(packedFont))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(packed)
	if err != nil {
		return nil, err
	}
	var metrics core.TTFParser
	if err := metrics.ParseFontData(data); err != nil {
		return nil, err
	}
	f := &font{advances: map[rune]float64{}}
	for char, glyph := range metrics.Chars() {
		f.advances[rune(char)] = float64(metrics.Widths()[glyph]) / float64(metrics.UnitsPerEm())
	}
	return f, f.parsed.AddTTFFontData(family, data)
})

func (f *font) width(s string, size float64) (width float64) {
	for _, char := range s {
		width += f.advances[char]
	}
	return width * size
}

func (f *font) lacks(char rune) bool {
	_, has := f.advances[char]
	return !has && char != '\n'
}

var plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ")

// spell rewrites text in characters that the font has, since the library would leave a blank for any
// other. One without an equivalent, such as "°C" for "℃", becomes its code.
func (f *font) spell(s string) (spelt string, hasCodes bool) {
	s = norm.NFC.String(plainSpacing.Replace(s))
	if !strings.ContainsFunc(s, f.lacks) {
		return s, false
	}
	var out strings.Builder
	for _, char := range s {
		written := string(char)
		if f.lacks(char) {
			written = norm.NFKC.String(written)
		}
		if strings.ContainsFunc(written, f.lacks) {
			written, hasCodes = fmt.Sprintf("[%U]", char), true
		}
		out.WriteString(written)
	}
	return out.String(), hasCodes
}
