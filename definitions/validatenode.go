package definitions

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

const (
	maxNodeID       = 1e15 - 1
	maxLevels       = 50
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
	v.hours(n, path, "timeoutHours", n.TimeoutHours)
	v.hours(n, path, "remindEveryHours", n.RemindEveryHours)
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
		v.subject(n, at(path, "subjectField"), items)
	}
	v.permissions(n.title(), at(path, "fieldPermissions"), n.FieldPermissions, items)
	v.fields(n.title(), at(path, "requiredFields"), n.RequiredFields, items)
	access := newFieldAccess(n.FieldPermissions)
	if i := slices.IndexFunc(n.RequiredFields, func(field string) bool { return !access.shows(field) }); i >= 0 {
		v.unsound(at(path, "requiredFields"), "%s requires the field %s, which it cannot see.", "%s 要求填写字段 %s，但该字段对其不可见。", n.title(), quoted(n.RequiredFields[i]))
	}
}

func (v *validator) hours(n *Node, path, key string, hours float64) {
	if hours < 0 || hours > maxTimeoutHours {
		v.problems.addf(at(path, key), "%s: %s must be from 0 to %d.", "%s：%s 须在 0 到 %d 之间。", n.title(), key, maxTimeoutHours)
	}
}

func (v *validator) unknownValue(owner Text, path, key string, value int) {
	v.problems.addf(at(path, key), "%s: %d is not a known %s.", "%s：%d 不是有效的 %s。", owner, value, key)
}

func (v *validator) enum(owner Text, path, key string, value, highest int) {
	if value < 0 || value > highest {
		v.unknownValue(owner, path, key, value)
	}
}

func (v *validator) enums(n *Node, path string) {
	title := n.title()
	if !slices.Contains([]NodeType{Start, Approval, CC, End, Gateway, Fork, Join}, n.NodeType) {
		v.unknownValue(title, path, "nodeType", int(n.NodeType))
	}
	v.enum(title, path, "approverType", int(n.ApproverType), int(OwnDeptLeaders))
	v.enum(title, path, "signType", int(n.SignType), int(Ratio))
	v.enum(title, path, "emptyApproverStrategy", int(n.EmptyApproverStrategy), int(Hold))
	v.enum(title, path, "conditionOp", int(n.ConditionOp), int(WithinDept))
	v.enum(title, path, "timeoutAction", int(n.TimeoutAction), int(TimeoutTransfer))
	v.enum(title, path, "parallelGroup", n.ParallelGroup, maxGroup)
	v.enum(title, path, "vetoRule", int(n.VetoRule), int(WhenUnwinnable))
	v.enum(title, path, "rejectStrategy", int(n.RejectStrategy), int(ToChosenNode))
	for _, action := range n.DisabledActions {
		if !slices.Contains(optionalActions, action) {
			v.problems.addf(at(path, "disabledActions"), "%s: %s cannot be disabled. These can: %s.", "%s：%s 不可禁用，可禁用的有 %s。", title, quoted(action), strings.Join(optionalActions, ", "))
		}
	}
}

func (v *validator) permissions(owner Text, path string, permissions []FieldPermission, items []FormItem) {
	for i, permission := range permissions {
		if kind := permission.PermissionType; kind < Visible || kind > Hidden {
			v.unknownValue(owner, index(path, i), "permissionType", int(kind))
		}
		// A misspelt key would leave the real field unprotected.
		v.fields(owner, at(index(path, i), "fieldKeys"), permission.FieldKeys.Words(), items)
	}
}

func (v *validator) approvers(n *Node, path string, items []FormItem) {
	switch {
	case n.ApproverType.StartsFromPerson():
		if _, ok := n.levels(); !ok {
			v.unsound(path, "%s: approverId must be a number of levels, at most %d, not %s.", "%s：approverId 须为层级数，最多 %d，而不是 %s。", n.title(), maxLevels, quoted(string(n.ApproverID)))
		}
	case n.ApproverType == FormField:
		if len(n.ApproverID.Words()) == 0 {
			v.unsound(path, "%s takes its approvers from the form: approverId must name the field.", "%s 的审批人来自表单，approverId 须填写字段 key。", n.title())
		}
		v.fields(n.title(), path, n.ApproverID.Words(), items)
	default:
		if _, ok := ParseIDs(string(n.ApproverID)); !ok {
			v.unsound(path, "%s: approverId must be ids separated by commas, not %s.", "%s：approverId 须为逗号分隔的 ID，而不是 %s。", n.title(), quoted(string(n.ApproverID)))
		}
	}
}

func (v *validator) subject(n *Node, path string, items []FormItem) {
	if n.SubjectField == "" || len(items) == 0 || !n.ApproverType.StartsFromPerson() {
		return
	}
	if item := findItem(items, n.SubjectField); item == nil || item.Type != ItemUser {
		v.unsound(path, "%s: subjectField must name a user field of the form, not %s.", "%s：subjectField 须为表单中的人员字段，而不是 %s。", n.title(), quoted(n.SubjectField))
	}
}

func (v *validator) fields(owner Text, path string, fields []string, items []FormItem) {
	for _, field := range fields {
		if len(items) > 0 && findItem(items, field) == nil {
			v.unsound(path, "%s: %s", "%s：%s", owner, unknownField(field))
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
