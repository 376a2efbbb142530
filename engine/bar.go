package engine

import (
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/fault"
)

// barring lists the verdicts of the controls that bar someone from a node now. Anyone may do work.
func (s *step) barring(node *definitions.Vertex) []Verdict {
	if node.NodeType != definitions.Approval {
		return nil
	}
	if s.bars == nil {
		s.bars = []Verdict{}
		for _, guard := range s.guards {
			if len(guard.Bars) > 0 {
				s.bars = append(s.bars, s.judge(guard))
			}
		}
	}
	return s.bars
}

func (s *step) controlBars(node *definitions.Vertex, person Person) bool {
	return slices.ContainsFunc(s.barring(node), func(v Verdict) bool { return slices.Contains(v.Barred, person.ID) })
}

// lessBarred leaves out those whom a control bars. Nobody takes their place.
func (s *step) lessBarred(node *definitions.Vertex, people []Person) []Person {
	for _, verdict := range s.barring(node) {
		var barred, others []Person
		for _, person := range people {
			if slices.Contains(verdict.Barred, person.ID) {
				barred = append(barred, person)
			} else {
				others = append(others, person)
			}
		}
		if people = others; barred != nil {
			s.explainControl(WhyControlBars, verdict, barred).NodeID = node.NodeID
		}
	}
	return people
}

// refuseBarred does not name the control, whose name may tell of a field that the sender cannot see.
func (s *step) refuseBarred(node *definitions.Vertex, path string, people ...Person) {
	for _, person := range people {
		if s.controlBars(node, person) {
			s.refuse(fault.Conflict.New("control_bars", person.NickName).At(path))
		}
	}
}

// refuseBarredApprover is asked before an approver's edit and after it, so that no edit lets its own author off.
func (s *step) refuseBarredApprover() {
	if s.command.Operator != nil {
		s.refuseBarred(s.graph.Vertex(s.visit.NodeID), "taskId", *s.command.Operator)
	}
}
