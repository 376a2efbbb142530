// Package outbound keeps endpoints, rules and schedules, and the attempts of the jobs that they cause.
package outbound

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/jobs"
)

// Step is a step that is being committed.
type Step struct {
	Graph    *definitions.Graph
	Decision *engine.Decision
	// Number counts the request's steps, and Depth the automatic starts that led to the request.
	Number, Depth      int
	FlowID             int64
	FlowCode, FlowName string
	RequestNumber      string
}

// QueueStep writes the jobs that the step's events call for.
func QueueStep(ctx context.Context, t *db.Tenant, step Step) error {
	state := step.Decision.State
	input := JobInput{
		InstanceID: state.InstanceID, FlowID: step.FlowID, FlowName: step.FlowName, Number: step.RequestNumber,
		Title: state.Title, BusinessKey: state.BusinessKey, Status: state.Status, Applicant: state.Applicant,
		Form: state.Form, Labels: state.Kept.Labels, Time: step.Decision.Time, Depth: step.Depth,
	}
	if err := queueDeliveries(ctx, t, step.deliveries(), input); err != nil {
		return err
	}
	for _, event := range step.Decision.Events {
		var err error
		switch {
		case event.Kind == engine.Created:
			err = queueRules(ctx, t, step, "created", input)
		case event.Kind == engine.Ended && state.Status != engine.Terminated:
			err = queueRules(ctx, t, step, state.Status.String(), input)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// deliveries are the events of the step that the flow or one of its nodes has an endpoint for.
func (s Step) deliveries() (deliveries []jobs.Job) {
	for _, event := range s.Decision.Events {
		if id := s.Graph.ResultWebhookID; id != 0 && event.Kind == engine.Ended {
			eventType := "instance." + s.Decision.State.Status.String()
			deliveries = append(deliveries, DeliveryJob(id, eventType, jobs.Spec{Sequence: s.Number}))
		}
		if event.Kind != engine.Entered && event.Kind != engine.Left {
			continue
		}
		node := s.Graph.Vertex(event.NodeID)
		id, eventType := node.EnterWebhookID, "node.enter"
		if event.Kind == engine.Left {
			id, eventType = node.LeaveWebhookID, "node.leave"
		}
		if id != 0 {
			spec := jobs.Spec{NodeID: node.NodeID, NodeName: node.NodeName, Outcome: event.Outcome}
			deliveries = append(deliveries, DeliveryJob(id, eventType, spec))
		}
	}
	return deliveries
}

func queueDeliveries(ctx context.Context, t *db.Tenant, deliveries []jobs.Job, input JobInput) error {
	if len(deliveries) == 0 {
		return nil
	}
	ids := make([]int64, len(deliveries))
	for i := range deliveries {
		ids[i] = *deliveries[i].WebhookID
	}
	var hooks []StoredWebhook
	if err := t.From(&hooks).Where("webhook_id = ANY (?)", db.Array(ids)).Scan(ctx); err != nil {
		return fmt.Errorf("read the endpoints: %w", err)
	}
	inputID, err := Freeze(ctx, t, input)
	if err != nil {
		return err
	}
	for i, id := range ids {
		job := &deliveries[i]
		job.InputID, job.InstanceID = inputID, &input.InstanceID
		// A delivery to a deleted endpoint keeps this name. Its attempt makes it dead, and tells the administrators.
		job.Name = "#" + strconv.FormatInt(id, 10)
		if at := slices.IndexFunc(hooks, func(w StoredWebhook) bool { return w.WebhookID == id }); at >= 0 {
			AddressTo(job, hooks[at].shown())
		}
	}
	return jobs.Enqueue(ctx, t, deliveries...)
}
