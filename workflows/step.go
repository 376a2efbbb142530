package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/countersign/countersign/activities"
	"github.com/countersign/countersign/engine"
)

// do names the activities; the worker supplies the real receiver.
var do *activities.Activities

// apply takes one command to its end: a commit, the reply that it got before, or a refusal that
// the database has confirmed.
func (a *approval) apply(ctx workflow.Context, request activities.Request) activities.Result {
	action := request.Command.Action
	if action == "" {
		a.load(ctx, activities.Key{})
		return activities.Result{Head: a.head}
	}
	// A start builds on no state, and its commit finds out if that is wrong.
	a.loaded = a.loaded || action == engine.Start
	directory := engine.Directory{}
	for {
		verdict, known := a.decide(ctx, request, directory), a.head
		done := local[activities.Advanced](ctx, summary(action, verdict), do.Advance, a.ref, known, request.Key, verdict)
		switch {
		case done.Head != "":
			a.head, a.flowCode, a.outlook = done.Head, done.FlowCode, done.Outlook
			a.memory.advance(verdict.Step)
			return activities.Result{Head: a.head, Reply: &activities.Reply{InstanceID: a.ref.ID, Status: a.outlook.Status, CurrentNodeIDs: a.outlook.CurrentNodeIDs}}
		case done.Flow != nil:
			a.memory.setFlow(done.RevisionID, done.Flow)
		case done.Loaded == nil:
			for i, answer := range done.Answers {
				directory[done.Queries[i]] = answer
			}
		default:
			if a.believe(*done.Loaded); done.Loaded.Reply != nil || done.Loaded.Refusal != nil {
				return activities.Result{Head: a.head, Reply: done.Loaded.Reply, Refusal: done.Loaded.Refusal}
			}
			if done.Refusal != nil && a.head == known {
				return activities.Result{Head: a.head, Refusal: done.Refusal}
			}
		}
	}
}

// summary names an Advance for operators. A replay ignores it.
func summary(action engine.Action, verdict activities.Verdict) string {
	switch {
	case verdict.NeedsFlow != 0:
		return "Read the flow"
	case verdict.Needs != nil:
		return "Find the approvers"
	case verdict.Step != nil:
		return "Commit: " + string(action)
	case verdict.Refusal != nil:
		return "Confirm a refusal: " + verdict.Refusal.Name
	}
	return readRequest
}

const readRequest = "Read the request"

// load catches up with the database, and reads what became of a command.
func (a *approval) load(ctx workflow.Context, key activities.Key) activities.Loaded {
	loaded := local[activities.Loaded](ctx, readRequest, do.Load, a.ref, a.head, key)
	a.believe(loaded)
	return loaded
}

func (a *approval) believe(loaded activities.Loaded) {
	if loaded.Head != a.head {
		// After a restore from a backup, even the revision's number may mean another flow.
		a.memory = memory{}
	}
	if a.loaded, a.head = true, loaded.Head; loaded.State != nil {
		a.flowCode, a.outlook = loaded.FlowCode, loaded.Outlook
		a.memory.setState(loaded.State)
	}
}

// local runs a local activity until it succeeds, so a step costs one workflow task and an outage of
// the database is waited out.
func local[T any](ctx workflow.Context, summary string, activity any, args ...any) T {
	ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{
		StartToCloseTimeout: 20 * time.Second,
		RetryPolicy:         &temporal.RetryPolicy{MaximumAttempts: 1},
		Summary:             summary,
	})
	for wait := 200 * time.Millisecond; ; wait = min(2*wait, 30*time.Second) {
		var result T
		err := workflow.ExecuteLocalActivity(ctx, activity, args...).Get(ctx, &result)
		if err == nil {
			return result
		}
		workflow.GetLogger(ctx).Warn("waiting for the database", "step", summary, "error", err)
		_ = workflow.NewTimerWithOptions(ctx, wait, workflow.TimerOptions{Summary: "Wait for the database"}).Get(ctx, nil)
	}
}

// record runs a function once and keeps its result in the history. A replay reads that result, so
// the function may change from one version to the next.
func record[T any](ctx workflow.Context, summary string, compute func() T) T {
	var result T
	recorded := workflow.SideEffectWithOptions(ctx, workflow.SideEffectOptions{Summary: summary}, func(workflow.Context) any { return compute() })
	if err := recorded.Get(&result); err != nil {
		// The run fails, and the next one starts from the database.
		panic(err)
	}
	return result
}
