package definitions

import (
	"encoding/json"
	"strings"
)

// Operator compares a field with a constant.
type Operator int

// The operators. Always means "no condition", and is valid only on a node.
const (
	Always Operator = iota
	Lt
	Le
	Gt
	Ge
	Eq
	Ne
)

// Values of Condition.LogicType.
const (
	And = 0
	Or  = 1
)

// Condition is one comparison, or a group of conditions.
type Condition struct {
	Field      string      `json:"field,omitempty"`
	Op         Operator    `json:"op,omitempty"`
	Value      Scalar      `json:"value,omitempty"`
	LogicType  int         `json:"logicType,omitempty"`
	Conditions []Condition `json:"conditions,omitempty"`

	itemType ItemType
	constant operand
}

// parseCondition reads a link's condition; nil means that it has none.
func parseCondition(data json.RawMessage, items []FormItem) (*Condition, *Text) {
	data, problems := unwrap(data, "")
	if data == nil {
		return nil, nil
	}
	var condition Condition
	if problems == nil {
		problems = Decode(data, &condition, "")
	}
	if problems != nil {
		return nil, &problems[0].Message
	}
	return &condition, condition.prepare(items, 0)
}

// ownCondition returns the node's own condition; nil means that it has none.
func (n *Node) ownCondition(items []FormItem) (*Condition, *Text) {
	if n.ConditionOp == Always || !n.AsksPeople() {
		return nil, nil
	}
	condition := &Condition{Field: n.ConditionField, Op: n.ConditionOp, Value: n.ConditionValue}
	return condition, condition.prepare(items, 0)
}

// prepare checks the condition and reads its constants as their fields' types.
func (c *Condition) prepare(items []FormItem, groups int) *Text {
	if c.Conditions == nil {
		return c.prepareComparison(items)
	}
	switch {
	case c.Field != "" || c.Op != Always || c.Value != "":
		return faultf("Give either field, op and value, or logicType and conditions.", "请只填写 field、op、value，或只填写 logicType、conditions。")
	case c.LogicType != And && c.LogicType != Or:
		return faultf("logicType must be 0 (and) or 1 (or).", "logicType 须为 0（且）或 1（或）。")
	case len(c.Conditions) == 0:
		return faultf("A group needs at least one condition.", "条件组至少需要一个条件。")
	case groups == MaxConditionDepth:
		return faultf("Groups may be nested at most %d deep.", "条件组最多嵌套 %d 层。", MaxConditionDepth)
	}
	for i := range c.Conditions {
		if fault := c.Conditions[i].prepare(items, groups+1); fault != nil {
			return fault
		}
	}
	return nil
}

func (c *Condition) prepareComparison(items []FormItem) *Text {
	c.Field = strings.TrimSpace(c.Field)
	text := strings.TrimSpace(string(c.Value))
	if c.Field == "" || text == "" || c.Op < Lt || c.Op > Ne {
		return faultf("A comparison needs a field, an op from %d to %d and a value.", "比较条件需要 field、op（%d 到 %d）和 value。", Lt, Ne)
	}
	item := findItem(items, c.Field)
	if item == nil && len(items) > 0 {
		fault := unknownField(c.Field)
		return &fault
	}
	if item != nil {
		c.itemType = item.Type
	}
	if _, isDate := parseDate(text); isDate && c.itemType == ItemDatetime {
		text += " 00:00"
	}
	switch c.itemType {
	case ItemNumber, ItemDate, ItemDatetime, ItemSwitch:
		value, fault := (&FormItem{Type: c.itemType}).convert(text)
		if fault != nil {
			return faultf("Field %s: %s.", "字段 %s：%s。", item.title(), *fault)
		}
		text = textOf(value)
	}
	c.constant = newOperand(text)
	return nil
}
