package engine

import "slices"

// These tell the people who were asked, or had approved, that a request has ended without them.
const (
	NoticeWithdrawn NoticeKind = "withdrawn"
	NoticeStopped   NoticeKind = "stopped"
)

// announceEnd must come before the visits are cancelled, since it reads who is on them.
func (s *step) announceEnd(status Status) {
	switch status {
	case Withdrawn:
		s.notifyApprovers(NoticeWithdrawn)
	case Terminated:
		s.notifyApprovers(NoticeStopped)
	default:
		// Of the other ends, only the applicant hears.
	}
}

func (s *step) notifyApprovers(kind NoticeKind) {
	var people []int64
	for _, visit := range s.state.Visits {
		for _, approval := range visit.Approvals {
			people = append(people, approval.UserID)
		}
	}
	for _, ask := range s.state.asks() {
		people = append(people, ask.UserID)
	}
	slices.Sort(people)
	people = slices.DeleteFunc(slices.Compact(people), func(id int64) bool {
		return id == s.state.Applicant.ID || s.command.isBy(id)
	})
	if len(people) > 0 {
		s.notify(kind, 0, people...)
	}
}

func (c *Command) isBy(userID int64) bool { return c.Operator != nil && c.Operator.ID == userID }

// Ask says that a Pending task waits for a person, as its assignee or its delegate.
type Ask struct{ TaskID, NodeID, UserID int64 }

func (s *State) asks() (asks []Ask) {
	for _, visit := range s.Visits {
		for _, task := range visit.Tasks {
			if task.Status != Pending {
				continue
			}
			for _, userID := range task.people() {
				asks = append(asks, Ask{TaskID: task.ID, NodeID: visit.NodeID, UserID: userID})
			}
		}
	}
	return asks
}

// Closure says why a person is no longer asked.
type Closure string

// The closures.
const (
	ClosedDecided    Closure = "decided"
	ClosedByOther    Closure = "decided_by_other"
	ClosedTimeout    Closure = "timed_out"
	ClosedHandedOn   Closure = "handed_on"
	ClosedRemoved    Closure = "removed"
	ClosedClaimed    Closure = "claimed"
	ClosedDeferred   Closure = "deferred"
	ClosedWithdrawn  Closure = "withdrawn"
	ClosedTerminated Closure = "terminated"
	ClosedMovedOn    Closure = "moved_on"
)

// ClosedAsk is an Ask that a step has ended.
type ClosedAsk struct {
	Ask
	Why Closure
}

// ClosedAsks lists whom the step, made by this command, has stopped waiting for.
func (d *Decision) ClosedAsks(command Command) (closed []ClosedAsk) {
	changes := map[int64]*TaskChange{}
	for _, change := range d.Tasks {
		changes[change.ID] = change
	}
	for _, ask := range d.Before.asks() {
		task := changes[ask.TaskID]
		if task != nil && (task.Status != Pending || !task.isFor(ask.UserID)) {
			closed = append(closed, ClosedAsk{ask, closureOf(command, task, ask.UserID)})
		}
	}
	return closed
}

func closureOf(command Command, task *TaskChange, userID int64) Closure {
	switch {
	case task.Handler != nil && task.Handler.ID == userID:
		return ClosedDecided
	case task.Handler != nil:
		return ClosedByOther
	case command.Action == Timeout && command.TaskID == task.ID:
		return ClosedTimeout
	case command.Action == Regroup, command.Action == RemoveSign && command.TargetUserID == task.Assignee.ID:
		return ClosedRemoved
	case command.Action == Reassign || !task.isFor(userID):
		return ClosedHandedOn
	case command.Action == Claim:
		return ClosedClaimed
	case task.Status == Waiting:
		return ClosedDeferred
	case command.Action == Withdraw:
		return ClosedWithdrawn
	case command.Action == Terminate:
		return ClosedTerminated
	case slices.Contains([]Action{Approve, Reject, Complete}, command.Action) && !command.isBy(userID):
		return ClosedByOther
	}
	return ClosedMovedOn
}
