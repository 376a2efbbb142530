// Package handover finds what depends on a person who is leaving, and moves it to a successor.
package handover

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/datatables"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/dependents"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/requests"
	"github.com/countersign/countersign/internal/visibility"
)

// Leaver is what still depends on a person who is leaving.
type Leaver struct {
	Tasks []requests.ListedTask `json:"tasks" nullable:"false" doc:"Their open tasks as assignee, on the requests that the caller may see."`
	Dependents
}

// Dependents are what moving a leaver's tasks leaves behind.
type Dependents struct {
	Withheld    int64       `json:"withheld" doc:"How many more open tasks they have, on requests that the caller may not see."`
	Definitions []Mention   `json:"definitions" nullable:"false" doc:"The current versions and drafts that name them."`
	Reports     []Dependent `json:"reports" nullable:"false" doc:"The people whom they manage."`
	Depts       []Dependent `json:"depts" nullable:"false" doc:"The departments that they lead."`
	Schedules   []Dependent `json:"schedules" nullable:"false" doc:"The enabled schedules that start requests in their name."`
	DataTables  []Dependent `json:"dataTables" nullable:"false" doc:"The data tables that name them, in present or coming rows or as an editor."`
	Rules       []Dependent `json:"rules" nullable:"false" doc:"The enabled rules that send them messages."`
	APIKeys     []Dependent `json:"apiKeys" nullable:"false" doc:"The keys that they made, which work only while they are enabled."`
	Controls    []Dependent `json:"controls" nullable:"false" doc:"The controls that name them among those whose approvals count."`
	Absences    []Dependent `json:"absences" nullable:"false" doc:"The present and coming absences that they cover, by who is away."`
}

// Dependent is one such thing.
type Dependent struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Mention is one place where a definition names a person.
type Mention struct {
	FlowID   int64  `json:"flowId"`
	FlowName string `json:"flowName"`
	Version  int    `json:"version"`
	NodeID   int64  `json:"nodeId,omitempty"`
	NodeName string `json:"nodeName,omitempty"`
	Setting  string `json:"setting" enum:"approverId,defaultApproverId,timeoutTransferUserId,startScope,viewers,userScope"`
}

// ReadLeaver reads what depends on a user, who may be disabled or deleted already.
func ReadLeaver(ctx context.Context, c *auth.Caller, userID int64) (leaver Leaver, err error) {
	if err := c.RequireAll(ctx, flows.EveryUser, userID); err != nil {
		return leaver, err
	}
	open := func() *bun.SelectQuery {
		tasks := requests.WithInstance(c.Tenant, (*requests.ListedTask)(nil))
		return tasks.Where("t.status "+db.OpenTask+" AND t.assignee_id = ?", userID)
	}
	leaver.Tasks = []requests.ListedTask{}
	if err := open().Where("?", visibility.Requests(c)).Order("t.task_id").Scan(ctx, &leaver.Tasks); err != nil {
		return leaver, fmt.Errorf("list a leaver's tasks: %w", err)
	}
	if leaver.Withheld, err = open().Where("NOT ?", visibility.Requests(c)).Count(ctx); err != nil {
		return leaver, fmt.Errorf("count a leaver's other tasks: %w", err)
	}
	for into, sql := range map[*[]Dependent]string{
		&leaver.Reports: dependents.SelectReports, &leaver.Depts: dependents.SelectDepts,
		&leaver.Schedules: dependents.SelectSchedules, &leaver.APIKeys: dependents.SelectAPIKeys,
		&leaver.Rules: dependents.SelectRules, &leaver.Absences: dependents.SelectAbsences,
		&leaver.DataTables: datatables.SelectNamingUser,
		&leaver.Controls:   dependents.SelectControls,
	} {
		*into = []Dependent{}
		ordered := "SELECT * FROM (" + sql + ") dependent (id, name) ORDER BY id"
		if err := c.Query(ordered, userID).Scan(ctx, into); err != nil {
			return leaver, fmt.Errorf("list what depends on a leaver: %w", err)
		}
	}
	leaver.Definitions, err = findMentions(ctx, c.Tenant, userID)
	return leaver, err
}

// findMentions leaves frozen versions out, since nobody can edit or start them.
func findMentions(ctx context.Context, t *db.Tenant, userID int64) ([]Mention, error) {
	var ids []int64
	err := t.Query(`
		SELECT flow_id FROM definitions d
		WHERE tenant = ?0 AND is_delete = 0 AND (status `+db.EnabledFlow+` OR is_draft = 1 OR NOT EXISTS (
			SELECT FROM definitions later
			WHERE (later.tenant, later.flow_code) = (d.tenant, d.flow_code)
				AND later.version > d.version AND later.is_delete = 0))
		ORDER BY flow_id`).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("list the versions that may name a leaver: %w", err)
	}
	mentions := []Mention{}
	for _, id := range ids {
		d, err := flows.Stored(ctx, t, id)
		if err != nil {
			return nil, err
		}
		for _, r := range d.References() {
			if r.Referent != definitions.UserReferent || r.ID != userID {
				continue
			}
			mention := Mention{FlowID: d.FlowID, FlowName: d.FlowName, Version: d.Version, Setting: r.Setting}
			if r.Node != nil {
				mention.NodeID, mention.NodeName = r.Node.NodeID, r.Node.NodeName
			}
			mentions = append(mentions, mention)
		}
	}
	return mentions, nil
}
