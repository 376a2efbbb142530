package definitions

import "slices"

// HiddenIn lists the fields that the reader may see and whose showWhen does not hold for a stored form.
func (g *Graph) HiddenIn(form Form, sees Sight) []string {
	hidden, reader := []string{}, NewEvaluator(form)
	for _, field := range g.fields {
		if sees(field.Field) && !reader.Holds(field.when) {
			hidden = append(hidden, field.Field)
		}
	}
	return hidden
}

// ComputedFrom lists the computed fields that the reader may see and that an edit of these fields can change.
func (g *Graph) ComputedFrom(edited []string, sees Sight) []string {
	computed := []string{}
	isEdited := func(field string) bool { return slices.Contains(edited, field) }
	for _, item := range sees.Items(g.Items) {
		if len(edited) > 0 && item.IsComputed() && slices.ContainsFunc(g.Inputs(item.Field), isEdited) {
			computed = append(computed, item.Field)
		}
	}
	return computed
}
