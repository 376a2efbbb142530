package store

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/uptrace/bun/dialect/pgdialect"
)

// acknowledgeEvery is how long acknowledgements gather before they are written together. Losing
// them only costs the sweep one more look.
const acknowledgeEvery = time.Second

type instanceKey struct {
	tenant string
	id     int64
}

// acknowledgements are the heads that Temporal has recorded and the database does not yet show so.
type acknowledgements struct {
	mutex sync.Mutex
	heads map[instanceKey][]string
}

// Acknowledge notes that Temporal has recorded the instance's step with this head.
func (t *Tenant) Acknowledge(instanceID int64, head string) {
	a, key := &t.store.acknowledgements, instanceKey{t.Code, instanceID}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.heads == nil {
		a.heads = map[instanceKey][]string{}
		time.AfterFunc(acknowledgeEvery, t.store.writeAcknowledgements)
	}
	// Replies may overtake each other, so the last head to come need not be the newest.
	a.heads[key] = append(a.heads[key], head)
}

func (s *Store) writeAcknowledgements() {
	s.acknowledgements.mutex.Lock()
	gathered := s.acknowledgements.heads
	s.acknowledgements.heads = nil
	s.acknowledgements.mutex.Unlock()
	if gathered == nil {
		return
	}
	var tenants, heads []string
	var ids []int64
	for key, ofInstance := range gathered {
		for _, head := range ofInstance {
			tenants, ids, heads = append(tenants, key.tenant), append(ids, key.id), append(heads, head)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	// A locked row is getting a new head anyway, and waiting would hold up the rows locked here.
	_, err := s.db.ExecContext(ctx, `
		UPDATE instances SET acknowledged = true FROM set_config('synchronous_commit', 'off', true)
		WHERE (tenant, instance_id) IN (
			SELECT tenant, instance_id FROM unnest(?::text[], ?, ?::text[]) heard (tenant, instance_id, head) JOIN instances i USING (tenant, instance_id, head)
			WHERE NOT acknowledged FOR NO KEY UPDATE OF i SKIP LOCKED)`, pgdialect.Array(tenants), array(ids), pgdialect.Array(heads))
	if err != nil {
		slog.Warn("acknowledgements are left to the sweep", "count", len(ids), "error", err)
	}
}
