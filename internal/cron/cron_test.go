package cron

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPlannedTimes(t *testing.T) {
	const layout = "Mon 01-02 15:04 MST"
	for _, c := range []struct {
		expression, zone, after string
		want                    []string
	}{
		{" 0  9 * * mon-fri ", "Asia/Shanghai", "2026-03-06", []string{"Fri 03-06 09:00 CST", "Mon 03-09 09:00 CST"}},
		{"0 0 10 * 5", "UTC", "2026-03-07", []string{"Tue 03-10 00:00 UTC", "Fri 03-13 00:00 UTC"}},
		{"0 0 * * 7", "UTC", "2026-03-06", []string{"Sun 03-08 00:00 UTC", "Sun 03-15 00:00 UTC"}},
		{"0 0 * * 6-7", "UTC", "2026-03-06", []string{"Sat 03-07 00:00 UTC", "Sun 03-08 00:00 UTC", "Sat 03-14 00:00 UTC"}},
		{"30 2 * * *", "America/New_York", "2026-03-07", []string{"Sat 03-07 02:30 EST", "Mon 03-09 02:30 EDT"}},
		{"30 1 * * *", "America/New_York", "2026-11-01", []string{"Sun 11-01 01:30 EDT", "Mon 11-02 01:30 EST"}},
		{"30 * * * *", "Europe/Berlin", "2026-10-25", []string{"Sun 10-25 02:30 CEST", "Sun 10-25 02:30 CET"}},
	} {
		plan, err := Parse(c.expression, c.zone)
		require.NoError(t, err)
		at, _ := time.Parse(time.DateOnly, c.after)
		for _, want := range c.want {
			at = plan.Next(at)
			require.Equal(t, want, at.In(plan.fields.Location).Format(layout), c.expression)
		}
	}
}

func TestAFaultNamesItsField(t *testing.T) {
	for _, expression := range []string{"", "@daily", "0 0 9 * * *", "61 * * * *", "0 0 30 2 *", "*/0 * * * *", "TZ=UTC 9 * * *", ", * * * *"} {
		_, err := Parse(expression, "UTC")
		require.Equal(t, "cronExpression", pathOf(t, err), expression)
	}
	for _, zone := range []string{"", "Local", "Beijing", "../etc"} {
		_, err := Parse("0 9 * * *", zone)
		require.Equal(t, "timezone", pathOf(t, err), zone)
	}
}

func pathOf(t *testing.T, err error) string {
	var fault *Error
	require.ErrorAs(t, err, &fault)
	return fault.Path
}
