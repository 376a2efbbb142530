package finder

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/visibility"
)

const (
	// keyBytes is the length of a key in the SQL function search_keys.
	keyBytes = 8
	// few is how many requests are quickly read one by one.
	few = 2000
	// wordsTried is how many of a query's words the index is asked for, in search of a rare one.
	wordsTried = 3
	// shortestTried is in bytes: one Chinese character. Nearly every request has any two Latin letters.
	shortestTried = 3
)

// holdsWord is SQL that says whether the request "i" has the word ?0 where the user ?2 sees it.
// ?1 says that they see every field.
const holdsWord = `EXISTS (
	SELECT FROM search_entries e
	WHERE (e.tenant, e.instance_id) = (i.tenant, i.instance_id) AND strpos(e.words, ?0) > 0 AND (
		?1 OR e.shown_at IS NULL OR EXISTS (
			SELECT FROM participants p WHERE (p.tenant, p.user_id, p.instance_id) = (e.tenant, ?2, e.instance_id)
				AND p.node_id = ANY (e.shown_at))))`

// narrowByWords decides by the entries. The index only tells where to look, if that saves time.
func narrowByWords(ctx context.Context, c *auth.Caller, list *bun.SelectQuery, words []string) error {
	for i := 0; i < min(len(words), wordsTried) && len(words[i]) >= shortestTried; i++ {
		var ids []int64
		err := c.Query("SELECT search_candidates(?0, ?1, ?2)", keysOf(c.Code, words[i]), few).
			Scan(ctx, pgdialect.Array(&ids))
		if err != nil {
			return fmt.Errorf("look a word up: %w", err)
		}
		if len(ids) < few {
			list.Where("i.instance_id = ANY (?)", db.Array(ids))
			break
		}
	}
	for _, word := range words {
		list.Where(holdsWord, word, visibility.Monitored(c), c.ID)
	}
	return nil
}

// keysOf is the tsquery for those of search_keys that any text with this word has.
func keysOf(tenant, word string) string {
	hash := sha256.Sum256([]byte(tenant))
	if len(word) < keyBytes {
		return fmt.Sprintf("%x%x:*", hash[:2], word)
	}
	var keys []string
	for at := range word {
		if at+keyBytes <= len(word) {
			keys = append(keys, fmt.Sprintf("%x%x", hash[:2], word[at:at+keyBytes]))
		}
	}
	return strings.Join(keys, " & ")
}
