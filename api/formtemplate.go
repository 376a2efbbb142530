package api

import "github.com/countersign/countersign/internal/store"

func (s *Server) formTemplateRoutes() {
	type form = store.FormTemplate
	route(s, "GET /workflow/formTemplate/list", member, "List form templates", func(c *call, in *search) (store.Page[form], error) {
		return c.FormTemplates(c, in.Q, in.Paging)
	})
	route(s, "GET /workflow/formTemplate/{id}", member, "Read a form template", func(c *call, in *ByID) (form, error) {
		return c.FormTemplate(c, in.ID)
	})
	route(s, "POST /workflow/formTemplate", "workflow:template:add", "Add a form template", func(c *call, in *body[form]) (form, error) {
		return c.CreateFormTemplate(c, in.Body)
	})
	route(s, "PUT /workflow/formTemplate", "workflow:template:edit", "Change the given fields of a form template", func(c *call, in *body[form]) (form, error) {
		return changing(c, "formId", in.Body.FormID, c.UpdateFormTemplate)
	})
	route(s, "POST /workflow/formTemplate/delete/{ids}", "workflow:template:delete", "Delete form templates", deleting(func(c *call, ids []int64) error {
		return c.DeleteFormTemplates(c, ids)
	}))
}
