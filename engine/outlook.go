package engine

import (
	"time"

	"github.com/countersign/countersign/definitions"
)

// Outlook is what an instance waits for. It stays small however large the state is.
type Outlook struct {
	Status         Status  `json:"status"`
	CurrentNodeIDs []int64 `json:"currentNodeIds"`
	// Held says that some open visit has nobody to ask.
	Held bool `json:"held,omitempty"`
	// Due is the earliest deadline whose clock runs, and DueTaskID its task.
	Due       time.Time `json:"due,omitzero"`
	DueTaskID int64     `json:"dueTaskId,omitempty"`
	Waiting   []Wait    `json:"waiting,omitempty"`
}

// Wait is one open visit, for operators.
type Wait struct {
	NodeID   int64     `json:"nodeId"`
	NodeName string    `json:"nodeName"`
	Pending  int       `json:"pending"`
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

// OutlookOf sums up a state.
func OutlookOf(graph *definitions.Graph, state *State) Outlook {
	outlook, listed := Outlook{Status: state.Status, CurrentNodeIDs: []int64{}}, 0
	for _, visit := range state.openVisits(graph) {
		outlook.CurrentNodeIDs = append(outlook.CurrentNodeIDs, visit.NodeID)
		outlook.Held = outlook.Held || len(visit.Tasks) == 0
		wait := Wait{NodeID: visit.NodeID, NodeName: graph.Vertex(visit.NodeID).NodeName}
		for _, task := range visit.Tasks {
			if state.Status == Running && task.hasTimer() && (outlook.Due.IsZero() || task.Deadline.Before(outlook.Due)) {
				outlook.Due, outlook.DueTaskID = task.Deadline, task.ID
			}
			if task.Status != Pending {
				continue
			}
			if wait.Pending++; listed < maxListed {
				listed++
				wait.Tasks = append(wait.Tasks, Awaited{TaskID: task.ID, Assignee: task.Assignee, Delegate: task.Delegate})
			}
		}
		if len(outlook.Waiting) < maxListed {
			outlook.Waiting = append(outlook.Waiting, wait)
		}
	}
	return outlook
}
