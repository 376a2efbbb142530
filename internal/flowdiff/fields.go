package flowdiff

import (
	"encoding/json"
	"slices"

	"github.com/countersign/countersign/definitions"
)

func (s side) matchFields(later []definitions.FormItem) {
	for _, item := range s.FormItems {
		s.fieldKeys[item.Field] = "$" + item.Field
	}
	for field, same := range definitions.Counterparts(s.FormItems, later) {
		s.fieldKeys[field] = same.Field
	}
}

// keyOf finds a field's key on this side by its key in the later revision.
func (s side) keyOf(later string) (key string, found bool) {
	for _, item := range s.FormItems {
		if s.fieldKeys[item.Field] == later {
			return item.Field, true
		}
	}
	return "", false
}

func (s side) fields(other side) (parts []part) {
	for _, item := range s.FormItems {
		item.Columns = slices.Clone(item.Columns)
		for i := range item.Columns {
			item.Columns[i].FieldID = ""
		}
		properties := propertiesOf(item, "fieldId")
		// As a scope, the log finds the names of the people.
		var people definitions.IDList
		if item.Type == definitions.ItemUser && json.Unmarshal(item.Default, &people) == nil && len(people) > 0 {
			properties["default"] = definitions.Scope{UserIDs: people}
		}
		// The key tells something only where it has changed.
		if was, shared := other.keyOf(s.fieldKeys[item.Field]); !shared || was == item.Field {
			delete(properties, "field")
		}
		parts = append(parts, part{s.fieldKeys[item.Field], item.Name(), properties})
	}
	return parts
}
