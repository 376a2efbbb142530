package holidays

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"
	"github.com/teambition/rrule-go"

	"github.com/countersign/countersign/definitions"
)

const (
	day = 24 * time.Hour
	// maxWork bounds the dates that are worked out for one file, those that are too old included.
	maxWork = 50_000
)

type occurrence struct{ uid, date string }

type reader struct {
	Options
	// replaced are the dates of repeating events that another event moves or cancels.
	replaced map[occurrence]bool
	work     int
}

func faultf(en, zh string, args ...any) *definitions.Text {
	return new(definitions.Textf(en, zh, args...))
}

// timeOf reads a date or time as a reading of the local clock. A TZID is not followed: a holiday is
// on the date that its author wrote.
func (r *reader) timeOf(value string) (time.Time, error) {
	if utc, err := time.Parse("20060102T150405Z", value); err == nil {
		value = utc.In(r.Zone).Format("20060102T150405")
	}
	if strings.Contains(value, "T") {
		return time.Parse("20060102T150405", value)
	}
	return time.Parse("20060102", value)
}

var duration = regexp.MustCompile(`^\+?P(?:(\d{1,4})W)?(?:(\d{1,4})D)?(?:T(?:(\d{1,4})H)?(?:(\d{1,6})M)?(?:(\d{1,8})S)?)?$`)

// spanOf reads when an event first starts and how long it lasts.
func (r *reader) spanOf(event *ics.VEvent) (start time.Time, length time.Duration, fault *definitions.Text) {
	from, until, lasts := text(event, ics.ComponentPropertyDtStart), text(event, ics.ComponentPropertyDtEnd), text(event, ics.ComponentPropertyDuration)
	start, err := r.timeOf(from)
	if err != nil {
		return start, 0, faultf("DTSTART must look like 20261001, not %q", "DTSTART 须形如 20261001，而不是 %q", definitions.Clip(from, 40))
	}
	if end, err := r.timeOf(until); err == nil {
		length = end.Sub(start)
	} else if parts := duration.FindStringSubmatch(lasts); parts != nil {
		for i, unit := range []time.Duration{7 * day, day, time.Hour, time.Minute, time.Second} {
			count, _ := strconv.Atoi(parts[i+1])
			length += time.Duration(count) * unit
		}
	} else if until+lasts != "" {
		length = -1
	}
	if length < 0 || length > 366*day {
		return start, 0, faultf("DTEND or DURATION must end it within a year of its start", "DTEND 或 DURATION 须在开始后一年之内")
	}
	// Some programs end a one-day event on the day that it starts.
	if length == 0 && !strings.Contains(from, "T") {
		length = day
	}
	return start, length, nil
}

// datesOf lists the days that an event fills. If it fills none, it lists those on which it starts.
func (r *reader) datesOf(event *ics.VEvent) (dates []string, whole bool, fault *definitions.Text) {
	first, length, fault := r.spanOf(event)
	if fault != nil {
		return nil, false, fault
	}
	starts, fault := r.startsOf(event, first)
	// An end at 23:59 fills its day.
	from, until := first.Add(day-1).Truncate(day), first.Add(length+time.Minute).Truncate(day)
	if whole = from.Before(until); !whole {
		from, until = first.Truncate(day), first.Truncate(day).Add(day)
	}
	for _, start := range starts {
		for date := from; date.Before(until) && fault == nil; date = date.Add(day) {
			dates, fault = append(dates, start.Truncate(day).Add(date.Sub(first.Truncate(day))).Format(time.DateOnly)), r.spend()
		}
	}
	return dates, whole, fault
}

func (r *reader) spend() *definitions.Text {
	if r.work++; r.work > maxWork {
		return faultf("the file covers more than %d dates", "文件涉及的日期超过 %d 个", maxWork)
	}
	return nil
}

// startsOf lists the starts of an event's occurrences.
func (r *reader) startsOf(event *ics.VEvent, first time.Time) (starts []time.Time, fault *definitions.Text) {
	all := []time.Time{first}
	if rule := text(event, ics.ComponentPropertyRrule); rule != "" {
		if all, fault = r.repeat(rule, first); fault != nil {
			return nil, fault
		}
	}
	excluded := map[time.Time]bool{}
	for _, name := range []ics.ComponentProperty{ics.ComponentPropertyRdate, ics.ComponentPropertyExdate} {
		for _, property := range event.GetProperties(name) {
			for value := range strings.SplitSeq(property.Value, ",") {
				date, err := r.timeOf(strings.TrimSpace(value))
				switch {
				case err != nil:
					return nil, faultf("%s must hold dates such as 20261001", "%s 须为如 20261001 的日期", name)
				case name == ics.ComponentPropertyRdate:
					all = append(all, date)
				default:
					excluded[date.Truncate(day)] = true
				}
			}
		}
	}
	uid, replaces := event.Id(), event.HasProperty(ics.ComponentPropertyRecurrenceId)
	for _, start := range all {
		if !excluded[start.Truncate(day)] && (replaces || !r.replaced[occurrence{uid, start.Format(time.DateOnly)}]) {
			starts = append(starts, start)
		}
	}
	return starts, nil
}

func (r *reader) repeat(text string, first time.Time) (starts []time.Time, fault *definitions.Text) {
	unreadable := faultf("its RRULE must be valid, give some date, and repeat at most daily", "其 RRULE 须有效、至少有一个日期，且最多每天重复一次")
	option, err := rrule.StrToROption(text)
	if err != nil || option.Freq > rrule.DAILY {
		return nil, unreadable
	}
	option.Dtstart, option.Byhour, option.Byminute, option.Bysecond = first, nil, nil, nil
	if _, until, _ := strings.Cut(text, "UNTIL="); until != "" {
		until, _, _ = strings.Cut(until, ";")
		option.Until, _ = r.timeOf(until)
	} else {
		// Left alone, the library stops 290 years after the first date, and Outlook's is in 1601.
		option.Until = time.Date(9000, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	rule, err := rrule.NewRRule(*option)
	if err != nil {
		return nil, unreadable
	}
	next := rule.Iterator()
	start, found := next()
	if !found {
		return nil, unreadable
	}
	for ; found && fault == nil && start.Before(r.Now.AddDate(5, 0, 0)); start, found = next() {
		if fault = r.spend(); start.After(r.Now.AddDate(-1, 0, 0)) {
			starts = append(starts, start)
		}
	}
	return starts, fault
}
