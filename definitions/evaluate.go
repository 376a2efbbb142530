package definitions

import (
	"strings"

	"github.com/shopspring/decimal"
)

// operand is one side of a comparison, read once.
type operand struct {
	text     string
	number   decimal.Decimal
	isNumber bool
}

func newOperand(text string) operand {
	number, isNumber := parseAnyNumber(text)
	return operand{text: text, number: number, isNumber: isNumber}
}

// Evaluator answers conditions about one form, reading each field once however often it is asked.
type Evaluator struct {
	form     Form
	operands map[string]operand
}

// NewEvaluator returns an evaluator for the form.
func NewEvaluator(form Form) *Evaluator {
	return &Evaluator{form: form, operands: map[string]operand{}}
}

// Holds reports whether the form meets the condition. No condition always holds.
func (e *Evaluator) Holds(c *Condition) bool {
	if c == nil {
		return true
	}
	if c.Conditions == nil {
		return e.compares(c)
	}
	decisive := c.LogicType == Or
	for i := range c.Conditions {
		if e.Holds(&c.Conditions[i]) == decisive {
			return decisive
		}
	}
	return !decisive
}

func (e *Evaluator) compares(c *Condition) bool {
	value, ok := e.operands[c.Field]
	if !ok {
		value = newOperand(e.form.Text(c.Field))
		e.operands[c.Field] = value
	}
	// A missing answer proves nothing, not even that it differs.
	if value.text == "" {
		return false
	}
	order, comparable := c.order(value)
	if !comparable {
		return false
	}
	switch c.Op {
	case Lt:
		return order < 0
	case Le:
		return order <= 0
	case Gt:
		return order > 0
	case Ge:
		return order >= 0
	case Eq:
		return order == 0
	default:
		return order != 0
	}
}

// order compares a value with the constant. Number and datetime fields compare by meaning.
// Any other field is equal as text, ignoring case, and ordered as numbers if both sides are.
func (c *Condition) order(value operand) (order int, comparable bool) {
	switch {
	case c.itemType == ItemNumber:
		return value.number.Cmp(c.constant.number), value.isNumber
	case c.itemType == ItemDatetime:
		given, ok := parseMoment(value.text)
		constant, _ := parseMoment(c.constant.text)
		return given.compare(constant), ok
	case c.Op == Eq || c.Op == Ne:
		if strings.EqualFold(value.text, c.constant.text) {
			return 0, true
		}
		return 1, true
	case value.isNumber && c.constant.isNumber:
		return value.number.Cmp(c.constant.number), true
	}
	return strings.Compare(value.text, c.constant.text), true
}
