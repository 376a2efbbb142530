package assist

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// sketch is a flow as a model writes it: words for numbers, and names for ids. It has no way to
// say "approve on timeout", "skip when nobody is found" or "call this webhook".
type sketch struct {
	FlowCode    string       `json:"flowCode" doc:"Short, in lower-case letters and hyphens."`
	FlowName    string       `json:"flowName"`
	Description string       `json:"description"`
	FormItems   []sketchItem `json:"formItems" nullable:"false"`
	Rules       sketchRules  `json:"rules"`
	Nodes       []sketchNode `json:"nodes" nullable:"false"`
	NodeLinks   []sketchLink `json:"nodeLinks" nullable:"false"`

	NumberFormat  string   `json:"numberFormat" doc:"Empty for no numbers."`
	SummaryFields []string `json:"summaryFields" nullable:"false"`
	ResubmitTo    string   `json:"resubmitTo" enum:"entry,rejecter"`

	ReapproveFields []string `json:"reapproveFields" nullable:"false"`
}

func (s *sketch) Usable() bool { return s.Nodes != nil && len(s.Nodes) <= definitions.MaxNodes }

type sketchNode struct {
	NodeID       int64    `json:"nodeId" doc:"-1, -2, -3 and so on."`
	NodeName     string   `json:"nodeName"`
	NodeType     string   `json:"nodeType" enum:"approval,work,cc,gateway,fork,join,end"`
	ApproverType string   `json:"approverType" enum:"none,users,roles,departments,departmentLeaders,manager,formField"`
	Approvers    []string `json:"approvers" nullable:"false" doc:"Names, or the keys of user fields."`
	SignType     string   `json:"signType" enum:"any,all,inTurn,ratio"`
	PassRatio    float64  `json:"passRatio" doc:"For ratio only: above 0, at most 1."`
	TimeoutHours float64  `json:"timeoutHours" doc:"When to remind; 0 for never."`
	HiddenFields []string `json:"hiddenFields" nullable:"false"`

	EditableFields    []string `json:"editableFields" nullable:"false"`
	CorrectableFields []string `json:"correctableFields" nullable:"false"`
	Claim             bool     `json:"claim"`
}

type sketchLink struct {
	SourceNodeID int64              `json:"sourceNodeId"`
	TargetNodeID int64              `json:"targetNodeId"`
	Match        string             `json:"match" enum:"all,any"`
	Conditions   []sketchComparison `json:"conditions" nullable:"false"`
}

type sketchComparison struct {
	Field string             `json:"field"`
	Op    string             `json:"op" enum:"lt,le,gt,ge,eq,ne"`
	Value definitions.Scalar `json:"value"`
}

// The words of a sketch. "" stands for a key that JSON mode let the model leave out.
var (
	nodeTypes = map[string]definitions.NodeType{
		"approval": definitions.Approval, "cc": definitions.CC, "gateway": definitions.Gateway,
		"fork": definitions.Fork, "join": definitions.Join, "end": definitions.End, "work": definitions.Work,
	}
	approverTypes = map[string]definitions.ApproverType{
		"none": definitions.Users, "users": definitions.Users, "roles": definitions.Roles,
		"departments": definitions.Depts, "departmentLeaders": definitions.DeptLeaders,
		"manager": definitions.Manager, "formField": definitions.FormField,
	}
	signTypes = map[string]definitions.SignType{
		"": definitions.OrSign, "any": definitions.OrSign, "all": definitions.AndSign,
		"inTurn": definitions.Sequential, "ratio": definitions.Ratio,
	}
	logicTypes = map[string]int{"": definitions.And, "all": definitions.And, "any": definitions.Or}
	operators  = map[string]definitions.Operator{
		"lt": definitions.Lt, "le": definitions.Le, "gt": definitions.Gt, "ge": definitions.Ge,
		"eq": definitions.Eq, "ne": definitions.Ne, "withinDept": definitions.WithinDept,
	}
)

func meaning[T any](words map[string]T, word, path string, problems *fault.Problems) T {
	value, known := words[word]
	if !known {
		problems.Add(path, text.Of("assist.unknown_word", text.Clip(word, 60)))
	}
	return value
}

// definition translates the sketch, all but its names of people, roles and departments.
func (s *sketch) definition(order commission) (d definitions.Definition, problems fault.Problems) {
	d = definitions.New()
	d.FlowCode, d.FlowName = strings.TrimSpace(s.FlowCode), strings.TrimSpace(s.FlowName)
	d.Description = strings.TrimSpace(s.Description)
	d.NumberFormat, d.SummaryFields, d.ResubmitTo = strings.TrimSpace(s.NumberFormat), s.SummaryFields, s.ResubmitTo
	d.ReapproveFields = s.ReapproveFields
	d.FormItems, d.Nodes, d.NodeLinks = []definitions.FormItem{}, []definitions.Node{}, []definitions.Link{}
	for _, given := range s.FormItems {
		d.FormItems = append(d.FormItems, given.item())
	}
	ruler{order, d.FormItems, &problems}.apply(s.Rules)
	for i, given := range s.Nodes {
		d.Nodes = append(d.Nodes, given.node(i, &problems))
	}
	for i, given := range s.NodeLinks {
		d.NodeLinks = append(d.NodeLinks, given.link(i, &problems))
	}
	return d, problems
}

func commaList(words []string) definitions.CommaList {
	return definitions.CommaList(strings.Join(words, ","))
}

// unsaved makes an id negative, as those of new nodes are.
func unsaved(id int64) int64 { return min(id, -id) }

func (n sketchNode) node(i int, problems *fault.Problems) definitions.Node {
	path := fmt.Sprintf("nodes[%d].", i)
	node := definitions.Node{NodeID: unsaved(n.NodeID), NodeName: strings.TrimSpace(n.NodeName), NodeOrder: i + 1}
	node.NodeType = meaning(nodeTypes, n.NodeType, path+"nodeType", problems)
	if !node.AsksPeople() {
		return node
	}
	node.ApproverType = meaning(approverTypes, n.ApproverType, path+"approverType", problems)
	node.SignType = meaning(signTypes, n.SignType, path+"signType", problems)
	node.EmptyApproverStrategy, node.TimeoutHours = definitions.Hold, n.TimeoutHours
	if node.ApproverType == definitions.FormField {
		node.ApproverID = commaList(n.Approvers)
	}
	if node.SignType == definitions.Ratio {
		node.PassRatio = json.Number(strconv.FormatFloat(n.PassRatio, 'f', -1, 64))
	}
	node.Claim, node.CorrectableFields = n.Claim, n.CorrectableFields
	permit := func(kind definitions.PermissionType, fields []string) {
		if len(fields) > 0 {
			permission := definitions.FieldPermission{PermissionType: kind, FieldKeys: commaList(fields)}
			node.FieldPermissions = append(node.FieldPermissions, permission)
		}
	}
	permit(definitions.Hidden, n.HiddenFields)
	permit(definitions.Editable, n.EditableFields)
	return node
}

func (l sketchLink) link(i int, problems *fault.Problems) definitions.Link {
	link := definitions.Link{SourceNodeID: unsaved(l.SourceNodeID), TargetNodeID: unsaved(l.TargetNodeID), Sort: i + 1}
	if len(l.Conditions) == 0 {
		return link
	}
	path := fmt.Sprintf("nodeLinks[%d].", i)
	condition := definitions.Condition{LogicType: meaning(logicTypes, l.Match, path+"match", problems)}
	for _, c := range l.Conditions {
		op := meaning(operators, c.Op, path+"conditions", problems)
		comparison := definitions.Condition{Field: c.Field, Op: op, Value: definitions.Constant(c.Value)}
		condition.Conditions = append(condition.Conditions, comparison)
	}
	if len(condition.Conditions) == 1 {
		condition = condition.Conditions[0]
	}
	link.ConditionJSON, _ = document.Encode(condition) // It holds only text and numbers.
	return link
}
