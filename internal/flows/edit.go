package flows

import (
	"context"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
)

// Parse reads a definition's JSON document, and refuses only what cannot be read.
func Parse(data []byte) (definitions.Definition, error) {
	d := definitions.New()
	err := RefuseDefinition(d.Read(data))
	return d, err
}

// Create stores a new flow from its JSON document.
func Create(ctx context.Context, t *db.Tenant, data []byte) (definitions.Definition, error) {
	d, err := Parse(data)
	if err != nil {
		return d, err
	}
	d.FlowID, d.Version = 0, 1
	return changeDefinition(ctx, t, func(t *db.Tenant) (int64, error) {
		if err := checkDefinition(ctx, t, d, definitions.Definition{}); err != nil {
			return 0, err
		}
		taken, err := CodeTaken(ctx, t, d.FlowCode)
		if err != nil {
			return 0, err
		}
		if taken {
			return 0, fault.Conflict.New("duplicate_flow_code", d.FlowCode).At("flowCode")
		}
		return save(ctx, t, d, nil)
	})
}

// Update lays a JSON document over the definition that its flowId names.
func Update(ctx context.Context, t *db.Tenant, data []byte) (definitions.Definition, error) {
	return changeNamed(ctx, t, data, func(t *db.Tenant, stored definitions.Definition) (int64, error) {
		if err := refuseFrozen(ctx, t, stored); err != nil {
			return 0, err
		}
		d, err := laidOver(stored, data)
		if err != nil {
			return 0, err
		}
		return replace(ctx, t, stored, d)
	})
}

// SaveDraft is Update for a draft. It leaves a published version as it is, and starts the next one from it.
func SaveDraft(ctx context.Context, t *db.Tenant, data []byte) (definitions.Definition, error) {
	return changeNamed(ctx, t, data, func(t *db.Tenant, stored definitions.Definition) (_ int64, err error) {
		// The copy is stored first, so that the change log shows how the new version differs from it.
		if stored.IsDraft == 0 {
			if stored, err = NewVersion(ctx, t, stored.FlowID, nil); err != nil {
				return 0, err
			}
		}
		d, err := laidOver(stored, data)
		if err != nil {
			return 0, err
		}
		d.IsDraft, d.Status = 1, stored.Status
		return replace(ctx, t, stored, d)
	})
}

// changeNamed runs a change of the version that a document names, unless the document is stale.
func changeNamed(
	ctx context.Context, t *db.Tenant, data []byte, change func(*db.Tenant, definitions.Definition) (int64, error),
) (definitions.Definition, error) {
	var named definitions.Definition
	if err := RefuseDefinition(named.Read(data)); err != nil {
		return named, err
	}
	if named.FlowID == 0 {
		return named, fault.Input("flowId", "flow.id_required")
	}
	return changeVersion(ctx, t, named.FlowID, named.BaseRevision, change)
}

// changeVersion runs a change of a stored version, unless its flow has changed since the revision base.
func changeVersion(
	ctx context.Context, t *db.Tenant, id int64, base *int64,
	change func(*db.Tenant, definitions.Definition) (int64, error),
) (definitions.Definition, error) {
	return changeDefinition(ctx, t, func(t *db.Tenant) (int64, error) {
		if err := refuseStale(ctx, t, id, base); err != nil {
			return 0, err
		}
		stored, err := Stored(ctx, t, id)
		if err != nil {
			return 0, err
		}
		return change(t, stored)
	})
}

// laidOver lays a document over a version, which keeps its id, number and code.
func laidOver(stored definitions.Definition, data []byte) (definitions.Definition, error) {
	d := stored
	if err := RefuseDefinition(d.Read(data)); err != nil {
		return d, err
	}
	d.FlowID, d.Version = stored.FlowID, stored.Version
	if d.FlowCode != stored.FlowCode {
		return d, fault.Input("flowCode", "flow.code_is_fixed")
	}
	return d, nil
}

func replace(ctx context.Context, t *db.Tenant, stored, d definitions.Definition) (int64, error) {
	if err := checkDefinition(ctx, t, d, stored); err != nil {
		return 0, err
	}
	return save(ctx, t, d, &stored.Flow)
}

// changeDefinition runs a change, and returns the definition whose id it gives.
func changeDefinition(
	ctx context.Context, t *db.Tenant, change func(*db.Tenant) (int64, error),
) (d definitions.Definition, err error) {
	err = t.Administer(ctx, func(t *db.Tenant) error {
		id, err := change(t)
		if err != nil {
			return err
		}
		d, err = Open(ctx, t, id)
		return err
	})
	return d, err
}

// refuseFrozen keeps a version as it is once it is published, disabled and followed by another.
func refuseFrozen(ctx context.Context, t *db.Tenant, d definitions.Definition) error {
	if d.IsDraft == 1 || d.Status == definitions.Enabled {
		return nil
	}
	superseded, err := t.Exists(ctx, `
		SELECT FROM definitions
		WHERE tenant = ?0 AND flow_code = ?1 AND version > ?2 AND is_delete = 0`, d.FlowCode, d.Version)
	if superseded {
		return fault.Conflict.New("version_frozen", d.Version)
	}
	return err
}
