package activities

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/metrics"
	"github.com/countersign/countersign/internal/store"
)

// These run as local activities of the approval workflow. A refusal is part of their result; an
// error means only "try again".

// refusalIn splits an error into a refusal and a passing fault.
func refusalIn(err error) (*engine.Refusal, error) {
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		return refusal, nil
	}
	return nil, err
}

// Loaded is an instance as the database has it.
type Loaded struct {
	// Head is empty if the instance does not exist.
	Head string `json:"head"`
	// State, FlowCode and Outlook are left out if the workflow knows this head.
	State    json.RawMessage `json:"state,omitempty"`
	FlowCode string          `json:"flowCode,omitempty"`
	Outlook  engine.Outlook  `json:"outlook,omitzero"`
	// Reply is set if the command has counted already, and Refusal if its key belongs to another.
	Reply   *Reply          `json:"reply,omitempty"`
	Refusal *engine.Refusal `json:"refusal,omitempty"`
}

// Load reads an instance, and what became of a command.
func (a *Activities) Load(ctx context.Context, ref Ref, knownHead string, key Key) (Loaded, error) {
	tenant := a.Store.Tenant(ref.Tenant)
	stored, err := tenant.Load(ctx, ref.ID, knownHead, key)
	loaded := Loaded{Head: stored.Head, State: stored.State, Reply: stored.Reply}
	if loaded.Refusal, err = refusalIn(err); err != nil || stored.State == nil {
		return loaded, err
	}
	state, err := engine.LoadState(stored.State)
	if err != nil {
		return loaded, err
	}
	graph, err := tenant.Graph(ctx, stored.RevisionID)
	if err != nil {
		return loaded, err
	}
	loaded.FlowCode, loaded.Outlook = stored.FlowCode, engine.OutlookOf(graph, state)
	return loaded, nil
}

// LoadedFlow is a revision's nodes, links and form.
type LoadedFlow struct {
	Flow    json.RawMessage `json:"flow,omitempty"`
	Refusal *engine.Refusal `json:"refusal,omitempty"`
}

// LoadFlow reads the flow that an instance is pinned to.
func (a *Activities) LoadFlow(ctx context.Context, ref Ref, revisionID int64) (LoadedFlow, error) {
	flow, err := a.Store.Tenant(ref.Tenant).Flow(ctx, revisionID)
	if err != nil {
		refusal, err := refusalIn(err)
		return LoadedFlow{Refusal: refusal}, err
	}
	return LoadedFlow{Flow: flow}, nil
}

// Resolved answers the engine's questions, in their order.
type Resolved struct {
	Answers []engine.Answer `json:"answers,omitempty"`
	Refusal *engine.Refusal `json:"refusal,omitempty"`
}

// Resolve asks the directory.
func (a *Activities) Resolve(ctx context.Context, ref Ref, queries []engine.Query) (resolved Resolved, err error) {
	size := 0
	for _, query := range queries {
		answer, err := a.Store.Tenant(ref.Tenant).Resolve(ctx, query)
		if err != nil {
			return resolved, err
		}
		encoded, err := definitions.Encode(answer)
		if err != nil {
			return resolved, err
		}
		if size += len(encoded); size > engine.MaxStateBytes {
			return Resolved{Refusal: engine.Refuse(engine.Invalid, "state_too_large",
				"The people whom this step asks would take more than %d MiB. Ask fewer at once.", "此操作涉及的人员数据超过 %d MiB，请减少同时审批的人数。", engine.MaxStateBytes>>20)}, nil
		}
		resolved.Answers = append(resolved.Answers, answer)
	}
	return resolved, nil
}

// Identified is the person whom a signal names as its operator.
type Identified struct {
	Person  engine.Person   `json:"person,omitzero"`
	Refusal *engine.Refusal `json:"refusal,omitempty"`
}

// Identify does for a signal what the API's login does: it finds the operator, and checks that they
// may see the instance and take the action.
func (a *Activities) Identify(ctx context.Context, ref Ref, userID int64, action engine.Action) (identified Identified, err error) {
	caller, err := a.Store.Tenant(ref.Tenant).As(ctx, userID)
	if err == nil {
		identified.Person, err = caller.Person, caller.Require(action.Permission())
	}
	if err == nil {
		_, err = caller.Instance(ctx, ref.ID)
	}
	identified.Refusal, err = refusalIn(err)
	return identified, err
}

// Committed is what became of a step.
type Committed struct {
	Head     string         `json:"head,omitempty"`
	FlowCode string         `json:"flowCode,omitempty"`
	Outlook  engine.Outlook `json:"outlook,omitzero"`
	// Stale says that nothing was written, and that the workflow must load and decide again.
	Stale   bool            `json:"stale,omitempty"`
	Refusal *engine.Refusal `json:"refusal,omitempty"`
}

// Commit writes a step.
func (a *Activities) Commit(ctx context.Context, ref Ref, step Step) (Committed, error) {
	// A workflow that is replayed in the middle of a commit no longer has the decision.
	if step.Decision == nil {
		return Committed{Stale: true}, nil
	}
	began := time.Now()
	done, err := a.Store.Tenant(ref.Tenant).Commit(ctx, step)
	switch {
	case errors.Is(err, store.ErrStale):
		return Committed{Stale: true}, nil
	case err != nil:
		refusal, err := refusalIn(err)
		return Committed{Refusal: refusal}, err
	}
	metrics.Committed(step.Command.Action, step.Via, time.Since(began))
	return Committed{Head: done.Head, FlowCode: done.FlowCode, Outlook: done.Outlook}, nil
}
