package engine

import (
	"strings"

	"github.com/countersign/countersign/definitions"
)

func (s *step) start() {
	s.state.Format, s.state.RevisionID = stateFormat, s.command.RevisionID
	s.state.Applicant, s.state.BusinessKey = *s.command.Operator, s.command.BusinessKey
	if s.command.Form == nil {
		s.command.Form = definitions.Form{}
	}
	s.out.Events = append(s.out.Events, Event{Kind: Created})
	s.beginRound(RecordSubmit)
}

func (s *step) resubmit() { s.beginRound(RecordResubmit) }

func (s *step) beginRound(action RecordAction) {
	if s.command.Form != nil && !s.setForm(s.graph.CheckForm(s.command.Form)) {
		return
	}
	if s.command.Title != nil {
		s.state.Title = strings.TrimSpace(*s.command.Title)
	}
	if s.command.Attachment != nil {
		s.state.Attachment = append([]int64(nil), s.command.Attachment...)
	}
	s.state.Status = Running
	s.state.Round++
	s.record(Record{Action: action})
	s.arrive(s.graph.Entry, nil)
}

// setForm takes the result of a form check.
func (s *step) setForm(form definitions.Form, problems definitions.Problems) bool {
	if problems != nil {
		s.refuse(RefuseProblems("invalid_form", problems))
		return false
	}
	s.state.Form = form
	s.state.FormRevision++
	return true
}

func (s *step) writeBack() { s.setForm(s.graph.EditForm(s.state.Form, s.command.Form)) }

func (s *step) withdraw() {
	s.record(Record{Action: RecordWithdraw})
	s.end(Withdrawn)
}

func (s *step) urge() {
	s.state.UrgedAt = s.now
	s.record(Record{Action: RecordUrge})
	for _, visit := range s.state.openVisits(s.graph) {
		if len(visit.Tasks) == 0 {
			s.notify(NoticeHeld, visit.NodeID)
		}
		for _, task := range visit.Tasks {
			if task.Status == Pending {
				s.notify(NoticeUrge, visit.NodeID, task.people()...)
			}
		}
	}
}
