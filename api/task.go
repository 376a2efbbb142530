package api

import "github.com/countersign/countersign/internal/store"

func (s *Server) taskRoutes() {
	type page = store.Page[store.ListedTask]
	route(s, "GET /workflow/task/todo", member, "List the tasks that wait for the caller", listing(func(c *call, filter store.Filter, paging store.Paging) (page, error) {
		return c.Todo(c, filter, paging)
	}))
	route(s, "GET /workflow/task/done", member, "List the caller's decided tasks", listing(func(c *call, filter store.Filter, paging store.Paging) (page, error) {
		return c.Decided(c, filter, paging)
	}))
	route(s, "POST /workflow/task/read", member, "Mark the caller's tasks as read", func(c *call, in *body[idsInBody]) (int64, error) {
		return c.ReadTasks(c, in.Body.IDs)
	})
	route(s, "GET /workflow/task/unread", member, "Count the caller's unread tasks", func(c *call, _ *none) (int64, error) {
		return c.UnreadTasks(c)
	})
}
