package formula

import (
	"fmt"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// Spelling is the same for two formulas that differ only in their spaces, once their names are replaced
// by rename. One that cannot be read is its own spelling.
func Spelling(source string, rename func(Ref) Ref) string {
	written := plain(source)
	tokens, err := lexer.Lex(file.NewSource(string(written)))
	if err != nil || onlyListed(written, tokens) != nil {
		return source
	}
	var spelt strings.Builder
	// The last token is the end, so every other has a next one.
	for i := 0; i < len(tokens)-1; i++ {
		token := tokens[i]
		if token.Kind == lexer.Identifier && !tokens[i+1].Is(lexer.Bracket, "(") {
			ref := Ref{Field: token.Value}
			if tokens[i+1].Is(lexer.Operator, ".") && tokens[i+2].Kind == lexer.Identifier {
				ref.Member, i = tokens[i+2].Value, i+2
			}
			token.Value = rename(ref).String()
		}
		fmt.Fprintf(&spelt, "%s %q ", token.Kind, token.Value)
	}
	return spelt.String()
}
