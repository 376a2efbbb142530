package analysis

import (
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/text"
)

// IsTold reports whether a reader may hear of a Why at all. That a control applied, or whom it barred, tells of
// the fields that it reads.
func IsTold(why engine.Why, shows definitions.Sight) bool {
	return why.Control == nil || why.Control.IsShown(shows)
}

func controlSentence(why engine.Why) text.Text {
	var names []string
	for _, person := range why.People {
		names = append(names, person.NickName)
	}
	switch name, people := why.Control.Name, strings.Join(names, ", "); {
	case why.Kind == engine.WhyControlBars:
		return text.Of("trace.control_bars", name, people)
	case why.Missing > 0:
		return text.Of("trace.control_unmet", name, why.Missing)
	case people != "":
		return text.Of("trace.control_waived", name, people)
	default:
		return text.Of("trace.control_met", name)
	}
}
