package api

import (
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/access"
)

type menuEntry struct {
	Name     string      `json:"name"`
	Path     string      `json:"path"`
	Hidden   bool        `json:"hidden" doc:"Reached from another page, not from the menu."`
	Meta     menuMeta    `json:"meta"`
	Children []menuEntry `json:"children,omitempty"`
}

type menuMeta struct {
	Title string `json:"title"`
}

type page struct {
	name, path, en, zh, permission string
	hidden                         bool
}

// The first page of each group is its heading.
var menu = [][]page{{
	{name: "workflow", path: "/", en: "Approvals", zh: "流程中心"},
	{"dashboard", "/dashboard", "Dashboard", "数据面板", "", false},
	{"my", "/my", "My requests", "我的流程", "workflow:instance:list", false},
	{"todo", "/todo", "To do", "待我审批", "", false},
	{"done", "/done", "Done", "已办任务", "", false},
	{"record", "/records", "Records", "审批记录", "", false},
	{"cc", "/cc", "Copied to me", "抄送给我", "", false},
	{"start", "/new", "New request", "发起申请", "workflow:instance:start", true},
	{"resubmit", "/requests/:id/resubmit", "Resubmit", "重新提交", "workflow:instance:start", true},
	{"approve", "/requests/:id", "Request", "流程审批", "", true},
}, {
	{name: "wf-set", path: "/admin", en: "Flow management", zh: "流程管理"},
	{"definition", "/admin/flows", "Flows", "流程定义", listDefinitions, false},
	{"formTemplate", "/admin/templates", "Form templates", "表单模板", "workflow:template:edit", false},
	{"design", "/admin/flows/:id", "Flow designer", "流程定义设计", access.EditDefinitions, true},
	{"monitor", "/admin/requests", "All requests", "流程监控", access.Monitor, false},
	{"webhook", "/admin/webhooks", "Webhooks", "Webhook", editWebhooks, false},
	{"automation", "/admin/automations", "Automations", "流程自动化", listDefinitions, false},
	{"schedule", "/admin/schedules", "Schedules", "定时发起", listDefinitions, false},
	{"job", "/admin/jobs", "Jobs", "作业", listDefinitions, false},
}}

func (s *Server) menuRoutes() {
	route(s, "GET /workflow/menu", member, "Read the workbench menu, filtered by permission", func(c *call, _ *none) (groups []menuEntry, _ error) {
		entry := func(p page) menuEntry {
			return menuEntry{Name: p.name, Path: p.path, Hidden: p.hidden, Meta: menuMeta{c.Language.Pick(definitions.Text{EN: p.en, ZH: p.zh})}}
		}
		for _, pages := range menu {
			group := entry(pages[0])
			for _, p := range pages[1:] {
				if p.permission == "" || c.Can(p.permission) || (p.permission == access.Monitor && len(c.ViewedFlows) > 0) {
					group.Children = append(group.Children, entry(p))
				}
			}
			if group.Children != nil {
				groups = append(groups, group)
			}
		}
		return groups, nil
	})
}
