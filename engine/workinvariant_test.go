package engine_test

import (
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

func (r *request) holderOf(visit *engine.Visit) *engine.Task {
	for _, task := range visit.Tasks {
		if slices.Contains(r.state.ClaimedTaskIDs(), task.ID) {
			return task
		}
	}
	return nil
}

func (r *request) checkClaim(visit *engine.Visit) {
	require.True(r.t, r.graph.Vertex(visit.NodeID).Claim, "only a claim node is claimed")
	own, pending := []int64{r.holderOf(visit).ID}, 0
	for range visit.Tasks {
		for _, task := range visit.Tasks {
			if slices.Contains(own, task.Helps) && !slices.Contains(own, task.ID) {
				own = append(own, task.ID)
			}
		}
	}
	for _, task := range visit.Tasks {
		if task.Status == engine.Pending {
			pending++
			require.Contains(r.t, own, task.ID, "a claimed visit asks only the holder and their helpers")
		}
	}
	require.Positive(r.t, pending, "a claimed visit asks someone")
}

func (r *request) checkWork(command engine.Command, decision *engine.Decision) {
	for _, change := range decision.Tasks {
		node := r.graph.Vertex(change.NodeID)
		if node.NodeType != definitions.Work {
			require.NotEqual(r.t, engine.RecordComplete, change.Vote, "only work is completed")
			continue
		}
		require.NotEqual(r.t, engine.RecordApprove, change.Vote, "work is never approved")
		if change.Vote == engine.RecordComplete && change.Handler == nil {
			require.Equal(r.t, engine.Timeout, command.Action, "only a person or a timeout completes work")
			require.Equal(r.t, definitions.TimeoutApprove, node.TimeoutAction, "and a timeout only if the flow says so")
		}
	}
	for _, visit := range r.state.Visits {
		if r.graph.Vertex(visit.NodeID).NodeType == definitions.Work {
			require.Empty(r.t, visit.Approvals, "work leaves no approval to repeat")
		}
	}
}

// checkCorrection goes by the trace, and not by what the state remembers of the way.
func (r *request) checkCorrection(previous *engine.State, command engine.Command, decision *engine.Decision) {
	begins := command.Action == engine.Start || command.Action == engine.Resubmit
	isReapprove := func(record engine.Record) bool { return record.Action == engine.RecordReapprove }
	if (begins && decision.Records[0].ReturnedTo == 0) || slices.ContainsFunc(decision.Records, isReapprove) {
		clear(r.history.passed)
	} else if begins {
		rejecter := r.graph.Vertex(decision.Records[0].ReturnedTo)
		require.Equal(r.t, engine.Rejected, previous.Status, "only a rejected request goes back to a rejecter")
		for _, change := range decision.Records[0].Changes {
			require.Contains(r.t, rejecter.CorrectableFields, change.Field)
		}
		old, now := definitions.NewEvaluator(previous.Form), definitions.NewEvaluator(r.state.Form)
		for node := range r.history.passed {
			require.Equal(r.t, old.Holds(node.When), now.Holds(node.When), "%s would apply as it did", node.NodeName)
			for _, exit := range node.Exits {
				require.True(r.t, exit.Choose(old) == exit.Choose(now), "%s would route as it did", node.NodeName)
			}
		}
		require.Contains(r.t, r.history.openAtRejection, rejecter.NodeID)
		require.ElementsMatch(r.t, r.history.openAtRejection, liveNodes(r.state), "every branch is open again")
	}
	if r.state.Status == engine.Rejected && previous.Status == engine.Running {
		r.history.openAtRejection = liveNodes(previous)
	}
	for _, event := range decision.Events {
		if event.Kind == engine.PassedOver || event.Outcome == engine.OutcomeCompleted {
			r.history.passed[r.graph.Vertex(event.NodeID)] = true
		}
	}
}

func liveNodes(state *engine.State) (ids []int64) {
	for _, visit := range state.Visits {
		if visit.Live {
			ids = append(ids, visit.NodeID)
		}
	}
	return ids
}

// isBehind does what the sweep does: it compares the request's watches with the directory.
func (r *request) isBehind() bool {
	return slices.ContainsFunc(engine.Watches(r.graph, r.state), func(watch engine.Watch) bool {
		ids := encode(r.t, watch.IDs)
		people := r.company.answer(engine.Query{Type: watch.Type, IDs: ids[1 : len(ids)-1]}).People
		return !slices.EqualFunc(people, watch.UserIDs, func(p engine.Person, id int64) bool { return p.ID == id })
	})
}

func (r *request) regroup() {
	wasBehind, status, nodes := r.isBehind(), r.state.Status, liveNodes(r.state)
	result := r.do(engine.Command{Action: engine.Regroup})
	require.Equal(r.t, wasBehind, result.Decision != nil, "a request is regrouped just when its watches say so")
	require.False(r.t, r.isBehind(), "one regroup catches up")
	require.Equal(r.t, status, r.state.Status, "the directory decides nothing")
	require.Equal(r.t, nodes, liveNodes(r.state), "the directory moves nothing on")
}
