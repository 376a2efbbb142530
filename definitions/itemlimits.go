package definitions

import (
	"github.com/countersign/countersign/internal/text"
)

// strictSettings limit what a field takes. On a type that does not heed one it is an error and not
// just idle, since its author relies on it.
var strictSettings = []struct {
	key       string
	given     func(*FormItem) bool
	inColumns bool
}{
	{"optionsFrom", func(i *FormItem) bool { return i.OptionsFrom != nil }, true},
	{"default", func(i *FormItem) bool { return i.Default != nil }, true},
	{"pattern", func(i *FormItem) bool { return i.Pattern != "" }, true},
	{"userScope", func(i *FormItem) bool { return !i.UserScope.IsZero() }, true},
	{"runningTotal", func(i *FormItem) bool { return i.RunningTotal != nil }, false},
	{"uniqueBy", func(i *FormItem) bool { return i.UniqueBy != nil }, false},
	{"flowCodes", func(i *FormItem) bool { return len(i.FlowCodes) > 0 }, false},
	{"approvedOnly", func(i *FormItem) bool { return i.ApprovedOnly }, false},
}

// limits checks those of an item's limits that need no other item.
func (v *validator) limits(item FormItem, path string, inTable bool) {
	if inTable && item.Type == ItemRequest {
		v.unsound(at(path, "type"), "field.request_column", item.title())
	}
	for _, setting := range strictSettings {
		switch {
		case !setting.given(&item):
		case !item.Type.Heeds(setting.key):
			v.unsound(at(path, setting.key), "field.setting_misfit", item.title(), text.Label(setting.key))
			return
		case inTable && !setting.inColumns:
			v.unsound(at(path, setting.key), "field.column_setting", item.title(), text.Label(setting.key))
		}
	}
	v.options(item, path)
	v.pattern(item, path)
	v.firstValue(item, path)
	if item.UserScope.size() > MaxApprovers {
		v.problems.Addf(at(path, "userScope"), "input.too_many_ids", text.Label("userScope"), MaxApprovers)
	}
	if len(item.FlowCodes) > maxRelated {
		v.problems.Addf(at(path, "flowCodes"), "input.too_many_ids", text.Label("flowCodes"), maxRelated)
	}
}

// counted says what is wrong with the number of entries in a list that is not empty.
func (item *FormItem) counted(value any) *Text {
	entries, _ := value.([]any)
	if len(entries) == 0 || !item.Type.Heeds("max") {
		return nil
	}
	if low, err := item.Min.Float64(); err == nil && float64(len(entries)) < low {
		return problemf("value.too_few_entries", item.Min.String())
	}
	if high, err := item.Max.Float64(); err == nil && float64(len(entries)) > high {
		return problemf("value.too_many_entries", item.Max.String())
	}
	return nil
}
