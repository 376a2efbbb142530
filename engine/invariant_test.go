package engine_test

import (
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// history is what the invariants remember of earlier steps.
type history struct {
	// open are the nodes that the trace has entered and not left.
	open map[int64]bool
	// joined are the joins that have gone on since a fork last began a pass.
	joined map[int64]bool
	// voted are the people with a vote cast, by visit.
	voted map[int][]int64
}

func newHistory() history {
	return history{open: map[int64]bool{}, joined: map[int64]bool{}, voted: map[int][]int64{}}
}

func (r *request) checkInvariants(command engine.Command, decision *engine.Decision) {
	r.checkWaitsForSomeone()
	r.checkRowsMatchState()
	r.checkVoters()
	r.checkVotes(decision)
	r.checkTrace(command, decision)
	checkOneRecord(r.t, command, decision)
}

func (r *request) checkWaitsForSomeone() {
	outlook := engine.OutlookOf(r.graph, r.state)
	if r.state.Status.IsLive() {
		pending := slices.ContainsFunc(r.rows, func(row *taskRow) bool { return row.Status == engine.Pending })
		require.True(r.t, pending || outlook.Held, "a live request has a Pending task or a hold")
		return
	}
	require.False(r.t, slices.ContainsFunc(r.rows, (*taskRow).IsOpen), "an ended request has no open task")
	require.Empty(r.t, r.state.Visits, "an ended request has no visit")
}

// The inboxes are read from the rows, so a change that is not reported would strand a task.
func (r *request) checkRowsMatchState() {
	stored, live := map[int64]engine.Task{}, map[int64]engine.Task{}
	note := func(tasks map[int64]engine.Task, task engine.Task) {
		if task.Expired, task.Absorbed = false, 0; task.IsOpen() {
			tasks[task.ID] = task
		}
	}
	for _, row := range r.rows {
		note(stored, row.Task)
	}
	for _, visit := range r.state.Visits {
		for _, task := range visit.Tasks {
			note(live, *task)
		}
	}
	require.Equal(r.t, live, stored, "the task rows agree with the state")
}

func (r *request) checkVoters() {
	for _, visit := range r.state.Visits {
		people, pending, waiting := map[int64]bool{}, 0, 0
		for _, task := range visit.Tasks {
			for _, id := range peopleOf(task) {
				require.False(r.t, people[id], "user %d is on visit %d twice", id, visit.ID)
				people[id] = true
			}
			switch task.Status {
			case engine.Pending:
				pending++
			case engine.Waiting:
				waiting++
				require.Zero(r.t, task.Deadline, "a Waiting task has no deadline")
			}
		}
		switch {
		case len(visit.Tasks) == 0:
		case r.graph.Vertex(visit.NodeID).SignType == definitions.Sequential:
			require.Equal(r.t, 1, pending, "a sequential visit asks one person at a time")
		default:
			require.True(r.t, pending > 0 && waiting == 0, "any other visit asks all its people at once")
		}
	}
}

func (r *request) checkVotes(decision *engine.Decision) {
	for _, change := range decision.Tasks {
		if change.Status != engine.Done {
			continue
		}
		for _, id := range peopleOf(change.Task) {
			require.NotContains(r.t, r.history.voted[change.VisitID], id, "nobody votes twice on a visit")
			r.history.voted[change.VisitID] = append(r.history.voted[change.VisitID], id)
		}
	}
}

// Webhooks pair each entry with one leave, so the trace must balance.
func (r *request) checkTrace(command engine.Command, decision *engine.Decision) {
	if command.Action == engine.Jump || command.Action == engine.Resubmit {
		clear(r.history.joined)
	}
	for _, event := range decision.Events {
		node := r.graph.Vertex(event.NodeID)
		switch event.Kind {
		case engine.Entered:
			require.False(r.t, r.history.open[node.NodeID], "%s was entered while open", node.NodeName)
			if r.history.open[node.NodeID] = true; node.NodeType == definitions.Fork {
				clear(r.history.joined)
			}
		case engine.Left:
			require.True(r.t, r.history.open[node.NodeID], "%s was left while not open", node.NodeName)
			delete(r.history.open, node.NodeID)
			if node.NodeType == definitions.Join && event.Outcome == engine.OutcomeCompleted {
				require.False(r.t, r.history.joined[node.NodeID] && !node.OnCycle, "%s went on twice in one pass", node.NodeName)
				r.history.joined[node.NodeID] = true
			}
		case engine.Ended:
			require.Empty(r.t, r.history.open, "the request ended with nodes open")
		}
	}
}

func checkOneRecord(t require.TestingT, command engine.Command, decision *engine.Decision) {
	own := slices.DeleteFunc(slices.Clone(decision.Records), func(record engine.Record) bool {
		return record.Action == engine.RecordCC || record.Action == engine.RecordAutoSkip
	})
	if command.Operator != nil {
		require.Len(t, own, 1, "a person's action writes one record")
		require.Equal(t, command.Operator, own[0].Operator)
	}
}
