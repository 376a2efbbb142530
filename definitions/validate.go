package definitions

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// validator gathers two kinds of fault: those that nothing may have, and those that only a draft may.
type validator struct {
	draft    bool
	problems Problems
}

// unsound notes a fault that a draft is allowed to have.
func (v *validator) unsound(path, en, zh string, args ...any) {
	if !v.draft {
		v.problems.addf(path, en, zh, args...)
	}
}

func (v *validator) length(path, text string, limit int) {
	if utf8.RuneCountInString(text) > limit {
		v.problems.addf(path, "The text may have at most %d characters.", "文本最多 %d 个字符。", limit)
	}
}

func (v *validator) name(path, text string, limit int) {
	if text == "" || strings.ContainsFunc(text, unicode.IsControl) {
		v.problems.addf(path, "%s is required, on one line.", "%s 为必填项，且不能换行。", path)
	}
	v.length(path, text, limit)
}

// Validate finds the faults that stop the definition from being saved. A draft may be unfinished,
// but must be well formed.
func (d *Definition) Validate() Problems {
	v := validator{draft: d.IsDraft == 1}
	v.name("flowCode", d.FlowCode, 64)
	v.name("flowName", d.FlowName, 100)
	v.length("description", d.Description, 500)
	if d.Status != Disabled && d.Status != Enabled {
		v.problems.addf("status", "status must be 0 (disabled) or 1 (enabled).", "status 须为 0（停用）或 1（启用）。")
	}
	if d.IsDraft != 0 && d.IsDraft != 1 {
		v.problems.addf("isDraft", "isDraft must be 0 or 1.", "isDraft 须为 0 或 1。")
	}
	if d.FormType != FormDesigner && d.FormType != FormExternal {
		v.problems.addf("formType", `formType must be "designer" or "external".`, `formType 须为 "designer" 或 "external"。`)
	}
	v.scope("startScope", d.StartScope)
	v.scope("viewers", d.Viewers)
	v.flow(&d.Flow)
	if v.problems != nil || v.draft {
		return v.problems
	}
	graph, problems := Compile(d.Flow)
	if problems != nil {
		return problems
	}
	v.start(&d.Flow, graph)
	return v.problems
}

// start refuses a Start node whose forgotten link would approve every request with nobody asked.
func (v *validator) start(f *Flow, graph *Graph) {
	i := slices.IndexFunc(f.Nodes, func(n Node) bool { return n.NodeType == Start })
	if i < 0 || slices.ContainsFunc(f.NodeLinks, func(l Link) bool { return l.SourceNodeID == f.Nodes[i].NodeID }) {
		return
	}
	if slices.ContainsFunc(f.Nodes, func(n Node) bool { return n.NodeType == Approval }) && !graph.mayAsk() {
		v.problems.addf(index("nodes", i), "%s has no out-link, so every request would be approved with nobody asked. Link it to the first step.",
			"%s 没有出边，所有申请都将在无人审批的情况下通过。请将其连接到第一个节点。", f.Nodes[i].title())
	}
}

func (v *validator) flow(f *Flow) {
	if problems := checkCounts(len(f.Nodes), len(f.NodeLinks)); problems != nil {
		v.problems = append(v.problems, problems...)
		return
	}
	if data, err := Encode(f); err != nil || len(data) > MaxGraphBytes {
		v.problems.addf("nodes", "The nodes, links and form items may take at most %d MiB together.", "节点、连线和表单项合计最多 %d MiB。", MaxGraphBytes>>20)
		return
	}
	v.form(f.FormItems)
	v.settings(f)
	if len(f.Nodes) == 0 {
		v.unsound("nodes", "A flow needs at least one node.", "流程至少需要一个节点。")
	}
	byID := map[int64]*Node{}
	for i := range f.Nodes {
		node, path := &f.Nodes[i], index("nodes", i)
		if node.NodeID == 0 || node.NodeID > maxNodeID || node.NodeID < -maxNodeID || byID[node.NodeID] != nil {
			v.problems.addf(at(path, "nodeId"), "%s needs an id of its own, of at most 15 digits and not 0. Give new nodes -1, -2 and so on.",
				"%s 的 ID 须唯一、不为 0 且不超过 15 位。新节点请使用 -1、-2 等。", node.title())
		}
		byID[node.NodeID] = node
		v.node(node, path, f.FormItems)
		if node.NodeType == Start && slices.ContainsFunc(f.Nodes[:i], func(n Node) bool { return n.NodeType == Start }) {
			v.unsound(at(path, "nodeType"), "%s is a second Start node.", "%s 是重复的开始节点。", node.title())
		}
	}
	for i, node := range f.Nodes {
		if node.RejectStrategy == ToFixedNode && byID[node.RejectTargetNodeID] == nil {
			v.unsound(at(index("nodes", i), "rejectTargetNodeId"), "%s: rejectTargetNodeId must name a node of this flow.", "%s：rejectTargetNodeId 须为本流程的节点。", node.title())
		}
	}
	v.links(f, byID)
}

func (v *validator) links(f *Flow, byID map[int64]*Node) {
	leaving, conditional := map[int64]int{}, map[int64]int{}
	for i, link := range f.NodeLinks {
		path := index("nodeLinks", i)
		source, target := byID[link.SourceNodeID], byID[link.TargetNodeID]
		if source == nil || target == nil {
			key, id := "sourceNodeId", link.SourceNodeID
			if source != nil {
				key, id = "targetNodeId", link.TargetNodeID
			}
			v.problems.addf(at(path, key), "The link from %d to %d names node %d, which is not in the flow.", "从 %d 到 %d 的连线引用了不存在的节点 %d。", link.SourceNodeID, link.TargetNodeID, id)
			continue
		}
		condition, fault := parseCondition(link.ConditionJSON, f.FormItems)
		if fault != nil {
			v.unsound(at(path, "conditionJson"), "The link from %s to %s has a bad condition. %s", "从 %s 到 %s 的连线条件有误。%s", quoted(source.NodeName), quoted(target.NodeName), *fault)
		}
		leaving[source.NodeID]++
		if condition != nil || fault != nil {
			conditional[source.NodeID]++
		}
	}
	for i := range f.Nodes {
		node := &f.Nodes[i]
		switch {
		case node.NodeType == Gateway && (leaving[node.NodeID] < 2 || conditional[node.NodeID] == 0):
			v.unsound(index("nodes", i), "%s is a condition gateway: it needs two or more out-links, at least one with a condition.", "%s 是条件网关，须有至少两条出边，且至少一条带条件。", node.title())
		case node.NodeType == Fork && leaving[node.NodeID] < 2:
			v.unsound(index("nodes", i), "%s is a fork: it needs two or more out-links.", "%s 是并行分叉，须有至少两条出边。", node.title())
		}
	}
}
