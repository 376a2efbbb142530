package engine

import (
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/fault"
)

// Watch is a question about people, with the answer that an open visit rests on. Once the directory
// answers otherwise, the request needs a Regroup.
type Watch struct {
	Type    definitions.ApproverType
	IDs     []int64
	UserIDs []int64
}

// Watches lists what the open visits of claim nodes rest on.
func Watches(graph *definitions.Graph, state *State) (watches []Watch) {
	for _, visit := range state.Visits {
		if node := graph.Vertex(visit.NodeID); visit.followsGroup(node) {
			watches = append(watches, Watch{node.ApproverType, node.ApproverIDs, visit.Members})
		}
		if task := visit.claimed(); task != nil {
			holder := []int64{task.Assignee.ID}
			watches = append(watches, Watch{definitions.Users, holder, holder})
		}
	}
	return watches
}

func (v *Visit) followsGroup(node *definitions.Vertex) bool {
	isDone := func(t *Task) bool { return t.Status == Done }
	return v.isOpen() && node.FollowsGroup() && !slices.ContainsFunc(v.Tasks, isDone)
}

// regroup changes only who is asked. It never counts votes, so no change of the directory decides a request.
func (s *step) regroup() {
	changed := false
	for _, visit := range s.state.liveVisits() {
		followed := s.followGroup(visit)
		released := s.releaseLeaver(visit)
		if followed || released {
			changed = true
			// Its tasks are no longer those that an approval could be taken back to.
			visit.forgetUndo()
			s.callNext(visit)
		}
	}
	if !changed {
		s.refuse(fault.Conflict.New("not_due.regroup"))
	}
}

// followGroup acts on who has joined or left since the last look. Comparing with the tasks instead
// would undo every transfer, removal and reassignment.
func (s *step) followGroup(visit *Visit) (changed bool) {
	node := s.graph.Vertex(visit.NodeID)
	if !visit.followsGroup(node) {
		return false
	}
	answer, known := s.lookUp(Query{Type: node.ApproverType}, node.ApproverIDs...)
	before, members := visit.Members, idsOf(answer.People)
	if !known || slices.Equal(before, members) {
		return false
	}
	visit.Members = members
	wasHeld := len(visit.Tasks) == 0
	s.dropLeavers(visit, slices.DeleteFunc(slices.Clone(before), func(id int64) bool {
		return slices.Contains(members, id)
	}))
	joiners := slices.DeleteFunc(slices.Clone(answer.People), func(p Person) bool {
		return slices.Contains(before, p.ID) || visit.taskOf(p.ID) != nil || s.barredAt(node)(p)
	})
	if len(visit.Tasks) == 0 {
		// It is staffed as on arrival, but is never skipped.
		visit.Tasks = nil
		named, _, _ := s.named(node)
		joiners, _ = s.admitted(node, named.People)
	}
	joiners = joiners[:min(len(joiners), definitions.MaxApprovers-len(visit.Tasks))]
	if len(joiners) > 0 {
		s.record(Record{Action: RecordJoined, NodeID: node.NodeID, Targets: joiners})
		s.addTasks(visit, len(visit.Tasks), joiners, Task{Chosen: true})
	} else if len(visit.Tasks) == 0 && !wasHeld {
		s.explain(node, Why{Kind: WhyHeld, Vacancy: answer.Vacancy})
		s.callForHelp(visit)
	}
	return true
}

// dropLeavers takes these people's votes off the visit, with the helpers whom they had added.
func (s *step) dropLeavers(visit *Visit, userIDs []int64) {
	var leavers []Person
	for _, id := range userIDs {
		own := visit.openTaskOf(id)
		if own == nil || own.Helps != 0 {
			continue
		}
		leavers = append(leavers, own.Assignee)
		for _, task := range append(ballotsOf(visit.Tasks).under(own), own) {
			s.dropTask(visit, task)
		}
	}
	if leavers != nil {
		s.record(Record{Action: RecordLeft, NodeID: visit.NodeID, Targets: leavers})
	}
}

// releaseLeaver ends a claim whose holder has been disabled or deleted.
func (s *step) releaseLeaver(visit *Visit) (released bool) {
	task := visit.claimed()
	if task == nil {
		return false
	}
	enabled, known := s.users(task.Assignee.ID)
	if !known || len(enabled) > 0 {
		return false
	}
	task.Claimed = false
	s.record(Record{
		Action: RecordRelease, NodeID: visit.NodeID, TaskID: task.ID,
		Targets: []Person{task.Assignee}, Reason: ReasonDisabled,
	})
	return true
}

func idsOf(people []Person) (ids []int64) {
	for _, person := range people {
		ids = append(ids, person.ID)
	}
	return ids
}
