package finder

import (
	"context"
	"slices"
	"strings"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

const maxWords = 20

// Query is a search of one list, for one call.
type Query struct {
	// words must all be found. The longest, which is likely the rarest, comes first.
	words []string
	where *definitions.Condition
	// meeting are the requests that meet where. They are found once, since an export asks for many pages.
	meeting []int64
}

// Parse reads a list's q and where. It gives nil if they ask for nothing.
func Parse(q, where string) (*Query, error) {
	var query Query
	for _, word := range wordsIn(q) {
		letters := []rune(word)
		if word = string(letters[:min(len(letters), longestSought)]); !slices.Contains(query.words, word) {
			query.words = append(query.words, word)
		}
	}
	if len(query.words) > maxWords {
		return nil, fault.Input("q", "search.too_many_words", maxWords)
	}
	slices.SortStableFunc(query.words, func(a, b string) int { return len(b) - len(a) })
	if strings.TrimSpace(where) != "" {
		var problem *text.Text
		if query.where, problem = definitions.ParseFilter([]byte(where)); problem != nil {
			return nil, badCondition(*problem)
		}
	}
	if query.words == nil && query.where == nil {
		return nil, nil
	}
	return &query, nil
}

func badCondition(problem text.Text) error {
	return fault.Input("where", "search.bad_condition", problem)
}

// Narrow keeps the rows of a list whose request "i" matches, going only by what the caller may see
// of it. The list has its other conditions already, and selects the instance_id,
// revision_id, flow_id and flow_code.
func (q *Query) Narrow(ctx context.Context, c *auth.Caller, list *bun.SelectQuery) (err error) {
	if q == nil {
		return nil
	}
	if err := narrowByWords(ctx, c, list, q.words); err != nil || q.where == nil {
		return err
	}
	if q.meeting == nil {
		if q.meeting, err = meeting(ctx, c, list, q.where); err != nil {
			return err
		}
	}
	list.Where("i.instance_id = ANY (?)", db.Array(q.meeting))
	return nil
}
