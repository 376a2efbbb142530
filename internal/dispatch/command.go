// Package dispatch hands work to Temporal: commands to an instance's workflow, batches of jobs to
// theirs, and schedules to the scheduler. The API and the activities share it.
package dispatch

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/erasure"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/idempotency"
	"github.com/countersign/countersign/internal/requests"
	"github.com/countersign/countersign/internal/temporalclient"
	"github.com/countersign/countersign/internal/text"
	"github.com/countersign/countersign/internal/traces"
)

// Request is a command on its way to an instance's workflow. With no action it only asks the
// workflow to catch up with the database.
type Request struct {
	Key     idempotency.Key `json:"key"`
	Via     requests.Via    `json:"via,omitempty"`
	Origin  requests.Origin `json:"origin,omitzero"`
	Command engine.Command  `json:"command"`
	// Trace is set by Send. An Update's own header would be lost, since its handler only enqueues.
	Trace traces.Parent `json:"trace,omitempty"`
}

// Result is the workflow's answer.
type Result struct {
	Reply   *requests.Reply `json:"reply,omitempty"`
	Refusal *fault.Refusal  `json:"refusal,omitempty"`
	// Head is the journal head that the workflow knew when it answered.
	Head string `json:"head,omitempty"`
}

// ErrUnavailable says that no answer came in time. The command may or may not have counted.
var ErrUnavailable = errors.New("no answer from the workflow")

// ErrDatabaseAway is the same, where the workflow waits for the database.
var ErrDatabaseAway = errors.New("no answer from the database")

const (
	answerTimeout = 25 * time.Second
	// Temporal lets ten Updates be in flight per workflow, and makes the eleventh back off for long.
	inFlight = 8
	// mostDraws is how many values of a sequence one record of PostgreSQL's log covers.
	mostDraws = 32
)

// Dispatcher sends work to Temporal.
type Dispatcher struct {
	Temporal     client.Client
	Namespace    string
	Store        *db.Store
	turns        [256]chan struct{}
	acknowledged requests.Acknowledgements
}

// New returns a dispatcher, and has the database launch its jobs and regroup requests through it.
func New(temporal client.Client, namespace string, database *db.Store) *Dispatcher {
	d := &Dispatcher{Temporal: temporal, Namespace: namespace, Store: database}
	d.acknowledged.Database = database
	for i := range d.turns {
		d.turns[i] = make(chan struct{}, inFlight)
	}
	database.Launch = func(ctx context.Context, batch db.Batch) {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		if err := d.Launch(ctx, batch); err != nil {
			slog.WarnContext(ctx, "jobs are left to the sweep", "tenant", batch.Tenant, "batch", batch.ID, "error", err)
		}
	}
	database.Administered = d.regroupNow
	return d
}

// Close writes down what Temporal has acknowledged, which spares the next sweep a look.
func (d *Dispatcher) Close() { d.acknowledged.Flush() }

// Start begins a new instance of a flow. If two starts with one key race, each gets an id, but the
// database lets one commit and the other answers with the winner's reply.
func (d *Dispatcher) Start(
	ctx context.Context, tenant *db.Tenant, flow flows.DefinitionSummary, request Request,
) (requests.Reply, error) {
	graph, err := flows.Graph(ctx, tenant, flow.RevisionID)
	if err != nil {
		return requests.Reply{}, err
	}
	// The engine checks these too. Checking here spares Temporal a run for each mistyped form.
	if refusal := request.Command.Check(); refusal != nil {
		return requests.Reply{}, refusal
	}
	if _, refusal := engine.Submitted(graph, nil, request.Command.Form); refusal != nil && !graph.Revokes {
		return requests.Reply{}, refusal
	}
	request.Origin.FlowID, request.Command.RevisionID = flow.FlowID, flow.RevisionID
	instance := requests.Instance{FlowCode: flow.FlowCode, FlowName: flow.FlowName}
	for draws := 1; ; draws++ {
		if instance.InstanceID, err = requests.NextInstanceID(ctx, tenant); err != nil {
			return requests.Reply{}, err
		}
		reply, err := d.Send(ctx, tenant, instance, request)
		// After a crash PostgreSQL can give out an id again that a start under way has drawn.
		if refusal, refused := fault.As(err); !refused || refusal.Name != engine.AlreadyStarted || draws == mostDraws {
			return reply, err
		}
	}
}

// Send has an instance's workflow decide a command, starting a run if none is open. A refusal comes
// back as the error.
func (d *Dispatcher) Send(
	ctx context.Context, tenant *db.Tenant, instance requests.Instance, request Request,
) (reply requests.Reply, err error) {
	if request.Command.Action == "" {
		return d.send(ctx, tenant, instance, request)
	}
	ctx, span := traces.Begin(ctx, "command", string(request.Command.Action))
	request.Trace = traces.Current(ctx)
	reply, err = d.send(ctx, tenant, instance, request)
	span.Request(tenant.Code, instance.InstanceID).End(err)
	return reply, err
}

func (d *Dispatcher) send(
	ctx context.Context, tenant *db.Tenant, instance requests.Instance, request Request,
) (requests.Reply, error) {
	if err := d.Store.Floor.Check(0); db.IsDiskFull(err) {
		return requests.Reply{}, err
	}
	ctx, cancel := d.wait(ctx)
	defer cancel()
	turn := d.turns[uint64(instance.InstanceID)%uint64(len(d.turns))]
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return requests.Reply{}, d.explain(ctx, ctx.Err())
	}

	ref := temporalclient.Ref{Tenant: tenant.Code, ID: instance.InstanceID}
	// The journal makes a command count once, so any failure may be tried again.
	result, err := d.update(ctx, ref, instance, request)
	for wait := 10 * time.Millisecond; err != nil; wait = min(2*wait, time.Second) {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return requests.Reply{}, d.explain(ctx, err)
		}
		result, err = d.update(ctx, ref, instance, request)
	}
	d.acknowledged.Add(tenant.Code, ref.ID, result.Head)
	if isStray(request, result, ref.ID) {
		if err := erasure.DropStrayRuns(ctx, tenant, ref.ID); err != nil {
			slog.WarnContext(ctx, "a stray run is left to Temporal's retention", "run", ref.ApprovalID(), "error", err)
		}
	}
	if result.Refusal != nil {
		return requests.Reply{}, result.Refusal
	}
	if result.Reply == nil {
		return requests.Reply{}, nil
	}
	return *result.Reply, nil
}

// isStray reports whether a command may have left its words in a run that no erasure would find.
func isStray(request Request, result Result, id int64) bool {
	if request.Command.Action == engine.Start {
		return result.Reply == nil || result.Reply.InstanceID != id
	}
	return result.Refusal != nil && result.Refusal.Name == engine.RequestErased().Name
}

func (d *Dispatcher) update(
	ctx context.Context, ref temporalclient.Ref, instance requests.Instance, request Request,
) (result Result, err error) {
	// A live instance nearly always has its run, and a plain Update costs Temporal less.
	if request.Command.Action != engine.Start && instance.Status.IsLive() {
		if result, err = d.updateOpenRun(ctx, ref, request); !isNotFound(err) {
			return result, err
		}
	}
	start := client.StartWorkflowOptions{
		ID: ref.ApprovalID(), TaskQueue: temporalclient.ApprovalQueue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		// 40 characters and the id stay within a summary's 200 bytes.
		StaticSummary: fmt.Sprintf("%s #%d", temporalclient.Plain(text.Clip(instance.FlowName, 40)), ref.ID),
		TypedSearchAttributes: temporal.NewSearchAttributes(
			temporalclient.TenantAttribute.ValueSet(ref.Tenant),
			temporalclient.FlowAttribute.ValueSet(instance.FlowCode),
			temporalclient.StatusAttribute.ValueSet(instance.Status.String())),
	}
	handle, err := d.Temporal.UpdateWithStartWorkflow(ctx, client.UpdateWithStartWorkflowOptions{
		StartWorkflowOperation: d.Temporal.NewWithStartWorkflowOperation(start, temporalclient.ApprovalWorkflow),
		UpdateOptions:          updateOptions(ref, request),
	})
	if err != nil {
		return result, err
	}
	err = handle.Get(ctx, &result)
	return result, err
}

func (d *Dispatcher) updateOpenRun(
	ctx context.Context, ref temporalclient.Ref, request Request,
) (result Result, err error) {
	handle, err := d.Temporal.UpdateWorkflow(ctx, updateOptions(ref, request))
	if err != nil {
		return result, err
	}
	err = handle.Get(ctx, &result)
	return result, err
}

func updateOptions(ref temporalclient.Ref, request Request) client.UpdateWorkflowOptions {
	// Temporal keeps an Update's failure under its id, so each attempt needs a fresh one.
	return client.UpdateWorkflowOptions{
		WorkflowID: ref.ApprovalID(), UpdateID: rand.Text(), UpdateName: temporalclient.CommandUpdate,
		Args: []any{request}, WaitForStage: client.WorkflowUpdateStageCompleted,
	}
}

// Wake makes an instance's workflow catch up with the database. A live instance without a run gets
// one; an ended one needs none.
func (d *Dispatcher) Wake(ctx context.Context, tenant *db.Tenant, suspect requests.Suspect) error {
	if suspect.Status.IsLive() {
		instance := requests.Instance{
			InstanceID: suspect.InstanceID, Status: suspect.Status,
			FlowCode: suspect.FlowCode, FlowName: suspect.FlowName,
		}
		_, err := d.Send(ctx, tenant, instance, Request{})
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	ref := temporalclient.Ref{Tenant: tenant.Code, ID: suspect.InstanceID}
	result, err := d.updateOpenRun(ctx, ref, Request{})
	if isNotFound(err) {
		result.Head = suspect.Head
	} else if err != nil {
		return err
	}
	// A run that could not read the request names no head, and is woken again.
	d.acknowledged.Add(tenant.Code, suspect.InstanceID, result.Head)
	return nil
}

func isNotFound(err error) bool {
	_, ok := errors.AsType[*serviceerror.NotFound](err)
	return ok
}
