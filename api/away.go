package api

import (
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/store"
)

type awayQuery struct {
	store.Paging
	UserID int64 `query:"userId"`
}

func (s *Server) awayRoutes() {
	delegate := engine.Delegate.Permission()
	route(s, "GET /workflow/away/list", delegate, "List one's away rules, or everyone's for those who may reassign", func(c *call, in *awayQuery) (store.Page[store.AwayRule], error) {
		return c.AwayRules(c, in.UserID, in.Paging)
	})
	route(s, "POST /workflow/away", delegate, "Name a delegate for a period", func(c *call, in *body[store.AwayRule]) (store.AwayRule, error) {
		return c.CreateAwayRule(c, in.Body)
	})
	route(s, "PUT /workflow/away", delegate, "Change the given fields of an away rule", func(c *call, in *body[store.AwayRule]) (store.AwayRule, error) {
		return changing(c, "awayId", in.Body.AwayID, c.UpdateAwayRule)
	})
	route(s, "POST /workflow/away/delete/{ids}", delegate, "Delete away rules", deleting(func(c *call, ids []int64) error {
		return c.DeleteAwayRules(c, ids)
	}))
}
