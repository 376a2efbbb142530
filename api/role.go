package api

import "github.com/countersign/countersign/internal/store"

func (s *Server) roleRoutes() {
	route(s, "GET /system/role/list", "system:role:list", "List roles", func(c *call, in *search) (store.Page[store.Role], error) {
		return c.Tenant.Roles(c, in.Q, in.Paging)
	})
	route(s, "GET /system/role/options", member, "Find roles for a picker", picking(func(c *call, q string, ids []int64) ([]store.RoleOption, error) {
		return c.RoleOptions(c, q, ids)
	}))
	route(s, "POST /system/role", "system:role:add", "Add a role", func(c *call, in *body[store.Role]) (store.Role, error) {
		return c.CreateRole(c, in.Body)
	})
	route(s, "PUT /system/role", "system:role:edit", "Change the given fields of a role", func(c *call, in *body[store.Role]) (store.Role, error) {
		return changing(c, "roleId", in.Body.RoleID, c.UpdateRole)
	})
	route(s, "POST /system/role/delete/{ids}", "system:role:delete", "Delete roles", deleting(func(c *call, ids []int64) error {
		return c.DeleteRoles(c, ids)
	}))
}
