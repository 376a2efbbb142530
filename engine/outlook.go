package engine

import (
	"time"

	"github.com/countersign/countersign/definitions"
)

// Outlook is what an instance waits for. It stays small however large the state is.
type Outlook struct {
	Status         Status  `json:"status"`
	CurrentNodeIDs []int64 `json:"currentNodeIds"`
	// Held says that some open visit has nobody to ask, that a branch has no link to take, or that a control
	// is unmet at the end. In that last case there is no current node.
	Held bool `json:"held,omitempty"`
	// Due is the earliest deadline or reminder whose clock runs, and DueTaskID its task.
	Due           time.Time `json:"due,omitzero"`
	DueTaskID     int64     `json:"dueTaskId,omitempty"`
	DueIsReminder bool      `json:"dueIsReminder,omitempty"`
	Waiting       []Wait    `json:"waiting,omitempty"`
}

// Wait is one open visit, for operators.
type Wait struct {
	NodeID   int64     `json:"nodeId"`
	NodeName string    `json:"nodeName"`
	Pending  int       `json:"pending"`
	NoRoute  bool      `json:"noRoute,omitempty"`
	Tasks    []Awaited `json:"tasks,omitempty"`
}

// Awaited is a Pending task with what a signal needs to decide it.
type Awaited struct {
	TaskID   int64   `json:"taskId"`
	Assignee Person  `json:"assignee"`
	Delegate *Person `json:"delegate,omitempty"`
}

// maxListed bounds both the visits and the tasks that an outlook names.
const maxListed = 20

func (o *Outlook) expect(task *Task, at time.Time, isReminder bool) {
	if o.Status == Running && !at.IsZero() && (o.Due.IsZero() || at.Before(o.Due)) {
		o.Due, o.DueTaskID, o.DueIsReminder = at, task.ID, isReminder
	}
}

// DueActions are the actions to try for the due task, in turn, until one is accepted.
func (o *Outlook) DueActions() []Action {
	if o.DueIsReminder {
		return []Action{Remind}
	}
	return []Action{Timeout, DropDeadline}
}

// OutlookOf sums up a state.
func OutlookOf(graph *definitions.Graph, state *State) Outlook {
	outlook, listed := Outlook{Status: state.Status, CurrentNodeIDs: []int64{}, Held: state.IsHeldByControl()}, 0
	for _, visit := range state.waitingVisits(graph) {
		node := graph.Vertex(visit.NodeID).Shown()
		outlook.CurrentNodeIDs = append(outlook.CurrentNodeIDs, node.NodeID)
		outlook.Held = outlook.Held || len(visit.Tasks) == 0
		wait := Wait{NodeID: node.NodeID, NodeName: node.NodeName, NoRoute: visit.Stranded}
		for _, task := range visit.Tasks {
			if task.Status != Pending {
				continue
			}
			if task.hasTimer() {
				outlook.expect(task, task.Deadline, false)
			}
			outlook.expect(task, task.RemindAt, true)
			wait.Pending++
			if listed < maxListed {
				listed++
				awaited := Awaited{TaskID: task.ID, Assignee: task.Assignee, Delegate: task.Delegate}
				wait.Tasks = append(wait.Tasks, awaited)
			}
		}
		if len(outlook.Waiting) < maxListed {
			outlook.Waiting = append(outlook.Waiting, wait)
		}
	}
	return outlook
}
