package api

import (
	"log/slog"

	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/store"
)

type scheduleQuery struct {
	store.Paging
	DefinitionID int64  `query:"definitionId"`
	Status       string `query:"status" enum:"enabled,disabled"`
}

type keyedID struct {
	Keyed
	ByID
}

type scheduleRunQuery struct {
	ByID
	JobQuery
}

func (s *Server) scheduleRoutes() {
	const edit = access.EditDefinitions
	route(s, "GET /api/workflows/schedules", listDefinitions, "List schedules", func(c *call, in *scheduleQuery) (store.Page[store.Schedule], error) {
		return c.Schedules(c, in.DefinitionID, in.Status, in.Paging)
	})
	route(s, "POST /api/workflows/schedules", edit, "Add a schedule", func(c *call, in *body[store.Schedule]) (store.Schedule, error) {
		defer s.syncSchedules(c)
		return c.CreateSchedule(c, in.Body)
	})
	route(s, "GET /api/workflows/schedules/{id}", listDefinitions, "Read a schedule", func(c *call, in *ByID) (store.Schedule, error) {
		return c.Schedule(c, in.ID)
	})
	route(s, "PUT /api/workflows/schedules/{id}", edit, "Change the given fields of a schedule", func(c *call, in *idAndBody[store.Schedule]) (store.Schedule, error) {
		defer s.syncSchedules(c)
		return changing(c, "id", in.ID, c.UpdateSchedule)
	})
	route(s, "DELETE /api/workflows/schedules/{id}", edit, "Delete a schedule", func(c *call, in *ByID) (bool, error) {
		defer s.syncSchedules(c)
		return done(c.DeleteSchedule(c, in.ID))
	})
	route(s, "POST /api/workflows/schedules/{id}/run", edit, "Start a schedule's request now", func(c *call, in *keyedID) (store.JobDetail, error) {
		return c.RunSchedule(c, c.key(in.Keyed), in.ID)
	})
	route(s, "GET /api/workflows/schedules/{id}/runs", listDefinitions, "List a schedule's runs", func(c *call, in *scheduleRunQuery) (store.Page[store.Job], error) {
		if _, err := c.Schedule(c, in.ID); err != nil {
			return store.Page[store.Job]{}, err
		}
		return in.list(c, store.JobFilter{ScheduleID: in.ID})
	})
}

// syncSchedules tells Temporal of a change at once. The database has it, so a failure only delays it.
func (s *Server) syncSchedules(c *call) {
	if err := s.Dispatcher.SyncSchedules(c, c.Tenant, false); err != nil {
		slog.WarnContext(c, "a schedule is left to the sweep", "tenant", c.Code, "error", err)
	}
}
