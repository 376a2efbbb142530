package dispatch

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/idempotency"
	"github.com/countersign/countersign/internal/requests"
)

// regroupWait is how long a change of the directory waits for its requests to follow. The sweep takes the rest.
const regroupWait = 3 * time.Second

// Regroup brings the tasks of a tenant's claim nodes up to date with its directory.
func (d *Dispatcher) Regroup(ctx context.Context, tenant *db.Tenant) error {
	due, err := requests.ToRegroup(ctx, tenant)
	if err != nil {
		return err
	}
	// One request that fails must not keep the others behind.
	var sending errgroup.Group
	sending.SetLimit(inFlight)
	for _, suspect := range due {
		if ctx.Err() != nil {
			break
		}
		sending.Go(func() error { return d.regroupOne(ctx, tenant, suspect) })
	}
	return sending.Wait()
}

func (d *Dispatcher) regroupOne(ctx context.Context, tenant *db.Tenant, suspect requests.Suspect) error {
	instance := requests.Instance{
		InstanceID: suspect.InstanceID, Status: suspect.Status, FlowCode: suspect.FlowCode, FlowName: suspect.FlowName,
	}
	// The step reads the directory itself, so one that comes twice or late finds nothing to do.
	_, err := d.Send(ctx, tenant, instance, Request{
		Key: idempotency.Key{ID: "regroup/" + rand.Text()}, Via: requests.ViaDirectory,
		Command: engine.Command{Action: engine.Regroup},
	})
	refusal, refused := fault.As(err)
	if err == nil || (refused && (refusal.Name == "not_due" || refusal.Name == "wrong_status")) {
		return nil
	}
	return fmt.Errorf("regroup request %d: %w", suspect.InstanceID, err)
}

func (d *Dispatcher) regroupNow(ctx context.Context, tenant *db.Tenant) {
	ctx, cancel := context.WithTimeout(ctx, regroupWait)
	defer cancel()
	if err := d.Regroup(ctx, tenant); err != nil {
		slog.WarnContext(ctx, "tasks that follow the directory are left to the sweep", "tenant", tenant.Code, "error", err)
	}
}
