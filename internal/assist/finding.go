package assist

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/store"
)

// Finding is something wrong with a flow, found without a model.
type Finding struct {
	Rule     string           `json:"rule" required:"true" doc:"invalid, unreachable or empty_approver."`
	Severity string           `json:"severity" required:"true" enum:"error,warning" doc:"An error stops the flow from being published."`
	NodeID   *int64           `json:"nodeId" required:"true"`
	Message  string           `json:"message" required:"true"`
	Example  definitions.Form `json:"example,omitempty" doc:"A form that shows the fault, for rules that have one."`
}

// findings checks a definition as if it were being published, against today's directory.
func findings(ctx context.Context, c *store.Caller, d definitions.Definition) ([]Finding, error) {
	found := []Finding{}
	d.IsDraft = 0
	for _, problem := range d.Validate() {
		finding := Finding{Rule: "invalid", Severity: "error", Message: c.Language.Pick(problem.Message)}
		var i int
		if _, err := fmt.Sscanf(problem.Path, "nodes[%d]", &i); err == nil && i >= 0 && i < len(d.Nodes) {
			finding.NodeID = &d.Nodes[i].NodeID
		} else if _, err := fmt.Sscanf(problem.Path, "nodeLinks[%d]", &i); err == nil && i < len(d.NodeLinks) {
			finding.NodeID = &d.NodeLinks[i].SourceNodeID
		}
		found = append(found, finding)
	}
	warn := func(rule string, node definitions.Node, en, zh string) {
		found = append(found, Finding{Rule: rule, Severity: "warning", NodeID: &node.NodeID, Message: c.Language.Pick(definitions.Textf(en, zh, node.NodeName))})
	}
	// Only a valid flow can be compiled.
	if len(found) == 0 {
		graph, _ := definitions.Compile(d.Flow)
		for _, node := range unreachable(graph) {
			warn("unreachable", node, "No way leads to the node %q.", "没有任何路径能到达节点 %q。")
		}
	}
	for _, node := range d.Nodes {
		switch empty, err := findsNobody(ctx, c.Tenant, node); {
		case err != nil:
			return nil, err
		case !empty:
		case node.NodeType == definitions.CC:
			warn("empty_approver", node, "The node %q finds nobody today, so no copy would be sent.", "节点 %q 目前找不到任何人，将不会发出抄送。")
		case node.EmptyApproverStrategy == definitions.SkipEmpty:
			warn("empty_approver", node, "The node %q finds nobody today, so it would be skipped.", "节点 %q 目前找不到任何人，将被自动跳过。")
		default:
			warn("empty_approver", node, "The node %q finds nobody today, so requests would wait there.", "节点 %q 目前找不到任何人，申请将停在此处。")
		}
	}
	return found, nil
}

func unreachable(graph *definitions.Graph) (nodes []definitions.Node) {
	reached := map[*definitions.Vertex]bool{graph.Entry: true}
	for queue := []*definitions.Vertex{graph.Entry}; len(queue) > 0; queue = queue[1:] {
		for _, exit := range queue[0].Exits {
			for _, edge := range exit {
				if !reached[edge.To] {
					reached[edge.To], queue = true, append(queue, edge.To)
				}
			}
		}
	}
	for _, vertex := range graph.Nodes() {
		// A branch needs no link to an End node in order to end.
		if !reached[vertex] && vertex.NodeType != definitions.End {
			nodes = append(nodes, vertex.Node)
		}
	}
	return nodes
}

// findsNobody is false for a node whose people depend on the request.
func findsNobody(ctx context.Context, t *store.Tenant, node definitions.Node) (bool, error) {
	if _, fixed := namedKinds[node.ApproverType]; !fixed || !node.AsksPeople() {
		return false, nil
	}
	found, err := t.Resolve(ctx, engine.Query{Type: node.ApproverType, IDs: string(node.ApproverID)})
	if err == nil && len(found.People) == 0 && node.EmptyApproverStrategy == definitions.AskDefault {
		found, err = t.Resolve(ctx, engine.Query{Type: definitions.Users, IDs: fmt.Sprint(node.DefaultApproverID)})
	}
	return len(found.People) == 0, err
}
