package engine

import (
	"slices"
	"strings"

	"github.com/countersign/countersign/internal/fault"
)

func checkWaive(c *Command, check *commandCheck) {
	check.require("controlId", c.ControlID != 0)
	check.require("opinion", strings.TrimSpace(c.Opinion) != "")
}

func (s *step) waive() {
	if s.command.InPerson == nil {
		s.refuse(fault.Forbidden.New("not_in_person"))
		return
	}
	s.requireReadForm()
	s.answer(ControlsQuery(s.graph))
	// A control that held the request can be waived after it has gone, since its going approves nothing.
	unmet := slices.Concat(s.verdicts(), s.state.Verdicts)
	i := slices.IndexFunc(unmet, func(v Verdict) bool { return v.Control.ControlID == s.command.ControlID && v.IsUnmet() })
	if i < 0 {
		s.refuse(fault.Conflict.New("nothing_to_waive").At("controlId"))
		return
	}
	signed := &s.state.Signatures
	signed.Waivers = append(slices.Clip(signed.Waivers), Waiver{s.command.ControlID, *s.command.Operator, s.state.FormRevision})
	s.record(Record{Action: RecordWaive, Control: new(NameOf(s.graph, &unmet[i].Control))})
}
