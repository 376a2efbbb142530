package api

import "github.com/countersign/countersign/internal/store"

func (s *Server) deptRoutes() {
	route(s, "GET /system/dept/list", "system:dept:list", "List departments", func(c *call, in *search) (store.Page[store.Dept], error) {
		return c.Depts(c, in.Q, in.Paging)
	})
	route(s, "GET /system/dept/options", member, "Find departments for a picker", picking(func(c *call, q string, ids []int64) ([]store.DeptOption, error) {
		return c.DeptOptions(c, q, ids)
	}))
	route(s, "POST /system/dept", "system:dept:add", "Add a department", func(c *call, in *body[store.Dept]) (store.Dept, error) {
		return c.CreateDept(c, in.Body)
	})
	route(s, "PUT /system/dept", "system:dept:edit", "Change the given fields of a department", func(c *call, in *body[store.Dept]) (store.Dept, error) {
		return changing(c, "deptId", in.Body.DeptID, c.UpdateDept)
	})
	route(s, "POST /system/dept/delete/{ids}", "system:dept:delete", "Delete empty departments", deleting(func(c *call, ids []int64) error {
		return c.DeleteDepts(c, ids)
	}))
}
