package dependents

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/notify"
	"github.com/countersign/countersign/internal/text"
	"github.com/countersign/countersign/internal/visibility"
)

// mostNamed bounds the reply: the rest of a group is only counted.
const mostNamed = 10

// ImpactGroup is the things that depend on another in one way.
type ImpactGroup struct {
	Name     string     `json:"name" doc:"Stable, for programs."`
	Text     string     `json:"text" doc:"What they are, and what would become of them."`
	Blocks   bool       `json:"blocks" doc:"They are a reason for the refusal."`
	Count    int        `json:"count"`
	Examples []Affected `json:"examples" nullable:"false" doc:"The first ten of those that the caller may see."`
}

// Affected is one thing of a group.
type Affected struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	IsRequest bool   `json:"isRequest"`
}

// group finds the things that depend on a subject in one way.
type group struct {
	name string
	// sql selects each one's id and name. ?1 is the subject's id, ?2 its versions, ?3 its revisions,
	// ?4 the caller and ?5 its controls.
	sql string
	// needs is the permission that shows their names, if not every member may know them.
	needs      string
	ofRequests bool
}

func (s subject) arguments(c *auth.Caller) []any {
	return []any{s.id, db.Array(s.Versions), db.Array(s.Revisions), c.ID, db.Array(s.Controls)}
}

// requestsWhere is a group of the requests "i".
func requestsWhere(name, condition string) group {
	sql := "SELECT instance_id, " + notify.NumberedTitle + " FROM instances i WHERE tenant = ?0 AND " + condition
	return group{name: name, sql: sql, ofRequests: true}
}

// effect is what a change does to a group.
type effect struct {
	group
	key    text.Key
	blocks bool
}

func (g group) meaning(key text.Key) effect  { return effect{g, key, false} }
func (g group) blocking(key text.Key) effect { return effect{g, key, true} }

func (e effect) read(ctx context.Context, c *auth.Caller, s subject) (ImpactGroup, error) {
	found := ImpactGroup{Name: e.name, Text: c.Language.Say(e.key), Blocks: e.blocks, Examples: []Affected{}}
	from := " FROM (" + e.sql + ") dependent (id, name)"
	if err := c.Query("SELECT count(*)"+from, s.arguments(c)...).Scan(ctx, &found.Count); err != nil {
		return found, fmt.Errorf("count the dependent %s: %w", e.name, err)
	}
	if found.Count == 0 || (e.needs != "" && !c.Can(e.needs)) {
		return found, nil
	}
	if e.ofRequests {
		from += " WHERE EXISTS (SELECT FROM instances i WHERE i.tenant = ?0 AND i.instance_id = dependent.id AND ?8)"
	}
	arguments := append(s.arguments(c), e.ofRequests, mostNamed, visibility.Requests(c))
	err := c.Query("SELECT id, name, ?6 AS is_request"+from+" ORDER BY id LIMIT ?7", arguments...).
		Scan(ctx, &found.Examples)
	if err != nil {
		return found, fmt.Errorf("name the dependent %s: %w", e.name, err)
	}
	return found, nil
}
