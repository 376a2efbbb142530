package definitions_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
)

func TestANumberIsSpeltByItsFormatInTheFlowsZone(t *testing.T) {
	newYearsEve := time.Date(2026, 12, 31, 16, 0, 0, 0, time.UTC)
	for _, test := range []struct{ format, zone, want string }{
		{"PO-{yyyy}-{00000}", "", "PO-2026-00123"},
		{"PO-{yyyy}-{00000}", "Asia/Shanghai", "PO-2027-00123"},
		{"{yy}{mm}{dd}{0000}", "Asia/Shanghai", "2701010123"},
		{"采字〔{yyyy}〕{0}号", "", "采字〔2026〕123号"},
		{"%d 100% {00}/{mm}", "", "%d 100% 123/12"},
	} {
		settings := definitions.Settings{NumberFormat: test.format, Timezone: test.zone}
		require.Empty(t, settings.CheckNumbering())
		series, numbered := settings.NumberSeriesAt(newYearsEve)
		require.True(t, numbered)
		assert.Equal(t, test.want, series.Number(123))
	}
	_, numbered := definitions.Settings{}.NumberSeriesAt(newYearsEve)
	assert.False(t, numbered)
}

func TestFaultsOfANumberFormat(t *testing.T) {
	for format, says := range map[string]string{
		"PO-{yyyy}":                     "one counter",
		"{00}-{00}":                     "one counter",
		"{0000000000000}":               "one counter",
		"{YYYY}-{000}":                  `"{YYYY}"`,
		"PO-{001}":                      `"{001}"`,
		"PO-{000":                       `"{"`,
		"{{000}}":                       "not known",
		"PO\n{000}":                     "line break",
		"PO\u202e{000}":                 "invisible",
		"PO-{000} ":                     "space",
		strings.Repeat("号", 58) + "{0}": "60",
	} {
		problems := definitions.Settings{NumberFormat: format}.CheckNumbering()
		require.Len(t, problems, 1, format)
		assert.Equal(t, "numberFormat", problems[0].Path)
		assert.Contains(t, problems.Error(), says, format)
	}
}
