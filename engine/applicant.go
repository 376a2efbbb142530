package engine

import (
	"reflect"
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
	if s.command.Form != nil && !s.setForm(Submitted(s.graph, s.state.Form, s.command.Form)) {
		return
	}
	if s.graph.ReadsApplicant {
		answer, known := s.consult(Query{Topic: AboutPosition}, s.state.Applicant.ID)
		if s.state.Position = answer.Position; !known {
			return
		}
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

// Submitted checks an applicant's form and returns it as it is stored. A field that they may not
// write can be left blank, or be sent back as they saw it.
func Submitted(graph *definitions.Graph, old, given definitions.Form) (definitions.Form, *Refusal) {
	seen := graph.SightFrom([]int64{0}).Form(old)
	for _, field := range given.Fields() {
		if !graph.ApplicantWrites(field) && !graph.IsComputed(field) && !given.IsBlank(field) && !reflect.DeepEqual(seen[field], given[field]) {
			return nil, notEditable(field)
		}
	}
	return checked(graph.ReplaceForm(old, given))
}

func checked(form definitions.Form, problems definitions.Problems) (definitions.Form, *Refusal) {
	return form, RefuseProblems("invalid_form", problems)
}

func notEditable(field string) *Refusal {
	field = definitions.Clip(field, 100)
	return Refuse(Forbidden, "field_not_editable", "Field %q cannot be edited at this step.", "字段 %q 在此节点不可编辑。", field).At("formContent." + field)
}

// setForm takes the result of a form check.
func (s *step) setForm(form definitions.Form, refusal *Refusal) bool {
	if s.refuse(refusal); refusal == nil {
		s.state.Form = form
		s.state.FormRevision++
	}
	return refusal == nil
}

func (s *step) writeBack() { s.setForm(checked(s.graph.EditForm(s.state.Form, s.command.Form))) }

func (s *step) withdraw() {
	s.record(Record{Action: RecordWithdraw})
	s.end(Withdrawn)
}

func (s *step) urge() {
	s.state.UrgedAt = s.now
	s.record(Record{Action: RecordUrge})
	for _, visit := range s.state.waitingVisits(s.graph) {
		if len(visit.Tasks) == 0 {
			s.callForHelp(visit)
		}
		for _, task := range visit.Tasks {
			if task.Status == Pending {
				s.notify(NoticeUrge, visit.NodeID, task.people()...)
			}
		}
	}
}
