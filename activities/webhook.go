package activities

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/sender"
	"github.com/countersign/countersign/internal/store"
	"github.com/countersign/countersign/internal/template"
)

const defaultTimeout = 10 * time.Second

// delivery is the body of a node or result webhook.
type delivery struct {
	EventID     string           `json:"eventId"`
	EventType   string           `json:"eventType"`
	Outcome     engine.Outcome   `json:"outcome,omitempty"`
	Sequence    int              `json:"sequence,omitempty"`
	InstanceID  int64            `json:"instanceId"`
	FlowID      int64            `json:"flowId"`
	FlowName    string           `json:"flowName"`
	Title       string           `json:"title"`
	BusinessKey string           `json:"businessKey"`
	NodeID      int64            `json:"nodeId"`
	NodeName    string           `json:"nodeName"`
	FormContent definitions.Form `json:"formContent"`
	Time        time.Time        `json:"time"`
}

// deliver sends an event to its endpoint as that is now.
func (a *Activities) deliver(ctx context.Context, tenant *store.Tenant, attempt *store.Attempt) (store.Outcome, error) {
	hook, err := tenant.Webhook(ctx, *attempt.WebhookID)
	if _, gone := errors.AsType[*engine.Refusal](err); gone || (err == nil && !*hook.Enabled) {
		return obsolete("The endpoint has been disabled or deleted.", "端点已停用或已删除。"), nil
	} else if err != nil {
		return store.Outcome{}, err
	}
	input, spec := attempt.Input, attempt.Spec
	body, err := definitions.Encode(delivery{
		EventID: attempt.EventID, EventType: attempt.Trigger, Outcome: spec.Outcome, Sequence: spec.Sequence, InstanceID: input.InstanceID, FlowID: input.FlowID, FlowName: input.FlowName,
		Title: input.Title, BusinessKey: input.BusinessKey, NodeID: spec.NodeID, NodeName: spec.NodeName, FormContent: input.Form, Time: input.Time,
	})
	if err != nil {
		return store.Outcome{}, err
	}
	header, err := sender.Sign(hook.Secret, attempt.EventID, time.Now(), body)
	if err != nil {
		return store.Outcome{}, err
	}
	header.Set("Content-Type", "application/json")
	return a.send(ctx, tenant, attempt, sender.Request{Method: http.MethodPost, URL: hook.URL, Header: header, Body: body, Timeout: defaultTimeout})
}

// callWebhook makes an automation's request.
func (a *Activities) callWebhook(ctx context.Context, tenant *store.Tenant, attempt *store.Attempt) (outcome store.Outcome, err error) {
	action, vars := attempt.Action(), varsOf(attempt.Input)
	request := sender.Request{
		Method: action.Method, Timeout: cmp.Or(time.Duration(action.TimeoutSeconds*float64(time.Second)), defaultTimeout),
		Header: http.Header{"Idempotency-Key": {fmt.Sprintf("%s_%d", attempt.EventID, attempt.Position)}},
	}
	if request.URL, err = template.URL(action.URL, vars); err != nil {
		return outcome, err
	}
	if action.BodyTemplate != "" {
		var contentType string
		if request.Body, contentType, err = template.Body(action.BodyTemplate, vars); err != nil {
			return outcome, err
		}
		request.Header.Set("Content-Type", contentType)
	}
	for name, source := range action.Headers {
		value, err := template.Header(source, vars)
		if err != nil {
			return outcome, err
		}
		request.Header.Set(name, value)
	}
	return a.send(ctx, tenant, attempt, request)
}

func (a *Activities) send(ctx context.Context, tenant *store.Tenant, attempt *store.Attempt, request sender.Request) (store.Outcome, error) {
	if err := tenant.NoteSending(ctx, attempt); err != nil {
		return store.Outcome{}, err
	}
	result := a.Sender.Send(ctx, request)
	outcome := store.Outcome{Effect: "delivered"}
	switch {
	case result.Status == 0:
		outcome = failure("No reply: %s", "未收到响应：%s", result.Fault)
	case result.Status/100 != 2:
		outcome = failure("The receiver answered HTTP %d.", "对方返回 HTTP %d。", result.Status)
	}
	outcome.HTTPStatus, outcome.Response = result.Status, result.Excerpt
	outcome.Uncertain = attempt.MayActTwice() && ((result.Status == 0 && result.Sent) || result.Status == http.StatusGatewayTimeout)
	return outcome, nil
}
