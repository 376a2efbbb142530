package definitions

import (
	"encoding/json"

	"github.com/countersign/countersign/internal/document"
)

const maxFilterComparisons = 50

// ParseFilter reads a condition that is to be tried on the forms of many flows; nil means that there
// is none. Its constants have no type until it is applied to one form, by For.
func ParseFilter(data json.RawMessage) (*Condition, *Text) {
	if problems := document.Check(data, ""); problems != nil {
		return nil, &problems[0].Message
	}
	condition, problem := parseCondition(data, nil)
	switch {
	case problem != nil:
		return nil, problem
	case condition.readsApplicant():
		return nil, problemf("search.not_a_form_field")
	case len(condition.Comparisons()) > maxFilterComparisons:
		return nil, problemf("search.too_many_comparisons", maxFilterComparisons)
	}
	return condition, nil
}

// For returns a filter as it reads a form with these items. keyOf gives the key that a field has
// there. A comparison never holds if it has none, or if its constant is no value of the field's
// type; tried hears of each comparison that has a key, with that problem or nil.
func (c *Condition) For(
	items []FormItem, keyOf func(field string) (string, bool), tried func(comparison *Condition, problem *Text),
) Condition {
	if c.Conditions != nil {
		group := Condition{LogicType: c.LogicType}
		for i := range c.Conditions {
			group.Conditions = append(group.Conditions, c.Conditions[i].For(items, keyOf, tried))
		}
		return group
	}
	never := Condition{LogicType: Or, Conditions: []Condition{}}
	key, has := keyOf(c.Field)
	if !has {
		return never
	}
	comparison := Condition{Field: key, Op: c.Op, Value: c.Value}
	problem := comparison.prepareComparison(items)
	tried(c, problem)
	if problem != nil {
		return never
	}
	return comparison
}
