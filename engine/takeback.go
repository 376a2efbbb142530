package engine

import (
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/fault"
)

// Undo is what it takes to take back a visit's latest approval. It is never changed in place.
type Undo struct {
	TaskID int64 `json:"task"`
	// Tasks are as they were before the vote: those that it changed, or all if it ended the visit.
	Tasks []Task `json:"tasks"`
	// Approvals counts the visit's approvals before the vote.
	Approvals int `json:"approvals,omitempty"`
}

// undoably casts an approval that can be taken back.
func (s *step) undoably(approve func()) {
	undo := &Undo{TaskID: s.task.ID, Approvals: len(s.visit.Approvals)}
	for _, task := range s.visit.Tasks {
		undo.Tasks = append(undo.Tasks, *task)
	}
	s.visit.Undo = undo
	approve()
	if s.visit.isOpen() {
		undo.Tasks = slices.DeleteFunc(undo.Tasks, func(t Task) bool { return s.changes[t.ID] == nil })
	}
}

// buildOn notes that someone has acted on a visit, which makes the approvals up to here final.
func (s *step) buildOn(visit *Visit) {
	for _, earlier := range append(s.state.wayTo(visit, nil), visit) {
		earlier.forgetUndo()
	}
}

func (s *step) forgetUndos() {
	for _, visit := range s.state.Visits {
		visit.forgetUndo()
	}
}

// forgetUndo writes only to visits that clone has copied.
func (v *Visit) forgetUndo() {
	if v.Undo != nil {
		v.Undo = nil
		if !v.Live {
			v.Members = nil
		}
	}
}

// findUndo finds an approval that can still be taken back, with its task as it was before.
func (s *State) findUndo(taskID int64) (*Visit, *Task) {
	for _, visit := range s.Visits {
		if undo := visit.Undo; undo != nil && undo.TaskID == taskID {
			return visit, &undo.Tasks[slices.IndexFunc(undo.Tasks, func(t Task) bool { return t.ID == taskID })]
		}
	}
	return nil, nil
}

func cannotTakeBack() *Refusal {
	return fault.Conflict.New("cannot_take_back")
}

func (s *step) takeBack() {
	visit, _ := s.state.findUndo(s.command.TaskID)
	node, undo := s.graph.Vertex(visit.NodeID), visit.Undo
	s.record(Record{Action: RecordTakeBack, NodeID: node.NodeID, TaskID: undo.TaskID})
	others := s.rewind(visit)
	if !visit.isOpen() {
		// Another branch may have come to the node since.
		if other := s.live[node.NodeID]; other != nil && other != visit {
			s.refuse(cannotTakeBack())
			return
		}
		visit.Live, visit.Stranded, s.live[node.NodeID] = true, false, visit
		s.trace(Entered, node, visit, "")
		s.reportLeavers(node, undo)
	}
	visit.Undo, visit.Approvals = nil, append([]Approval(nil), visit.Approvals[:undo.Approvals]...)
	for i := range visit.Approvals {
		visit.Approvals[i].Void = false
	}
	s.reviseSignatures(func(signature *Signature) bool {
		signature.Void = signature.Void && signature.VisitID != visit.ID
		return signature.TaskID != undo.TaskID
	})
	for _, was := range undo.Tasks {
		s.putBack(node, visit, was)
	}
	s.restore(others)
}

// reportLeavers tells the administrators if a task comes back to someone who left while it was closed.
func (s *step) reportLeavers(node *definitions.Vertex, undo *Undo) {
	var ids []int64
	for _, task := range undo.Tasks {
		if task.IsOpen() && task.ID != undo.TaskID {
			ids = append(ids, task.Assignee.ID)
		}
	}
	if ids == nil {
		return
	}
	people, known := s.users(ids...)
	if known && len(people) < len(ids) {
		s.notify(NoticeLeaver, node.NodeID)
	}
}

func (s *step) putBack(node *definitions.Vertex, visit *Visit, was Task) {
	if i := slices.IndexFunc(visit.Tasks, func(t *Task) bool { return t.ID == was.ID }); i >= 0 {
		visit.Tasks[i] = &was
	} else {
		visit.Tasks = append(visit.Tasks, &was)
	}
	if !was.IsOpen() {
		return
	}
	s.touch(visit, &was).Asked = was.Status == Pending && was.ID != s.command.TaskID
	// A deadline that passed meanwhile must not decide the task the moment that it is back.
	if was.hasTimer() && !was.Deadline.After(s.now) {
		was.Deadline = s.after(node, node.Timeout())
	}
}
