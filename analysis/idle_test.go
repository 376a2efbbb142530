package analysis

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSettingsWithoutEffectAreNamed(t *testing.T) {
	const items = `[
		{"field": "who", "label": "Guest", "type": "user", "options": "1,2", "scale": 1},
		{"field": "n", "type": "number", "min": 0, "max": 5},
		{"field": "rows", "type": "table", "columns": [{"field": "note", "type": "input", "min": 3}]}]`
	settings := obj{
		"A": obj{"passRatio": 0.5, "timeoutAction": 1, "remindEveryHours": 4, "calendarId": 3},
		"B": obj{
			"signType":              3,
			"passRatio":             0.5,
			"vetoRule":              1,
			"timeoutHours":          1,
			"timeoutAction":         3,
			"timeoutTransferUserId": 3,
		},
		"C": obj{
			"timeoutHours":          2,
			"emptyApproverStrategy": 2,
			"fieldPermissions":      []obj{{"permissionType": 2, "fieldKeys": "n"}},
		},
		"E": obj{"conditionField": "n", "conditionOp": 3, "conditionValue": "1"},
	}
	report, err := Check(flow(items, settings, "A>B>C>E"), nil, english)
	require.NoError(t, err)
	var found []string
	for _, finding := range report.Findings {
		found = append(found, finding.Rule+" "+finding.Severity+" "+finding.Message)
	}
	require.Equal(t, []string{
		"no_effect warning Field “Guest”: “Options” has no effect on a field of this type.",
		"no_effect warning Field “Guest”: “Decimal places” has no effect on a field of this type.",
		"no_effect warning Field “note”: “Minimum” has no effect on a field of this type.",
		"no_effect info “A”: “Share that must approve” has no effect while " +
			"“With several approvers” is as it is.",
		"no_effect info “A”: “At the deadline” has no effect while “Hours to decide” is as it is.",
		"no_effect warning “C”: “If nobody is found” has no effect on a node of this type.",
		"no_effect warning “C”: “Hours to decide” has no effect on a node of this type.",
		"no_effect warning “C”: “Editable” has no effect on a node of this type.",
		"no_effect warning “E”: “Comparison” has no effect on a node of this type.",
		"no_effect warning “E”: “Field of the condition” has no effect on a node of this type.",
	}, found)
}
