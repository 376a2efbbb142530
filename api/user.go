package api

import (
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/store"
)

type userQuery struct {
	store.Paging
	Q      string        `query:"q" doc:"Part of a login name or a name."`
	DeptID int64         `query:"deptId"`
	RoleID int64         `query:"roleId"`
	Status optional[int] `query:"status" minimum:"0" maximum:"1"`
}

func (s *Server) userRoutes() {
	route(s, "GET /system/user/list", "system:user:list", "List users", func(c *call, in *userQuery) (store.Page[store.User], error) {
		return c.Users(c, store.UserFilter{Search: in.Q, DeptID: in.DeptID, RoleID: in.RoleID, Status: in.Status.get()}, in.Paging)
	})
	route(s, "GET /system/user/options", member, "Find people for a picker", picking(func(c *call, q string, ids []int64) ([]engine.Person, error) {
		return c.UserOptions(c, q, ids)
	}))
	route(s, "GET /system/user/{id}", "system:user:list", "Read a user", func(c *call, in *ByID) (store.User, error) {
		return c.User(c, in.ID)
	})
	route(s, "POST /system/user", "system:user:add", "Add a user", func(c *call, in *body[store.User]) (store.User, error) {
		return c.CreateUser(c, in.Body)
	})
	route(s, "PUT /system/user", "system:user:edit", "Change the given fields of a user", func(c *call, in *body[store.User]) (store.User, error) {
		return changing(c, "userId", in.Body.UserID, c.UpdateUser)
	})
	route(s, "POST /system/user/delete/{ids}", "system:user:delete", "Delete users", deleting(func(c *call, ids []int64) error {
		return c.DeleteUsers(c, ids)
	}))
}
