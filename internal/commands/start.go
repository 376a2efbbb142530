package commands

import (
	"context"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/dispatch"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/idempotency"
	"github.com/countersign/countersign/internal/requests"
)

// Submission asks for a new request of the flow that has this id, this code or both.
type Submission struct {
	Key      idempotency.Key
	Command  engine.Command
	FlowID   int64
	FlowCode string
	// ApplyUserID is set if the caller acts on someone's behalf.
	ApplyUserID *int64
}

// Start begins a request.
func (s Sender) Start(ctx context.Context, c *auth.Caller, given Submission) (reply requests.Reply, err error) {
	// A repeat gets its answer even if the flow has been disabled since.
	if given.Key.IsChosen() {
		repeated, err := idempotency.Recall(ctx, c.Tenant, given.Key, &reply)
		if repeated || err != nil {
			return reply, err
		}
	}
	applicant, agent, err := c.Applicant(ctx, given.ApplyUserID)
	if err != nil {
		return reply, err
	}
	flow, err := flows.Startable(ctx, applicant, given.FlowID, strings.TrimSpace(given.FlowCode))
	if err != nil {
		return reply, err
	}
	request := dispatch.Request{Key: given.Key, Via: requests.ViaAPI, Command: given.Command}
	request.Command.Operator, request.Origin.Agent = &applicant.Person, agent
	if agent != nil {
		request.Command.AgentID = agent.ID
	}
	request.Command.BusinessKey = strings.TrimSpace(request.Command.BusinessKey)
	if flow.FormType == definitions.FormExternal {
		return s.startExternal(ctx, c, flow, request)
	}
	return s.Dispatcher.Start(ctx, c.Tenant, flow, request)
}

// startExternal starts the one live request of a business key, or returns it.
func (s Sender) startExternal(
	ctx context.Context, c *auth.Caller, flow flows.DefinitionSummary, request dispatch.Request,
) (reply requests.Reply, err error) {
	if err := c.Require(access.StartExternal); err != nil {
		return reply, err
	}
	if request.Command.BusinessKey == "" {
		return reply, fault.Input("businessKey", "start.needs_business_key")
	}
	for {
		live, err := requests.LiveByBusinessKey(ctx, c.Tenant, flow.FlowCode, request.Command.BusinessKey)
		if err != nil {
			return reply, err
		} else if live != nil {
			err = idempotency.Remember(ctx, c.Tenant, request.Key, live)
			return *live, err
		}
		reply, err = s.Dispatcher.Start(ctx, c.Tenant, flow, request)
		if refusal, refused := fault.As(err); !refused || refusal.Name != requests.BusinessKeyInUse {
			return reply, err
		}
	}
}
