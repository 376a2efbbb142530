package definitions

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Form is a request's content. Its shape is the flow author's, so it is a map. Numbers in it are
// json.Number and stay exact. A Form is never changed in place.
type Form map[string]any

// UnmarshalJSON implements json.Unmarshaler.
func (f *Form) UnmarshalJSON(data []byte) error {
	if problems := Decode(data, (*map[string]any)(f), ""); problems != nil {
		return problems
	}
	return nil
}

const formPath = "formContent"

// ParseForm reads a form from JSON, or from a string that holds JSON. Null and blank give nil.
func ParseForm(data json.RawMessage) (Form, Problems) {
	data, problems := unwrap(data, formPath)
	if data == nil || problems != nil {
		return nil, problems
	}
	var form map[string]any
	if problems = Decode(data, &form, formPath); problems != nil {
		return nil, problems
	}
	return form, Form(form).checkLimits()
}

func (f Form) checkLimits() (problems Problems) {
	if depth(map[string]any(f)) > MaxFormDepth {
		problems.addf(formPath, "A form may be nested at most %d deep.", "表单最多嵌套 %d 层。", MaxFormDepth)
	} else if data, err := Encode(f); err != nil || len(data) > MaxFormBytes {
		problems.addf(formPath, "A form may hold at most %d KiB. Attach long content as a file.", "表单内容最多 %d KiB，较长的内容请作为附件上传。", MaxFormBytes>>10)
	}
	return problems
}

func depth(value any) int {
	var children []any
	switch value := value.(type) {
	case map[string]any:
		children = slices.Collect(maps.Values(value))
	case []any:
		children = value
	default:
		return 0
	}
	deepest := 0
	for _, child := range children {
		deepest = max(deepest, depth(child))
	}
	return 1 + deepest
}

// Fields returns the form's keys in order.
func (f Form) Fields() []string { return slices.Sorted(maps.Keys(f)) }

// Text returns a field as conditions see it. A list is joined by commas; absent and null are "".
func (f Form) Text(field string) string { return strings.TrimSpace(textOf(f[field])) }

func textOf(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case json.Number:
		return string(value)
	case []any:
		parts := make([]string, len(value))
		for i, element := range value {
			parts[i] = textOf(element)
		}
		return strings.Join(parts, ",")
	default:
		data, _ := Encode(value) // It was decoded from JSON.
		return string(data)
	}
}

// IsBlank reports whether a field is absent, null, blank or an empty list.
func (f Form) IsBlank(field string) bool { return isBlank(f[field]) }

// IDs reads ids from a field that holds an array, a number or a comma string.
func (f Form) IDs(field string) (IDList, bool) { return idsOf(f[field]) }

func idsOf(value any) (IDList, bool) {
	text := strings.TrimSpace(textOf(value))
	if inner, ok := strings.CutPrefix(text, "["); ok && strings.HasSuffix(inner, "]") {
		text = strings.ReplaceAll(strings.TrimSuffix(inner, "]"), `"`, "")
	}
	return ParseIDs(text)
}

// FileRef says that a top-level field holds a file, itself or in one of its rows.
type FileRef struct {
	Field  string
	FileID int64
}

// Files lists the files that a checked form refers to.
func (g *Graph) Files(form Form) (refs []FileRef) {
	var walk func(top string, item FormItem, value any)
	walk = func(top string, item FormItem, value any) {
		if item.Type == ItemFile || item.Type == ItemImage {
			ids, _ := idsOf(value)
			for _, id := range ids {
				refs = append(refs, FileRef{Field: top, FileID: id})
			}
		}
		rows, _ := value.([]any)
		for _, row := range rows {
			if cells, ok := row.(map[string]any); ok {
				for _, column := range item.Columns {
					walk(top, column, cells[column.Field])
				}
			}
		}
	}
	for _, item := range g.Items {
		walk(item.Field, item, form[item.Field])
	}
	return refs
}
