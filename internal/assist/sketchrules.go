package assist

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// sketchRules are the settings that few fields have. A strict schema requires every key, so as keys
// of a field they would all be written out for each one.
type sketchRules struct {
	Formulas      []sketchFormula  `json:"formulas" nullable:"false"`
	Lookups       []sketchLookup   `json:"lookups" nullable:"false"`
	OptionsFrom   []sketchSource   `json:"optionsFrom" nullable:"false"`
	RunningTotals []sketchTotal    `json:"runningTotals" nullable:"false"`
	Unique        []sketchUnique   `json:"unique" nullable:"false"`
	Related       []sketchRelation `json:"related" nullable:"false"`
	Settings      []sketchSetting  `json:"settings" nullable:"false"`
}

type sketchFormula struct {
	Field   string `json:"field"`
	Formula string `json:"formula"`
}

type sketchLookup struct {
	Field string        `json:"field"`
	Table string        `json:"table"`
	Where []sketchMatch `json:"where" nullable:"false"`
	Take  string        `json:"take"`
	All   bool          `json:"all"`
}

type sketchMatch struct {
	Column string `json:"column"`
	Op     string `json:"op" enum:"lt,le,gt,ge,eq,ne,withinDept"`
	Field  string `json:"field"`
}

type sketchSource struct {
	Field       string `json:"field"`
	Table       string `json:"table"`
	ValueColumn string `json:"valueColumn"`
	LabelColumn string `json:"labelColumn"`
}

type sketchTotal struct {
	Field      string   `json:"field"`
	Of         string   `json:"of"`
	By         []string `json:"by" nullable:"false"`
	Period     string   `json:"period" enum:"none,month,quarter,year"`
	WithinDays int      `json:"withinDays" doc:"Instead of a period; otherwise 0."`
	DateField  string   `json:"dateField" doc:"Empty for the day of submitting."`
}

type sketchUnique struct {
	Field string   `json:"field"`
	By    []string `json:"by" nullable:"false"`
}

type sketchRelation struct {
	Field        string   `json:"field"`
	FlowCodes    []string `json:"flowCodes" nullable:"false"`
	ApprovedOnly bool     `json:"approvedOnly"`
}

type sketchSetting struct {
	Field   string   `json:"field"`
	Setting string   `json:"setting" enum:"default,pattern,min,max,scale"`
	Value   jsonText `json:"value"`
}

// ruler lays a sketch's rules on its form.
type ruler struct {
	commission
	items    []definitions.FormItem
	problems *fault.Problems
}

// item finds a field, or a column as "table.column". A rule for one that is not there is a problem.
func (r ruler) item(key, path string) *definitions.FormItem {
	items, found := r.items, &definitions.FormItem{}
	for part := range strings.SplitSeq(key, ".") {
		i := slices.IndexFunc(items, func(item definitions.FormItem) bool { return item.Field == part })
		if i < 0 {
			r.problems.Addf(path, "form.unknown_field", text.Quote(key))
			return &definitions.FormItem{}
		}
		found, items = &items[i], items[i].Columns
	}
	return found
}

// table answers alike for one that does not exist and one that the caller may not read.
func (r ruler) table(code, path string) string {
	if !r.offersTable(code) {
		r.problems.Addf(path, "assist.table_not_offered", text.Quote(code))
		return ""
	}
	return code
}

func (r ruler) apply(rules sketchRules) {
	for _, rule := range rules.Formulas {
		r.item(rule.Field, "rules.formulas").Formula = strings.TrimSpace(rule.Formula)
	}
	for _, rule := range rules.Lookups {
		const path = "rules.lookups"
		lookup := &definitions.Lookup{Table: r.table(rule.Table, path), Take: rule.Take, All: rule.All}
		for _, match := range rule.Where {
			op := meaning(operators, match.Op, path, r.problems)
			lookup.Where = append(lookup.Where, definitions.LookupMatch{Column: match.Column, Op: op, Field: match.Field})
		}
		r.item(rule.Field, path).Lookup = lookup
	}
	for _, rule := range rules.OptionsFrom {
		const path = "rules.optionsFrom"
		r.item(rule.Field, path).OptionsFrom = &definitions.OptionSource{
			Table: r.table(rule.Table, path), Value: rule.ValueColumn, Label: rule.LabelColumn,
		}
	}
	for _, rule := range rules.RunningTotals {
		r.item(rule.Field, "rules.runningTotals").RunningTotal = &definitions.RunningTotal{
			Of: rule.Of, By: rule.By, Period: strings.TrimPrefix(rule.Period, "none"),
			WithinDays: rule.WithinDays, DateField: rule.DateField,
		}
	}
	for _, rule := range rules.Unique {
		// An empty list still asks for the check.
		r.item(rule.Field, "rules.unique").UniqueBy = append([]string{}, rule.By...)
	}
	for _, rule := range rules.Related {
		item := r.item(rule.Field, "rules.related")
		item.FlowCodes, item.ApprovedOnly = rule.FlowCodes, rule.ApprovedOnly
	}
	for _, rule := range rules.Settings {
		const path = "rules.settings"
		item, value := r.item(rule.Field, path), strings.TrimSpace(string(rule.Value))
		set := meaning(setters, rule.Setting, path, r.problems)
		if set != nil && value != "" && !set(item, value) {
			r.problems.Addf(path, "assist.unfit_setting", text.Quote(value), rule.Setting, text.Quote(rule.Field))
		}
	}
}

// setters each read one setting from text, and report whether they could.
var setters = map[string]func(item *definitions.FormItem, value string) bool{
	"default": setDefault,
	"pattern": func(item *definitions.FormItem, value string) bool { item.Pattern = value; return true },
	"min":     func(item *definitions.FormItem, value string) bool { return readNumber(value, &item.Min) },
	"max":     func(item *definitions.FormItem, value string) bool { return readNumber(value, &item.Max) },
	"scale":   func(item *definitions.FormItem, value string) bool { return decodeText(value, &item.Scale) == nil },
}

func readNumber(written string, into *json.Number) (isNumber bool) {
	value, _ := (&definitions.FormItem{Type: definitions.ItemNumber}).Convert(written)
	*into, isNumber = value.(json.Number)
	return isNumber
}

func setDefault(item *definitions.FormItem, written string) bool {
	var value any = written
	if written != definitions.Today && written != definitions.ApplicantUser {
		var problem *text.Text
		if value, problem = item.Convert(written); problem != nil || holdsIDs(*item) {
			return false
		}
	}
	item.Default, _ = document.Encode(value) // It was read from text.
	return true
}

// holdsIDs reports whether a model could only guess a field's values.
func holdsIDs(item definitions.FormItem) bool {
	return slices.Contains([]definitions.ItemType{
		definitions.ItemUser, definitions.ItemFile, definitions.ItemImage, definitions.ItemRequest,
	}, item.Type)
}
