package engine

import (
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/fault"
)

func canBeClaimed(node *definitions.Vertex, task *Task) *Refusal {
	switch {
	case !node.IsClaimable():
		return fault.Conflict.New("cannot_claim.node", node.NodeName)
	case task.Helps != 0:
		return fault.Conflict.New("cannot_claim.helper")
	case task.Claimed:
		return fault.Conflict.New("cannot_claim.again")
	}
	return nil
}

func isClaimed(_ *definitions.Vertex, task *Task) *Refusal {
	if !task.Claimed {
		return fault.Conflict.New("not_claimed")
	}
	return nil
}

// claimed returns the voter for whom the others wait, or nil. A claim lapses with its vote, as after a
// rejection that does not end the visit.
func (v *Visit) claimed() *Task {
	for _, task := range v.Tasks {
		if task.Claimed && task.Helps == 0 && ballotsOf(v.Tasks).verdict(task) == undecided {
			return task
		}
	}
	return nil
}

// isClaimedFrom reports whether a voter has the claim who is neither this task nor helped by it.
func (v *Visit) isClaimedFrom(task *Task) bool {
	claimed := v.claimed()
	return claimed != nil && claimed != v.voterOf(task)
}

// ClaimedTaskIDs lists the tasks that hold a claim.
func (s *State) ClaimedTaskIDs() (ids []int64) {
	for _, visit := range s.Visits {
		if task := visit.claimed(); task != nil {
			ids = append(ids, task.ID)
		}
	}
	return ids
}

func (s *step) claim() {
	s.task.Claimed = true
	s.recordOnTask(RecordClaim)
	others := slices.DeleteFunc(s.visit.openTasks(), func(t *Task) bool { return s.visit.voterOf(t) == s.task })
	for _, task := range others {
		// Someone who was asked in person is asked again: a release must not approve for them.
		task.Status, task.Chosen = Waiting, true
		s.startClock(s.visit, s.touch(s.visit, task).Task)
	}
}

func (s *step) release() {
	s.task.Claimed = false
	s.recordOnTask(RecordRelease)
	s.callNext(s.visit)
}
