package analysis

import (
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/text"
)

// idleCorrections finds the correctable fields whose change would start a request from the entry all the same.
func (c *checker) idleCorrections() {
	for _, v := range c.graph.Nodes() {
		if len(v.CorrectableFields) == 0 || !v.WaitsForPeople() {
			continue
		}
		if c.graph.ResubmitTo != definitions.ResubmitToRejecter {
			idle, cause := text.Label("correctableFields"), text.Label("resubmitTo")
			c.warn("no_effect", v, "check.idle_while", idle, cause).Severity = "info"
			continue
		}
		isCorrectable := func(field string) bool { return slices.Contains(v.CorrectableFields, field) }
		for _, field := range c.graph.Items {
			inputs := c.graph.Inputs(field.Field)
			if i := slices.IndexFunc(inputs, isCorrectable); i >= 0 && !isCorrectable(field.Field) {
				input := c.graph.Item(inputs[i]).Name()
				c.warn("no_effect", v, "check.correction_spreads", input, field.Name()).Severity = "info"
			}
		}
	}
}
