package engine_test

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
)

// setControl reads a line such as "big needs=role:finance count=2 covers=payee bars=$applicant if amount > 100".
// It replaces the control of that name, and "big off" removes it.
func (c *company) setControl(t require.TestingT, line string) {
	text, condition, _ := strings.Cut(line, " if ")
	words, reader := strings.Fields(text), flowReader{t: t, company: c}
	control := definitions.Control{ControlID: c.unitID(words[0]), Name: words[0], When: reader.encoded(condition)}
	c.controls = slices.DeleteFunc(slices.Clone(c.controls), func(old definitions.Control) bool { return old.Name == words[0] })
	for _, word := range words[1:] {
		var err error
		switch key, value, _ := strings.Cut(word, "="); key {
		case "off":
			return
		case "needs":
			control.Needs = c.scope(t, value)
		case "count":
			control.Count, err = strconv.Atoi(value)
		case "covers":
			control.Covers = strings.Split(value, ",")
		case "bars":
			control.Bars = strings.Split(value, ",")
		default:
			require.Fail(t, "unknown setting of a control", word)
		}
		require.NoError(t, err)
	}
	c.controls = append(c.controls, control)
}

func (c *company) scope(t require.TestingT, text string) (scope definitions.Scope) {
	switch kind, name, _ := strings.Cut(text, ":"); kind {
	case "role":
		scope.RoleIDs = definitions.IDList{c.unitID(name)}
	case "dept":
		scope.DeptIDs = definitions.IDList{c.unitID(name)}
	default:
		scope.UserIDs = idsNamed(t, text)
	}
	return scope
}
