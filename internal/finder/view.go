package finder

import (
	"context"
	"fmt"
	"net/url"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

const maxViews = 50

// SavedView is a list's filters under a name, for one person alone.
type SavedView struct {
	bun.BaseModel `bun:"saved_views,alias:v" json:"-"`

	ViewID int64  `json:"viewId" readOnly:"true"`
	List   string `json:"list" enum:"todo,done,cc,records,my,all"`
	Name   string `json:"name" doc:"Saving under a name that the list has already replaces that view."`
	Query  string `json:"query" maxLength:"30000" doc:"The filters, as the query string of the list's page."`
}

var viewNoun = db.Noun{Name: "view", Key: "noun.view"}

// Views lists the caller's views by name: those of one list, or all.
func Views(ctx context.Context, c *auth.Caller, list string, paging db.Paging) (db.Page[SavedView], error) {
	query := c.From((*SavedView)(nil)).Where("user_id = ?", c.ID)
	db.WhereSet(query, "list = ?", list)
	return db.PageOf[SavedView](ctx, query, paging, "lower(name), view_id")
}

// SaveView adds a view or replaces its namesake, so a repeat after a lost reply adds nothing.
func SaveView(ctx context.Context, c *auth.Caller, view SavedView) (SavedView, error) {
	if view.List == "" {
		return view, fault.Input("list", "input.required", text.Label("list"))
	}
	if err := db.CheckName("name", &view.Name, 60); err != nil {
		return view, err
	}
	if _, err := url.ParseQuery(view.Query); err != nil {
		return view, fault.Input("query", "search.bad_view")
	}
	err := c.Transaction(ctx, nil, func(t *db.Tenant) error {
		// One person's saves take turns, so that two at once cannot pass the limit.
		_, err := t.Exec(ctx, "SELECT FROM users WHERE tenant = ?0 AND user_id = ?1 FOR NO KEY UPDATE", c.ID)
		if err != nil {
			return fmt.Errorf("wait for the caller's other saves: %w", err)
		}
		others, err := t.From((*SavedView)(nil)).
			Where("user_id = ? AND list = ? AND name <> ?", c.ID, view.List, view.Name).Count(ctx)
		if err != nil {
			return fmt.Errorf("count the caller's views: %w", err)
		}
		if others >= maxViews {
			return fault.Conflict.New("too_many_views", maxViews)
		}
		return t.Query(`
			INSERT INTO saved_views (tenant, user_id, list, name, query) VALUES (?0, ?1, ?2, ?3, ?4)
			ON CONFLICT (tenant, user_id, list, name) DO UPDATE SET query = excluded.query
			RETURNING view_id`, c.ID, view.List, view.Name, view.Query).Scan(ctx, &view.ViewID)
	})
	return view, err
}

// DeleteViews deletes these views of the caller's, or none if one of them is not.
func DeleteViews(ctx context.Context, c *auth.Caller, ids []int64) error {
	own := db.Table{Kind: viewNoun, Name: "saved_views", ID: "view_id", Where: fmt.Sprint("AND user_id = ", c.ID)}
	if err := c.RequireAll(ctx, own, ids...); err != nil {
		return err
	}
	_, err := c.Exec(ctx, "DELETE FROM saved_views WHERE tenant = ?0 AND view_id = ANY (?1)", db.Array(ids))
	return err
}
