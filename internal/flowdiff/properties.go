package flowdiff

import (
	"encoding/json"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/document"
)

// propertiesOf reads a part through its JSON, so that a new setting is compared with no change here.
func propertiesOf(thing any, ignored ...string) Properties {
	// The thing was read from JSON, and is an object.
	data, _ := document.Encode(thing)
	var properties Properties
	_ = document.Decode(data, &properties, "")
	for _, name := range ignored {
		delete(properties, name)
	}
	for name, value := range properties {
		if isOff(name, value) {
			delete(properties, name)
		}
	}
	return properties
}

// onAtZero are the settings whose 0, false or empty list is not the same as none.
var onAtZero = []string{"min", "max", "scale", "default", "uniqueBy"}

func isOff(name string, value any) bool {
	if value != nil && slices.Contains(onAtZero, name) {
		return false
	}
	switch value := value.(type) {
	case string:
		// The designer spells this default out.
		return value == "" || (name == "resubmitTo" && value == definitions.ResubmitToEntry)
	case []any:
		return len(value) == 0
	case json.Number:
		return value == "0"
	}
	return value == nil || value == false
}
