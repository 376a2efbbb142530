package api

import (
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/store"
)

type ruleQuery struct {
	store.Paging
	DefinitionID int64  `query:"definitionId"`
	Trigger      string `query:"trigger" enum:"created,approved,rejected,withdrawn"`
	Status       string `query:"status" enum:"enabled,disabled"`
}

type runQuery struct {
	JobQuery
	RuleID int64 `query:"ruleId"`
}

type idAndBody[T any] struct {
	ByID
	Body T
}

func (s *Server) automationRoutes() {
	const edit = access.EditDefinitions
	route(s, "GET /api/workflows/automations", listDefinitions, "List rules", func(c *call, in *ruleQuery) (store.Page[store.Rule], error) {
		return c.Rules(c, store.RuleFilter{DefinitionID: in.DefinitionID, Trigger: in.Trigger, Status: in.Status}, in.Paging)
	})
	route(s, "POST /api/workflows/automations", edit, "Add a rule", func(c *call, in *body[store.Rule]) (store.Rule, error) {
		return c.CreateRule(c, in.Body)
	})
	route(s, "GET /api/workflows/automations/{id}", listDefinitions, "Read a rule", func(c *call, in *ByID) (store.Rule, error) {
		return c.Rule(c, in.ID)
	})
	route(s, "PUT /api/workflows/automations/{id}", edit, "Change the given fields of a rule", func(c *call, in *idAndBody[store.Rule]) (store.Rule, error) {
		return changing(c, "id", in.ID, c.UpdateRule)
	})
	route(s, "DELETE /api/workflows/automations/{id}", edit, "Delete a rule", func(c *call, in *ByID) (bool, error) {
		return done(c.DeleteRules(c, []int64{in.ID}))
	})
	route(s, "POST /api/workflows/automations/batch-delete", edit, "Delete rules", func(c *call, in *body[idsInBody]) (bool, error) {
		return done(c.DeleteRules(c, in.Body.IDs))
	})
	route(s, "GET /api/workflows/automations/runs", listDefinitions, "List the runs of actions", func(c *call, in *runQuery) (store.Page[store.Job], error) {
		return in.list(c, store.JobFilter{Kind: store.JobAutomation, RuleID: in.RuleID})
	})
	route(s, "POST /api/workflows/automations/runs/{id}/retry", edit, "Try a dead action once more", func(c *call, in *ByID) (store.JobDetail, error) {
		return c.OrderJob(c, in.ID, store.JobAutomation, store.RetryJob)
	})
}
