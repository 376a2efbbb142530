package engine

import (
	"reflect"
	"slices"

	"github.com/countersign/countersign/definitions"
)

func (s *step) approve() {
	node, old := s.graph.Vertex(s.visit.NodeID), s.state.Form
	fields := s.command.Form.Fields()
	for _, field := range fields {
		if !slices.Contains(node.EditableFields(), field) {
			field = definitions.Clip(field, 100)
			s.refuse(Refuse(Forbidden, "field_not_editable", "Field %q cannot be edited at this step.", "字段 %q 在此节点不可编辑。", field).At("formContent." + field))
			return
		}
	}
	var changes []FieldChange
	if len(fields) > 0 {
		form, problems := s.graph.EditForm(old, s.command.Form)
		for _, field := range fields {
			if !reflect.DeepEqual(old[field], form[field]) {
				changes = append(changes, FieldChange{Field: field, Old: old[field], New: form[field]})
			}
		}
		if (changes != nil || problems != nil) && !s.setForm(form, problems) {
			return
		}
	}
	s.vote(RecordApprove, changes)
}

func (s *step) reject() { s.vote(RecordReject, nil) }

func (s *step) transfer() {
	if people := s.newcomers("targetUserId", s.command.TargetUserID); people != nil {
		s.handOver(s.visit, s.task, people[0])
		s.recordOnTask(RecordTransfer, people...)
	}
}

func (s *step) delegate() {
	if people := s.newcomers("targetUserId", s.command.TargetUserID); people != nil {
		s.task.Delegate = new(people[0])
		s.touch(s.visit, s.task).Asked = true
		s.recordOnTask(RecordDelegate, people...)
	}
}

func (s *step) addSign() {
	people := s.newcomers("userIds", s.command.UserIDs...)
	if people == nil {
		return
	}
	place := len(s.visit.Tasks)
	if s.graph.Vertex(s.visit.NodeID).SignType == definitions.Sequential {
		place = slices.Index(s.visit.Tasks, s.task) + 1
	}
	s.recordOnTask(RecordAddSign, people...)
	s.addVoters(s.visit, place, people)
}

func (s *step) removeSign() {
	// The caller's own task stays, so the last voter can never be removed.
	switch target := s.visit.openTaskOf(s.command.TargetUserID); target {
	case s.task:
		s.refuse(Refuse(Conflict, "cannot_remove_self", "You cannot remove yourself. Transfer the task instead.", "不能减签自己，可改用转办。").At("targetUserId"))
	case nil:
		s.refuse(noOpenTask("targetUserId", s.command.TargetUserID))
	default:
		s.dropVoter(s.visit, target)
		s.recordOnTask(RecordRemoveSign, target.Assignee)
		s.recount(s.visit)
	}
}

// newcomers resolves the named people, less those who are on the visit already. It returns nil if
// the step cannot go on.
func (s *step) newcomers(path string, ids ...int64) []Person {
	named := s.targets(path, ids...)
	if named == nil {
		return nil
	}
	people := slices.DeleteFunc(slices.Clone(named), func(p Person) bool { return s.visit.taskOf(p.ID) != nil })
	if len(people) == 0 {
		s.refuse(alreadyOnVisit(path, named[0]))
		return nil
	}
	return people
}

func (s *step) recordOnTask(action RecordAction, targets ...Person) {
	s.record(Record{Action: action, NodeID: s.visit.NodeID, TaskID: s.task.ID, Targets: targets})
}

func alreadyOnVisit(path string, person Person) *Refusal {
	return Refuse(Conflict, "already_on_visit", "%q has a vote at this step already. Choose someone else.", "%q 已是该节点的审批人，请选择其他人。", person.NickName).At(path)
}

func noOpenTask(path string, userID int64) *Refusal {
	return Refuse(Conflict, "no_open_task", "User %d has no open task at this step.", "用户 %d 在该节点没有未完成的任务。", userID).At(path)
}
