package store

import (
	"context"
	"slices"

	"github.com/countersign/countersign/definitions"
)

// Legacy is what still depends on a person who is leaving.
type Legacy struct {
	Tasks       []ListedTask `json:"tasks" nullable:"false" doc:"Their open tasks as assignee, on the requests that the caller may see."`
	Definitions []Mention    `json:"definitions" nullable:"false" doc:"The current versions and drafts that name them."`
}

// Mention is one place where a definition names a person.
type Mention struct {
	FlowID   int64  `json:"flowId"`
	FlowName string `json:"flowName"`
	Version  int    `json:"version"`
	NodeID   int64  `json:"nodeId,omitempty"`
	NodeName string `json:"nodeName,omitempty"`
	Setting  string `json:"setting" enum:"approverId,defaultApproverId,timeoutTransferUserId,startScope,viewers"`
}

// Legacy reads what depends on a user, who may be disabled or deleted already.
func (c *Caller) Legacy(ctx context.Context, userID int64) (legacy Legacy, err error) {
	legacy = Legacy{Tasks: []ListedTask{}, Definitions: []Mention{}}
	if err := c.requireAll(ctx, table{users.noun, users.name, users.id, ""}, userID); err != nil {
		return legacy, err
	}
	err = c.withInstance((*ListedTask)(nil)).Where("t.status IN (0, 3) AND t.assignee_id = ? AND ?", userID, c.visible()).Order("t.task_id").Scan(ctx, &legacy.Tasks)
	if err != nil {
		return legacy, err
	}
	// Frozen versions are left out, since nobody can edit or start them.
	var ids []int64
	err = c.query(`
		SELECT flow_id FROM definitions d WHERE tenant = ?0 AND is_delete = 0 AND (status = 1 OR is_draft = 1 OR NOT EXISTS (
			SELECT FROM definitions later WHERE (later.tenant, later.flow_code) = (d.tenant, d.flow_code) AND later.version > d.version AND later.is_delete = 0))
		ORDER BY flow_id`).Scan(ctx, &ids)
	for i := 0; i < len(ids) && err == nil; i++ {
		var d definitions.Definition
		d, err = c.Definition(ctx, ids[i])
		legacy.Definitions = append(legacy.Definitions, mentions(d, userID)...)
	}
	return legacy, err
}

func mentions(d definitions.Definition, userID int64) (found []Mention) {
	look := func(node definitions.Node, setting string, ids ...int64) {
		if slices.Contains(ids, userID) {
			found = append(found, Mention{FlowID: d.FlowID, FlowName: d.FlowName, Version: d.Version, NodeID: node.NodeID, NodeName: node.NodeName, Setting: setting})
		}
	}
	for _, node := range d.Nodes {
		look(node, "approverId", namedUsers(node)...)
		look(node, "defaultApproverId", node.DefaultApproverID)
		look(node, "timeoutTransferUserId", node.TimeoutTransferUserID)
	}
	look(definitions.Node{}, "startScope", d.StartScope.UserIDs...)
	look(definitions.Node{}, "viewers", d.Viewers.UserIDs...)
	return found
}
