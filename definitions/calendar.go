package definitions

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"time"
	_ "time/tzdata" // Zones must work on a machine that has none.
)

// Limits of one calendar.
const (
	MaxCalendarDates = 2000
	maxShifts        = 50
	// horizonDays ends the search in a calendar with hardly any working time.
	horizonDays = 50 * 366
)

// Calendar says which hours count towards a deadline. On a nil Calendar all of them do.
type Calendar struct {
	Timezone    string   `json:"timezone" doc:"An IANA name such as Asia/Shanghai."`
	WeeklyHours []Shift  `json:"weeklyHours" nullable:"false"`
	Holidays    []string `json:"holidays" nullable:"false" doc:"Dates without working hours."`
	Workdays    []string `json:"workdays" nullable:"false" doc:"Make-up working days. They have the hours of the week's first working day."`
}

// Shift is a stretch of working time on some days of every week.
type Shift struct {
	Days []int  `json:"days" nullable:"false" doc:"1 is Monday and 7 is Sunday."`
	From string `json:"from" example:"09:00"`
	To   string `json:"to" example:"18:00" doc:"Up to 24:00."`
}

var clockTime = regexp.MustCompile(`^(\d\d?):([0-5]\d)$`)

// minutes gives the shift's bounds as minutes of the day.
func (s Shift) minutes() (from, to int, ok bool) {
	read := func(text string) int {
		parts := clockTime.FindStringSubmatch(plain(text))
		if parts == nil {
			return -1
		}
		hour, _ := strconv.Atoi(parts[1])
		minute, _ := strconv.Atoi(parts[2])
		return 60*hour + minute
	}
	from, to = read(s.From), read(s.To)
	return from, to, from >= 0 && from < to && to <= 24*60
}

// week lists the shifts of each weekday in order, Monday first.
func (c *Calendar) week() (week [7][][2]int) {
	for _, shift := range c.WeeklyHours {
		from, to, _ := shift.minutes()
		for _, day := range shift.Days {
			week[day-1] = append(week[day-1], [2]int{from, to})
		}
	}
	for _, shifts := range week {
		slices.SortFunc(shifts, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	}
	return week
}

// Zone returns the time zone of a checked calendar.
func (c *Calendar) Zone() *time.Location {
	zone, _ := time.LoadLocation(c.Timezone)
	return cmp.Or(zone, time.UTC)
}

// stretches yields the start and end of each stretch of working time from a moment on.
func (c *Calendar) stretches(from time.Time) iter.Seq2[time.Time, time.Time] {
	zone, week := c.Zone(), c.week()
	makeUp := week[slices.IndexFunc(week[:], func(shifts [][2]int) bool { return shifts != nil })]
	year, month, first := from.In(zone).Date()
	return func(yield func(start, end time.Time) bool) {
		for day := first; day < first+horizonDays; day++ {
			date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
			shifts, name := week[(date.Weekday()+6)%7], date.Format(time.DateOnly)
			if _, off := slices.BinarySearch(c.Holidays, name); off {
				continue
			}
			if _, on := slices.BinarySearch(c.Workdays, name); on && shifts == nil {
				shifts = makeUp
			}
			for _, shift := range shifts {
				// Bounds are read off the local clock, so they follow a daylight-saving change.
				start, end := time.Date(year, month, day, 0, shift[0], 0, 0, zone), time.Date(year, month, day, 0, shift[1], 0, 0, zone)
				if start.Before(from) {
					start = from
				}
				if end.After(start) && !yield(start, end) {
					return
				}
			}
		}
	}
}

// Add returns the moment at which this much working time has passed. The calendar must have passed Check.
func (c *Calendar) Add(from time.Time, working time.Duration) time.Time {
	if c == nil {
		return from.Add(working)
	}
	for start, end := range c.stretches(from) {
		if working <= end.Sub(start) {
			return start.Add(working).UTC()
		}
		working -= end.Sub(start)
	}
	return from.AddDate(0, 0, horizonDays)
}

// Between measures the working time from one moment to a later one.
func (c *Calendar) Between(from, to time.Time) (working time.Duration) {
	if c == nil {
		return to.Sub(from)
	}
	for start, end := range c.stretches(from) {
		if !start.Before(to) {
			break
		}
		working += min(end.Sub(start), to.Sub(start))
	}
	return working
}
