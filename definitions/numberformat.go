package definitions

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Limits of a numberFormat.
const (
	maxNumberFormat  = 60
	maxCounterDigits = 12
)

var (
	counterMark = regexp.MustCompile(`\{0+\}`)
	// strayMark finds braces that are left once the known marks have been filled in.
	strayMark = regexp.MustCompile(`\{[^{}]*\}|[{}]`)
)

// NumberSeries is the request numbers that differ only in their counter.
type NumberSeries struct {
	Prefix, Suffix string
	// Digits is the least that the counter is padded to.
	Digits int
}

// Number spells one of the series' numbers.
func (s NumberSeries) Number(count int64) string {
	return fmt.Sprintf("%s%0*d%s", s.Prefix, s.Digits, count, s.Suffix)
}

// NumberSeriesAt says how checked settings number a request that starts at this time, if they do.
func (s Settings) NumberSeriesAt(at time.Time) (series NumberSeries, numbered bool) {
	counter := counterMark.FindString(s.NumberFormat)
	if counter == "" {
		return series, false
	}
	prefix, suffix, _ := strings.Cut(s.NumberFormat, counter)
	dates := dateMarks(at.In(s.Zone()))
	digits := len(counter) - len("{}")
	return NumberSeries{Prefix: dates.Replace(prefix), Suffix: dates.Replace(suffix), Digits: digits}, true
}

func dateMarks(at time.Time) *strings.Replacer {
	return strings.NewReplacer(
		"{yyyy}", at.Format("2006"), "{yy}", at.Format("06"), "{mm}", at.Format("01"), "{dd}", at.Format("02"))
}

// CheckNumbering finds the faults of the settings that NumberSeriesAt reads.
func (s Settings) CheckNumbering() (problems Problems) {
	if _, err := time.LoadLocation(s.Timezone); err != nil || s.Timezone == "Local" {
		problems.Addf("timezone", "flow.bad_timezone", quoted(s.Timezone))
	}
	if problem := checkNumberFormat(s.NumberFormat); problem != nil {
		problems.Add("numberFormat", *problem)
	}
	return problems
}

func checkNumberFormat(format string) *Text {
	counters := counterMark.FindAllString(format, -1)
	stray := strayMark.FindString(dateMarks(time.Time{}).Replace(counterMark.ReplaceAllString(format, "0")))
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) }
	switch {
	case format == "":
		return nil
	case utf8.RuneCountInString(format) > maxNumberFormat:
		return problemf("numbering.too_long", maxNumberFormat)
	case format != strings.TrimSpace(format) || strings.ContainsFunc(format, unprintable):
		return problemf("numbering.invisible")
	case stray != "":
		return problemf("numbering.unknown_mark", quoted(stray))
	case len(counters) != 1 || len(counters[0])-len("{}") > maxCounterDigits:
		return problemf("numbering.needs_counter", maxCounterDigits)
	}
	return nil
}
