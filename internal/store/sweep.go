package store

import (
	"context"

	"github.com/countersign/countersign/engine"
)

// Suspect is an instance whose workflow may not know its state, or may not exist.
type Suspect struct {
	InstanceID int64
	Head       string
	FlowCode   string
	FlowName   string
	Status     engine.Status
}

// Neglected lists, by id from after, the instances whose last step was never acknowledged or whose
// deadline should have fired.
func (t *Tenant) Neglected(ctx context.Context, after int64, limit int) ([]Suspect, error) {
	return t.suspects(ctx, "(NOT acknowledged OR due_time < now())", after, limit)
}

// Live lists, by id from after, the running and suspended instances.
func (t *Tenant) Live(ctx context.Context, after int64, limit int) ([]Suspect, error) {
	return t.suspects(ctx, "status IN (0, 4)", after, limit)
}

func (t *Tenant) suspects(ctx context.Context, condition string, after int64, limit int) (found []Suspect, err error) {
	err = t.query("SELECT instance_id, head, flow_code, flow_name, status FROM instances WHERE tenant = ?0 AND instance_id > ?1 AND "+condition+
		" ORDER BY instance_id LIMIT ?2", after, limit).Scan(ctx, &found)
	return found, err
}
