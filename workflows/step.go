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
		a.load(ctx, activities.Key{}, false)
		return activities.Result{Head: a.head}
	}
	// A start builds on no state, and its commit finds out if that is wrong.
	a.loaded = a.loaded || action == engine.Start
	directory := engine.Directory{}
	for {
		verdict := verdict{NeedsState: true}
		if a.loaded {
			verdict = a.decide(ctx, request, directory)
		}
		refusal := verdict.Refusal
		switch {
		case verdict.NeedsFlow != 0:
			loaded := local[activities.LoadedFlow](ctx, "Read the flow", do.LoadFlow, a.ref, verdict.NeedsFlow)
			if a.memory.setFlow(verdict.NeedsFlow, loaded.Flow); loaded.Refusal == nil {
				continue
			}
			refusal = loaded.Refusal
		case verdict.Needs != nil:
			resolved := local[activities.Resolved](ctx, "Find the approvers", do.Resolve, a.ref, verdict.Needs)
			for i, answer := range resolved.Answers {
				directory[verdict.Needs[i]] = answer
			}
			if refusal = resolved.Refusal; refusal == nil {
				continue
			}
		case verdict.Accepted:
			step := a.memory.takeStep()
			step.Head, step.Key, step.Via, step.Origin, step.Command = a.head, request.Key, request.Via, request.Origin, request.Command
			committed := local[activities.Committed](ctx, "Commit: "+string(action), do.Commit, a.ref, step)
			if committed.Head != "" {
				a.head, a.flowCode, a.outlook = committed.Head, committed.FlowCode, committed.Outlook
				a.memory.advance(step.Decision)
				return activities.Result{Head: a.head, Reply: &activities.Reply{InstanceID: a.ref.ID, Status: a.outlook.Status, CurrentNodeIDs: a.outlook.CurrentNodeIDs}}
			}
			refusal = committed.Refusal
		}

		// The state is missing or stale, or is about to be the ground of a refusal. The database
		// may hold a step that Temporal never heard of, and that step may be this very command.
		known := a.head
		loaded := a.load(ctx, request.Key, verdict.NeedsState)
		switch {
		case loaded.Reply != nil || loaded.Refusal != nil:
			return activities.Result{Head: a.head, Reply: loaded.Reply, Refusal: loaded.Refusal}
		case refusal != nil && a.head == known:
			return activities.Result{Head: a.head, Refusal: refusal}
		}
	}
}

// load believes the database. Unless whole is set, a state that the run knows is not read again.
func (a *approval) load(ctx workflow.Context, key activities.Key, whole bool) activities.Loaded {
	known := a.head
	if whole {
		known = ""
	}
	loaded := local[activities.Loaded](ctx, "Read the request", do.Load, a.ref, known, key)
	if loaded.Head != a.head {
		// After a restore from a backup, even the revision's number may mean another flow.
		a.memory = memory{}
	}
	if a.loaded, a.head = true, loaded.Head; loaded.State != nil {
		a.flowCode, a.outlook = loaded.FlowCode, loaded.Outlook
		a.memory.setState(loaded.State)
	}
	return loaded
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
