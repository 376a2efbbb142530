package store

import (
	"context"

	"github.com/countersign/countersign/engine"
)

// Acknowledge notes that Temporal has recorded the instance's step with this head.
func (t *Tenant) Acknowledge(ctx context.Context, instanceID int64, head string) error {
	// Losing this write only costs the sweep one more look, so it need not wait for the disk.
	_, err := t.exec(ctx, `
		UPDATE instances SET acknowledged = true FROM set_config('synchronous_commit', 'off', true)
		WHERE tenant = ?0 AND instance_id = ?1 AND head = ?2 AND NOT acknowledged`, instanceID, head)
	return err
}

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
