package definitions

import (
	"slices"
	"time"
)

// Check finds the calendar's faults, and puts its dates in order and into their stored spelling.
func (c *Calendar) Check() (problems Problems) {
	if _, err := time.LoadLocation(c.Timezone); err != nil || c.Timezone == "" || c.Timezone == "Local" {
		problems.addf("timezone", "%s is not a time zone. Give a name such as Asia/Shanghai or UTC.", "%s 不是有效的时区，请填写如 Asia/Shanghai 或 UTC。", quoted(c.Timezone))
	}
	problems = append(problems, c.checkWeek()...)
	c.Holidays, c.Workdays = checkDates(c.Holidays, "holidays", &problems), checkDates(c.Workdays, "workdays", &problems)
	for _, date := range c.Workdays {
		if _, both := slices.BinarySearch(c.Holidays, date); both {
			problems.addf("workdays", "%s cannot be both a holiday and a working day.", "%s 不能既是节假日又是补班日。", date)
		}
	}
	return problems
}

func (c *Calendar) checkWeek() (problems Problems) {
	if len(c.WeeklyHours) == 0 || len(c.WeeklyHours) > maxShifts {
		problems.addf("weeklyHours", "weeklyHours needs 1 to %d shifts.", "weeklyHours 须有 1 到 %d 个时段。", maxShifts)
		return problems
	}
	for i, shift := range c.WeeklyHours {
		path := index("weeklyHours", i)
		if len(shift.Days) == 0 || len(shift.Days) > 7 || slices.Min(shift.Days) < 1 || slices.Max(shift.Days) > 7 {
			problems.addf(at(path, "days"), "days must list weekdays, from 1 (Monday) to 7 (Sunday).", "days 须为星期列表，1 为周一，7 为周日。")
		}
		if _, _, ok := shift.minutes(); !ok {
			problems.addf(path, "A shift runs from a time such as 09:00 to a later one, at most 24:00. Split a night shift at midnight.", "时段须从如 09:00 的时刻到更晚的时刻，最晚 24:00。跨夜班次请在零点拆开。")
		}
	}
	if problems != nil {
		return problems
	}
	for day, shifts := range c.week() {
		for i := 1; i < len(shifts); i++ {
			if shifts[i][0] < shifts[i-1][1] {
				problems.addf("weeklyHours", "Two shifts overlap on weekday %d.", "星期 %d 的两个时段重叠。", day+1)
				return problems
			}
		}
	}
	return nil
}

func checkDates(texts []string, path string, problems *Problems) []string {
	dates := []string{}
	if len(texts) > MaxCalendarDates {
		problems.addf(path, "%s may hold at most %d dates. Remove past years.", "%s 最多 %d 个日期，请删除往年的日期。", path, MaxCalendarDates)
		return dates
	}
	for i, text := range texts {
		if date, ok := parseDate(text); ok {
			dates = append(dates, date.Format(time.DateOnly))
		} else {
			problems.addf(index(path, i), "%s: %s.", "%s：%s。", path, dateFault(text, "2026-03-07"))
		}
	}
	slices.Sort(dates)
	return slices.Compact(dates)
}

// SetDay makes a date of a checked calendar a make-up working day or a holiday, whatever it was before.
func (c *Calendar) SetDay(date string, working bool) {
	into, from := &c.Holidays, &c.Workdays
	if working {
		into, from = from, into
	}
	if i, found := slices.BinarySearch(*from, date); found {
		*from = slices.Delete(*from, i, i+1)
	}
	if i, found := slices.BinarySearch(*into, date); !found {
		*into = slices.Insert(*into, i, date)
	}
}
