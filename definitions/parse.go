package definitions

import (
	"encoding/json"
	"strings"
)

// Read lays a JSON document over the definition: keys that the document leaves out keep their
// value. It finds what cannot be read; Validate finds what makes no sense.
func (d *Definition) Read(data []byte) Problems {
	if problems := CheckJSON(data, ""); problems != nil {
		return problems
	}
	// The parts are read one by one so that a fault can name its place.
	document := struct {
		*Definition
		FormItems  json.RawMessage   `json:"formItems"`
		DesignJSON json.RawMessage   `json:"designJson"`
		Nodes      []json.RawMessage `json:"nodes"`
		NodeLinks  []json.RawMessage `json:"nodeLinks"`

		StartScope                json.RawMessage `json:"startScope"`
		Viewers                   json.RawMessage `json:"viewers"`
		ApplicantFieldPermissions json.RawMessage `json:"applicantFieldPermissions"`
	}{Definition: d}
	problems := Decode(data, &document, "")
	if problems != nil {
		return problems
	}
	if problems = checkCounts(len(document.Nodes), len(document.NodeLinks)); problems != nil {
		return problems
	}
	note := func(found Problems) {
		for _, problem := range found {
			problems.Add(problem.Path, problem.Message)
		}
	}
	note(replace(document.StartScope, &d.StartScope, "startScope"))
	note(replace(document.Viewers, &d.Viewers, "viewers"))
	note(replace(document.ApplicantFieldPermissions, &d.ApplicantFieldPermissions, "applicantFieldPermissions"))
	var found Problems
	d.FlowCode, d.FlowName = strings.TrimSpace(d.FlowCode), strings.TrimSpace(d.FlowName)
	if document.FormItems != nil {
		d.FormItems, found = ParseItems(document.FormItems)
		note(found)
	}
	if document.DesignJSON != nil {
		d.DesignJSON, found = unwrap(document.DesignJSON, "designJson")
		note(found)
	}
	if document.Nodes != nil {
		d.Nodes = make([]Node, len(document.Nodes))
		for i, raw := range document.Nodes {
			note(readNode(raw, &d.Nodes[i], index("nodes", i)))
		}
	}
	if document.NodeLinks != nil {
		d.NodeLinks = make([]Link, len(document.NodeLinks))
		for i, raw := range document.NodeLinks {
			link := &d.NodeLinks[i]
			note(Decode(raw, link, index("nodeLinks", i)))
			// A draft may keep a condition that does not parse; Validate reports it later.
			link.ConditionJSON, _ = unwrap(link.ConditionJSON, "")
		}
	}
	return problems
}

func readNode(data []byte, node *Node, path string) Problems {
	// The zero type is Start: a forgotten nodeType must not turn an approval into nothing.
	const absent = NodeType(-1 << 31)
	node.NodeType = absent
	problems := Decode(data, node, path)
	if problems == nil && node.NodeType == absent {
		problems.addf(at(path, "nodeType"), "%s needs a nodeType.", "%s 缺少 nodeType。", node.title())
	}
	node.NodeName, node.ConditionField = strings.TrimSpace(node.NodeName), strings.TrimSpace(node.ConditionField)
	node.SubjectField = strings.TrimSpace(node.SubjectField)
	return problems
}

func checkCounts(nodes, links int) (problems Problems) {
	if nodes > MaxNodes {
		problems.addf("nodes", "A flow may have at most %d nodes.", "一个流程最多 %d 个节点。", MaxNodes)
	}
	if links > MaxLinks {
		problems.addf("nodeLinks", "A flow may have at most %d links.", "一个流程最多 %d 条连线。", MaxLinks)
	}
	return problems
}
