package api

import (
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/store"
)

const listDefinitions = "workflow:definition:list"

type definitionQuery struct {
	store.Paging
	FlowName string        `query:"flowName" doc:"Part of the name."`
	FlowCode string        `query:"flowCode"`
	Status   optional[int] `query:"status" minimum:"0" maximum:"1"`
	IsDraft  optional[int] `query:"isDraft" minimum:"0" maximum:"1"`
}

type byFlowID struct {
	FlowID int64 `path:"flowId"`
}

type byFlowCode struct {
	FlowCode string `query:"flowCode" required:"true"`
}

func (s *Server) definitionRoutes() {
	type definition = definitions.Definition
	route(s, "GET /workflow/definition/list", listDefinitions, "List every version of every flow", func(c *call, in *definitionQuery) (store.Page[store.DefinitionSummary], error) {
		return c.Definitions(c, store.DefinitionFilter{FlowName: in.FlowName, FlowCode: in.FlowCode, Status: in.Status.get(), IsDraft: in.IsDraft.get()}, in.Paging)
	})
	route(s, "GET /workflow/definition/{flowId}", member, "Read a definition", func(c *call, in *byFlowID) (definition, error) {
		return c.Definition(c, in.FlowID)
	})
	route(s, "GET /workflow/definition/nodes/{flowId}", listDefinitions, "List a definition's nodes", func(c *call, in *byFlowID) ([]definitions.Node, error) {
		found, err := c.Definition(c, in.FlowID)
		return found.Nodes, err
	})
	route(s, "POST /workflow/definition", access.AddDefinitions, "Add a flow", func(c *call, _ *none) (definition, error) {
		return c.CreateDefinition(c, c.body)
	}, takes[definition](s))
	route(s, "PUT /workflow/definition", access.EditDefinitions, "Change the given parts of a definition", func(c *call, _ *none) (definition, error) {
		return c.UpdateDefinition(c, c.body)
	}, takes[definition](s))
	route(s, "POST /workflow/definition/delete/{ids}", "workflow:definition:delete", "Delete versions that have no request in progress", deleting(func(c *call, ids []int64) error {
		err := c.DeleteDefinitions(c, ids)
		s.syncSchedules(c)
		return err
	}))
	route(s, "POST /workflow/definition/copy/{flowId}", access.AddDefinitions, "Copy a version into a disabled flow of its own", func(c *call, in *byFlowID) (definition, error) {
		return c.CopyDefinition(c, in.FlowID)
	})

	newVersion := func(c *call, in *byFlowID) (definition, error) { return c.NewVersion(c, in.FlowID) }
	route(s, "POST /workflow/definition/saveAsNewVersion/{flowId}", access.AddDefinitions, "Copy a version into a new draft", newVersion)
	route(s, "POST /workflow/definition/rollback/{flowId}", access.EditDefinitions, "Copy an old version into a new draft", newVersion)
	route(s, "GET /workflow/definition/versions", listDefinitions, "List a flow's versions, oldest first", func(c *call, in *byFlowCode) ([]store.DefinitionSummary, error) {
		return c.Versions(c, in.FlowCode)
	})
	route(s, "POST /workflow/definition/publish/{flowId}", access.EditDefinitions, "Publish a draft", func(c *call, in *byFlowID) (definition, error) {
		return c.Publish(c, in.FlowID, false)
	})
	route(s, "POST /workflow/definition/setCurrent/{flowId}", access.EditDefinitions, "Publish and enable a version, and disable its siblings", func(c *call, in *byFlowID) (definition, error) {
		return c.Publish(c, in.FlowID, true)
	})

	route(s, "GET /api/workflows/definitions/published", member, "List the flows that the caller can start", func(c *call, _ *none) ([]store.FlowOption, error) {
		return c.StartableFlows(c)
	})
	route(s, "GET /api/workflows/definitions/all", member, "List every version, for pickers", func(c *call, _ *none) ([]store.FlowOption, error) {
		return c.AllFlows(c)
	})
	route(s, "GET /api/workflows/instances/pending-mine/definitions", member, "List the versions that the caller's to-do list has tasks of", func(c *call, _ *none) ([]store.FlowOption, error) {
		return c.TodoFlows(c)
	})
}
