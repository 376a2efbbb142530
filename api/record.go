package api

import "github.com/countersign/countersign/internal/store"

func (s *Server) recordRoutes() {
	type page = store.Page[store.ListedRecord]
	route(s, "GET /workflow/record/list", member, "List the records of the requests that the caller may see", listing(func(c *call, filter store.Filter, paging store.Paging) (page, error) {
		return c.Records(c, filter, paging)
	}))
	route(s, "GET /workflow/record/cc", member, "List the copies sent to the caller", listing(func(c *call, filter store.Filter, paging store.Paging) (page, error) {
		return c.CC(c, filter, paging)
	}))
	route(s, "POST /workflow/record/read", member, "Mark the caller's copies as read", func(c *call, in *body[idsInBody]) (int64, error) {
		return c.ReadCC(c, in.Body.IDs)
	})
	route(s, "GET /workflow/record/unread", member, "Count the caller's unread copies", func(c *call, _ *none) (int64, error) {
		return c.UnreadCC(c)
	})
}
