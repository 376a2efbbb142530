package assist

import (
	"context"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/calendars"
	"github.com/countersign/countersign/internal/datatables"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/directory"
	"github.com/countersign/countersign/internal/flows"
)

// maxOffered bounds the tables and the flows in a question, since each brings a list of its own.
const maxOffered = 50

// commission is what the model is given to draft a flow from, or to repair its draft.
type commission struct {
	Description string    `json:"description"`
	Roles       []string  `json:"roles"`
	Departments []string  `json:"departments"`
	Calendars   []string  `json:"calendars,omitempty"`
	Tables      []outline `json:"dataTables,omitempty"`
	Flows       []outline `json:"otherFlows,omitempty"`
	Previous    *sketch   `json:"previousAttempt,omitempty"`
	Errors      []string  `json:"errors,omitempty"`
}

// outline is a data table without its rows, or a flow with the fields that a formula can count with.
type outline struct {
	Code   string         `json:"code"`
	Name   string         `json:"name"`
	Fields []outlineField `json:"fields,omitempty"`
}

type outlineField struct {
	Field string `json:"field"`
	Label string `json:"label"`
	Type  string `json:"type"`
}

func commissionOf(ctx context.Context, c *auth.Caller, description string) (commission, error) {
	order := commission{Description: description, Roles: []string{}, Departments: []string{}}
	roles, err := directory.RoleOptions(ctx, c.Tenant, db.Pick{})
	if err != nil {
		return order, err
	}
	for _, role := range roles {
		order.Roles = append(order.Roles, role.RoleName)
	}
	depts, err := directory.DeptOptions(ctx, c.Tenant, db.Pick{})
	if err != nil {
		return order, err
	}
	for _, dept := range depts {
		order.Departments = append(order.Departments, dept.DeptName)
	}
	if order.Calendars, err = calendarsOf(ctx, c); err != nil {
		return order, err
	}
	if order.Tables, err = tablesOf(ctx, c); err != nil {
		return order, err
	}
	order.Flows, err = flowsOf(ctx, c)
	return order, err
}

func calendarsOf(ctx context.Context, c *auth.Caller) (names []string, err error) {
	if !c.Designs() {
		return nil, nil
	}
	all, err := calendars.Options(ctx, c.Tenant, db.Pick{})
	for _, calendar := range all {
		names = append(names, calendar.Name)
	}
	return names, err
}

func tablesOf(ctx context.Context, c *auth.Caller) (all []outline, err error) {
	readable, err := datatables.List(ctx, c, "", db.Paging{PageNum: 1, PageSize: maxOffered})
	for _, table := range readable.Result {
		offered := outline{Code: table.Code, Name: table.Name}
		for _, column := range table.Columns {
			offered.Fields = append(offered.Fields, outlineField{column.Field, column.Label, string(column.Type)})
		}
		all = append(all, offered)
	}
	return all, err
}

func flowsOf(ctx context.Context, c *auth.Caller) (all []outline, err error) {
	startable, err := flows.StartableFlows(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, flow := range startable[:min(len(startable), maxOffered)] {
		graph, err := flows.Graph(ctx, c.Tenant, flow.RevisionID)
		if err != nil {
			return nil, err
		}
		offered := outline{Code: flow.FlowCode, Name: flow.FlowName}
		for _, item := range graph.SightFrom([]int64{0}).Items(graph.Items) {
			if item.Type == definitions.ItemNumber {
				offered.Fields = append(offered.Fields, outlineField{item.Field, item.Label, string(item.Type)})
			}
		}
		all = append(all, offered)
	}
	return all, nil
}

func (c commission) offersTable(code string) bool {
	return slices.ContainsFunc(c.Tables, func(table outline) bool { return table.Code == code })
}
