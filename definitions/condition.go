package definitions

import (
	"encoding/json"
	"slices"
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
	In
	Contains
	IsEmpty
	WithinDept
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
	Value      Constant    `json:"value,omitempty"`
	LogicType  int         `json:"logicType,omitempty"`
	Conditions []Condition `json:"conditions,omitempty"`

	itemType ItemType
	// constants has one element unless the operator takes a list.
	constants []operand
}

// Constant is a Scalar that may also be written as an array, which is kept as its JSON.
type Constant string

// UnmarshalJSON implements json.Unmarshaler.
func (c *Constant) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		*c = Constant(data)
		return nil
	}
	return (*Scalar)(c).UnmarshalJSON(data)
}

// Fields lists the fields that the condition reads.
func (c *Condition) Fields() (fields []string) {
	for _, comparison := range c.Comparisons() {
		fields = append(fields, comparison.Field)
	}
	return fields
}

// Comparisons lists the condition's comparisons, from every level of its groups.
func (c *Condition) Comparisons() (all []*Condition) {
	if c == nil {
		return nil
	}
	if c.Conditions == nil {
		return []*Condition{c}
	}
	for i := range c.Conditions {
		all = append(all, c.Conditions[i].Comparisons()...)
	}
	return all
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
	condition := &Condition{Field: n.ConditionField, Op: n.ConditionOp, Value: Constant(n.ConditionValue)}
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
	texts, fault := c.values()
	if fault != nil {
		return fault
	}
	if c.Field == "" || c.Op < Lt || c.Op > WithinDept || (len(texts) == 0 && c.Op != IsEmpty) {
		return faultf("A comparison needs a field, an op from %d to %d and a value.", "比较条件需要 field、op（%d 到 %d）和 value。", Lt, WithinDept)
	}
	item, fault := c.item(items)
	if fault != nil {
		return fault
	}
	c.itemType = item.Type
	for _, text := range texts {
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
		c.constants = append(c.constants, newOperand(text))
	}
	return nil
}

// values splits the condition's value into as many constants as its operator takes.
func (c *Condition) values() (texts []string, fault *Text) {
	text := strings.TrimSpace(string(c.Value))
	list, isList := listOf(text)
	switch takesList := c.Op == In || c.Op == WithinDept; {
	case text == "" || c.Op == IsEmpty:
	case takesList && !isList:
		texts = splitCommas(text)
	case takesList:
		for _, element := range list {
			texts = append(texts, strings.TrimSpace(textOf(element)))
		}
	case len(list) > 0:
		return nil, faultf("Only ops %d and %d take a list of values.", "只有 op %d 和 %d 接受多个值。", In, WithinDept)
	default:
		texts = []string{text}
	}
	return texts, nil
}

// item describes the field that the condition reads. Without a declared form it has no type.
func (c *Condition) item(items []FormItem) (*FormItem, *Text) {
	operators, item := applicantOperators[c.Field], findItem(items, c.Field)
	switch {
	case slices.Contains(operators, c.Op):
		return &FormItem{Field: c.Field, Type: ItemNumber}, nil
	case operators != nil:
		return nil, faultf("%s takes the ops %v.", "%s 只能使用 op %v。", c.Field, operators)
	case c.Op == WithinDept:
		return nil, faultf("Op %d applies only to %s.", "op %d 只能用于 %s。", WithinDept, ApplicantDept)
	case item != nil:
		return item, nil
	case len(items) > 0 || strings.HasPrefix(c.Field, "$applicant"):
		return nil, new(unknownField(c.Field))
	}
	return &FormItem{}, nil
}
