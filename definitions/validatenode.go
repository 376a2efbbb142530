package definitions

import (
	"slices"

	"github.com/shopspring/decimal"
)

const (
	maxNodeID       = 1e15 - 1
	maxGroup        = 1<<31 - 1
	maxTimeoutHours = 10 * 365 * 24
)

func (n *Node) title() Text {
	return Textf("Node %s (id %d)", "节点 %s（ID %d）", quoted(n.NodeName), n.NodeID)
}

func (v *validator) node(n *Node, path string, items []FormItem) {
	v.length(at(path, "nodeName"), n.NodeName, 100)
	v.length(at(path, "nodeKey"), n.NodeKey, 64)
	v.length(at(path, "conditionField"), n.ConditionField, 100)
	v.length(at(path, "conditionValue"), string(n.ConditionValue), 100)
	v.length(at(path, "defaultApproverName"), n.DefaultApproverName, 100)
	v.enums(n, path)
	if n.TimeoutHours < 0 || n.TimeoutHours > maxTimeoutHours {
		v.problems.addf(at(path, "timeoutHours"), "%s: timeoutHours must be from 0 to %d.", "%s：timeoutHours 须在 0 到 %d 之间。", n.title(), maxTimeoutHours)
	}
	if len(n.ApproverID.Words()) > MaxApprovers {
		v.problems.addf(at(path, "approverId"), "%s may have at most %d approvers.", "%s 最多 %d 个审批人。", n.title(), MaxApprovers)
	}
	if n.NodeName == "" && n.AsksPeople() {
		v.unsound(at(path, "nodeName"), "%s needs a name.", "%s 缺少名称。", n.title())
	}
	if n.NodeType == Gateway && n.ParallelGroup != 0 {
		v.unsound(at(path, "parallelGroup"), "%s is a condition gateway and cannot be in a parallel group.", "%s 是条件网关，不能加入并行分组。", n.title())
	}
	if _, ok := n.ratio(); !ok {
		v.unsound(at(path, "passRatio"), "%s: passRatio must be above 0 and at most 1.", "%s：passRatio 须大于 0 且不大于 1。", n.title())
	}
	if _, fault := n.ownCondition(items); fault != nil {
		v.unsound(at(path, "conditionField"), "%s has a bad condition. %s", "%s 的条件有误。%s", n.title(), *fault)
	}
	if n.AsksPeople() {
		v.approvers(n, at(path, "approverId"), items)
	}
	for i, permission := range n.FieldPermissions {
		// A misspelt key would leave the real field unprotected.
		v.fields(n, at(index(at(path, "fieldPermissions"), i), "fieldKeys"), permission.FieldKeys, items)
	}
}

func (v *validator) enums(n *Node, path string) {
	check := func(key string, value int, known bool) {
		if !known {
			v.problems.addf(at(path, key), "%s: %d is not a known %s.", "%s：%d 不是有效的 %s。", n.title(), value, key)
		}
	}
	within := func(key string, value, highest int) { check(key, value, value >= 0 && value <= highest) }
	check("nodeType", int(n.NodeType), slices.Contains([]NodeType{Start, Approval, CC, End, Gateway, Fork, Join}, n.NodeType))
	within("approverType", int(n.ApproverType), int(Manager))
	within("signType", int(n.SignType), int(Ratio))
	within("emptyApproverStrategy", int(n.EmptyApproverStrategy), int(Hold))
	within("conditionOp", int(n.ConditionOp), int(Ne))
	within("timeoutAction", int(n.TimeoutAction), int(TimeoutTransfer))
	within("parallelGroup", n.ParallelGroup, maxGroup)
	for i, permission := range n.FieldPermissions {
		kind := permission.PermissionType
		check(at(index("fieldPermissions", i), "permissionType"), int(kind), kind >= Visible && kind <= Hidden)
	}
}

func (v *validator) approvers(n *Node, path string, items []FormItem) {
	switch n.ApproverType {
	case Manager:
	case FormField:
		if len(n.ApproverID.Words()) == 0 {
			v.unsound(path, "%s takes its approvers from the form: approverId must name the field.", "%s 的审批人来自表单，approverId 须填写字段 key。", n.title())
		}
		v.fields(n, path, n.ApproverID, items)
	default:
		if _, ok := ParseIDs(string(n.ApproverID)); !ok {
			v.unsound(path, "%s: approverId must be ids separated by commas, not %s.", "%s：approverId 须为逗号分隔的 ID，而不是 %s。", n.title(), quoted(string(n.ApproverID)))
		}
	}
}

func (v *validator) fields(n *Node, path string, fields CommaList, items []FormItem) {
	for _, field := range fields.Words() {
		if len(items) > 0 && findItem(items, field) == nil {
			v.unsound(path, "%s: %s", "%s：%s", n.title(), unknownField(field))
			return
		}
	}
}

// ratio is the node's passRatio, 1 by default. Designers that always send the key send 0 on
// nodes of another sign type, where it means nothing.
func (n *Node) ratio() (decimal.Decimal, bool) {
	one := decimal.NewFromInt(1)
	ratio, ok := parseJSONNumber(string(n.PassRatio))
	if n.PassRatio == "" || (ok && ratio.IsZero() && n.SignType != Ratio) {
		return one, true
	}
	return ratio, ok && ratio.IsPositive() && ratio.LessThanOrEqual(one)
}
