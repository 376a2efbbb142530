// Package cron reads five-field cron expressions, and turns them into Temporal's calendars.
package cron

import (
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // Zones must work on a machine that has none.

	robfig "github.com/robfig/cron/v3"
	"go.temporal.io/sdk/client"

	"github.com/countersign/countersign/definitions"
)

// Error says which of the two inputs is wrong, and why.
type Error struct {
	Path    string
	Message definitions.Text
}

func (e *Error) Error() string { return e.Message.EN }

// Plan is a set of times.
type Plan struct{ fields *robfig.SpecSchedule }

var (
	parser = robfig.NewParser(robfig.Minute | robfig.Hour | robfig.Dom | robfig.Month | robfig.Dow)
	// In cron 7 is Sunday too, which the parser lacks.
	toSunday = regexp.MustCompile(`(?i)^(?:(\w+)-)?(?:7|sun)$`)
)

// Parse reads an expression in an IANA time zone.
func Parse(expression, timezone string) (*Plan, error) {
	zone, err := time.LoadLocation(timezone)
	if err != nil || timezone == "" || timezone == "Local" {
		return nil, &Error{"timezone", definitions.Textf("%q is not a time zone. Give a name such as Asia/Shanghai or UTC.", "%q 不是有效的时区，请填写如 Asia/Shanghai 或 UTC。", timezone)}
	}
	fields := strings.Fields(expression)
	if len(fields) != 5 || strings.Contains(expression, "=") {
		return nil, &Error{"cronExpression", definitions.Textf("cronExpression needs five fields: minute, hour, day of month, month and day of week.", "cronExpression 须为五段：分、时、日、月、星期。")}
	}
	days := strings.Split(fields[4], ",")
	for i, day := range days {
		if match := toSunday.FindStringSubmatch(day); match != nil {
			if days[i] = "0"; match[1] != "" && !toSunday.MatchString(match[1]) {
				days[i] = match[1] + "-6,0"
			}
		}
	}
	fields[4] = strings.Join(days, ",")
	parsed, err := parser.Parse(strings.Join(fields, " "))
	if err != nil {
		return nil, &Error{"cronExpression", definitions.Textf("cronExpression cannot be read: %s.", "cronExpression 无法解析：%s。", err.Error())}
	}
	plan := &Plan{parsed.(*robfig.SpecSchedule)}
	plan.fields.Location = zone
	if plan.Next(time.Now()).IsZero() {
		return nil, &Error{"cronExpression", definitions.Textf("cronExpression names no date in the next five years.", "cronExpression 在未来五年内没有对应的日期。")}
	}
	return plan, nil
}

// Next returns the first planned time after this one.
func (p *Plan) Next(after time.Time) time.Time {
	next := p.fields.Next(after)
	for p.Repeats(next) {
		next = p.fields.Next(next)
	}
	return next
}

// Repeats reports whether the clock shows this time for the second time, having been put back.
// Temporal fires both. A plan that names its hours means only the first.
func (p *Plan) Repeats(planned time.Time) bool {
	planned = planned.In(p.fields.Location)
	change, _ := planned.ZoneBounds()
	_, offset := planned.Zone()
	_, offsetBefore := change.Add(-time.Second).In(p.fields.Location).Zone()
	const everyHour = 1<<24 - 1
	return p.fields.Hour&everyHour != everyHour && !change.IsZero() && planned.Sub(change) < time.Duration(offsetBefore-offset)*time.Second
}

// star is the parser's mark on a field that was written as "*".
const star = 1 << 63

// Spec returns the plan for Temporal. A calendar there needs both its days to match, while cron
// takes either when both are given, so that case is two calendars.
func (p *Plan) Spec() client.ScheduleSpec {
	f := p.fields
	calendar := client.ScheduleCalendarSpec{Minute: ranges(f.Minute), Hour: ranges(f.Hour), DayOfMonth: ranges(f.Dom), Month: ranges(f.Month), DayOfWeek: ranges(f.Dow)}
	calendars := []client.ScheduleCalendarSpec{calendar}
	if f.Dom&star == 0 && f.Dow&star == 0 {
		calendars = append(calendars, calendar)
		calendars[0].DayOfWeek = []client.ScheduleRange{{Start: 0, End: 6}}
		calendars[1].DayOfMonth = []client.ScheduleRange{{Start: 1, End: 31}}
	}
	return client.ScheduleSpec{Calendars: calendars, TimeZoneName: f.Location.String()}
}

func ranges(bits uint64) (out []client.ScheduleRange) {
	for n := range 60 {
		switch last := len(out) - 1; {
		case bits&(1<<n) == 0:
		case last >= 0 && out[last].End == n-1:
			out[last].End = n
		default:
			out = append(out, client.ScheduleRange{Start: n, End: n})
		}
	}
	return out
}
