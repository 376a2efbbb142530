package activities

import (
	"context"
	"encoding/json"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/requests"
)

// These run as local activities of the approval workflow. A refusal is part of their result; an
// error means "try again", for a while at least.

// refusalIn splits an error into a refusal and a passing fault.
func refusalIn(err error) (*fault.Refusal, error) {
	if refusal, ok := fault.As(err); ok {
		return refusal, nil
	}
	return nil, err
}

// Loaded is an instance as the database has it.
type Loaded struct {
	// Head is empty if the instance does not exist.
	Head string `json:"head"`
	// State, FlowCode, Number and Outlook are left out if the workflow knows this head.
	State    json.RawMessage `json:"state,omitempty"`
	FlowCode string          `json:"flowCode,omitempty"`
	Number   string          `json:"number,omitempty"`
	Outlook  engine.Outlook  `json:"outlook,omitzero"`
	// Reply is set if the command has counted already, and Refusal if its key belongs to another.
	Reply   *Reply         `json:"reply,omitempty"`
	Refusal *fault.Refusal `json:"refusal,omitempty"`
}

// Load reads an instance, and what became of a command.
func (a *Activities) Load(ctx context.Context, ref Ref, knownHead string, key Key) (loaded Loaded, err error) {
	defer markLasting(&err)
	return a.load(ctx, ref, knownHead, key)
}

func (a *Activities) load(ctx context.Context, ref Ref, knownHead string, key Key) (Loaded, error) {
	tenant := a.Store.Tenant(ref.Tenant)
	stored, err := requests.Load(ctx, tenant, ref.ID, knownHead, key)
	loaded := Loaded{Head: stored.Head, State: stored.State, Reply: stored.Reply}
	if loaded.Refusal, err = refusalIn(err); err != nil || stored.State == nil {
		return loaded, err
	}
	state, err := engine.LoadProgress(stored.State)
	if err != nil {
		return loaded, err
	}
	graph, err := flows.Graph(ctx, tenant, stored.RevisionID)
	if err != nil {
		return loaded, err
	}
	loaded.FlowCode, loaded.Number, loaded.Outlook = stored.FlowCode, stored.Number, engine.OutlookOf(graph, state)
	return loaded, nil
}

// Identified is the person whom a signal names as its operator.
type Identified struct {
	Person  engine.Person  `json:"person,omitzero"`
	Refusal *fault.Refusal `json:"refusal,omitempty"`
}

// Identify does for a signal what the API's login does: it finds the operator, and checks that they
// may see the instance and take the action.
func (a *Activities) Identify(
	ctx context.Context, ref Ref, userID int64, action engine.Action,
) (identified Identified, err error) {
	defer markLasting(&err)
	caller, err := auth.As(ctx, a.Store.Tenant(ref.Tenant), userID)
	if err == nil {
		identified.Person, err = caller.Person, caller.Require(action.Permission())
	}
	if err == nil {
		_, err = requests.Read(ctx, caller, ref.ID)
	}
	identified.Refusal, err = refusalIn(err)
	return identified, err
}
