package engine

import (
	"slices"
	"time"

	"github.com/countersign/countersign/definitions"
)

// never is the deadline of a task that has none.
var never time.Time

func (s *step) askApprovers(node *definitions.Vertex, visit *Visit) {
	people, known := s.approvers(node)
	switch {
	case !known:
	case len(people) > 0:
		s.addVoters(visit, 0, people)
	case node.EmptyApproverStrategy == definitions.SkipEmpty:
		s.out.Records = append(s.out.Records, Record{Action: RecordAutoSkip, NodeID: node.NodeID})
		s.complete(visit)
	default:
		s.notify(NoticeHeld, node.NodeID)
	}
}

// copyTo tells a CC node's people. It never waits, not even when it finds nobody.
func (s *step) copyTo(node *definitions.Vertex, visit *Visit) {
	people, known := s.approvers(node)
	if !known || !s.hasRoom(visit, len(people)) {
		return
	}
	for _, person := range people {
		task := s.newTask(person, Skipped)
		s.touch(visit, task).IsCC = true
		s.out.Records = append(s.out.Records, Record{Action: RecordCC, NodeID: node.NodeID, TaskID: task.ID, Operator: &person})
		s.notify(NoticeCC, node.NodeID, person.ID)
	}
	s.complete(visit)
}

func (s *step) hasRoom(visit *Visit, more int) bool {
	switch {
	case len(visit.Tasks)+more > definitions.MaxApprovers:
		s.refuse(Refuse(Invalid, "too_many_approvers", "Node %q would have more than %d people.", "节点 %q 的人数将超过 %d。", s.graph.Vertex(visit.NodeID).NodeName, definitions.MaxApprovers))
	case len(s.out.Tasks)+more > maxStepTasks || s.state.TaskCount+int64(more) >= taskIDsPerInstance:
		s.refuse(Refuse(Invalid, "too_many_tasks", "One step may make at most %d tasks, and one request %d.", "一次操作最多产生 %d 个任务，一个申请最多 %d 个。", maxStepTasks, taskIDsPerInstance-1))
	}
	return s.refusal == nil
}

func (s *step) newTask(person Person, status TaskStatus) *Task {
	s.state.TaskCount++
	return &Task{ID: s.state.InstanceID*taskIDsPerInstance + s.state.TaskCount, Assignee: person, Status: status}
}

// addVoters gives people tasks, at this place in the visit's queue.
func (s *step) addVoters(visit *Visit, place int, people []Person) {
	if !s.hasRoom(visit, len(people)) {
		return
	}
	tasks := make([]*Task, len(people))
	for i, person := range people {
		tasks[i] = s.newTask(person, Waiting)
		s.touch(visit, tasks[i])
	}
	visit.Tasks = slices.Insert(visit.Tasks, place, tasks...)
	s.callNext(visit)
}

// callNext makes Pending every Waiting task whose turn it is.
func (s *step) callNext(visit *Visit) {
	inTurn := s.graph.Vertex(visit.NodeID).SignType == definitions.Sequential
	if inTurn && slices.ContainsFunc(visit.Tasks, func(t *Task) bool { return t.Status == Pending }) {
		return
	}
	for _, task := range visit.Tasks {
		if task.Status != Waiting {
			continue
		}
		task.Status = Pending
		s.touch(visit, task).Asked = true
		s.startClock(visit, task)
		if inTurn {
			return
		}
	}
}

// startClock gives a Pending task a fresh deadline. While suspended the clock stands at the moment
// of suspension, and resuming moves every deadline on.
func (s *step) startClock(visit *Visit, task *Task) {
	task.Deadline, task.Expired = never, false
	if timeout := s.graph.Vertex(visit.NodeID).Timeout(); timeout > 0 && task.Status == Pending {
		if task.Deadline = s.now.Add(timeout); s.state.Status == Suspended {
			task.Deadline = s.state.SuspendedAt.Add(timeout)
		}
	}
}

// handOver makes a task someone else's.
func (s *step) handOver(visit *Visit, task *Task, to Person) {
	task.Assignee, task.Delegate = to, nil
	s.touch(visit, task).Asked = true
}

// dropVoter takes an open task off the visit.
func (s *step) dropVoter(visit *Visit, task *Task) {
	s.touch(visit, task).Status = Skipped
	visit.Tasks = slices.DeleteFunc(visit.Tasks, func(t *Task) bool { return t == task })
}

func (s *step) mergeTask(visit *Visit, task, into *Task) {
	into.Absorbed += 1 + task.Absorbed
	s.dropVoter(visit, task)
}

// vote decides the command's task.
func (s *step) vote(vote RecordAction, changes []FieldChange) {
	s.task.Status, s.task.Vote = Done, vote
	change := s.touch(s.visit, s.task)
	change.Handler, change.Opinion = s.command.Operator, s.command.Opinion
	if vote == RecordApprove && s.command.Operator != nil {
		s.visit.ApprovedBy = append(s.visit.ApprovedBy, s.command.Operator.ID)
	}
	s.record(Record{Action: vote, NodeID: s.visit.NodeID, TaskID: s.task.ID, Changes: changes})
	s.recount(s.visit)
}

func (s *step) recount(visit *Visit) {
	switch tally(s.graph.Vertex(visit.NodeID), visit.Tasks) {
	case won:
		s.complete(visit)
	case lost:
		s.close(visit, OutcomeRejected)
		s.end(Rejected)
	case undecided:
		s.callNext(visit)
	}
}

func (v *Visit) hasApproval() bool {
	return slices.ContainsFunc(v.Tasks, func(t *Task) bool { return t.Vote == RecordApprove })
}
