package store

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/internal/audit"
)

// AuditKeyID names the key that this database's steps are sealed with, or is empty if it has none yet.
func (s *Store) AuditKeyID(ctx context.Context) (string, error) { return s.Tenant("").auditKeyID(ctx) }

func (t *Tenant) auditKeyID(ctx context.Context) (id string, err error) {
	err = t.query("SELECT coalesce((SELECT key_id FROM audit_keys ORDER BY number DESC LIMIT 1), '')").Scan(ctx, &id)
	return id, err
}

// WrongAuditKey says that a process lacks the key that the database is sealed with.
type WrongAuditKey struct{ Wanted string }

func (e WrongAuditKey) Error() string {
	return fmt.Sprintf("this database is sealed with the audit key %s, which this process lacks: give every process the same --audit-key, "+
		"or a copy of audit.key from the first one's data folder; if the key is lost, see \"countersign audit replace-key --help\"", e.Wanted)
}

// UseAuditKeys lets the store commit steps. The keys must include the database's, unless that is
// lost. If the first is another, it takes over.
func (s *Store) UseAuditKeys(ctx context.Context, keys audit.Keys, lost bool) error {
	return s.Tenant("").transaction(ctx, nil, func(t *Tenant) error {
		// This mode lets a backup read on.
		if _, err := t.exec(ctx, "LOCK audit_keys IN EXCLUSIVE MODE"); err != nil {
			return err
		}
		id, err := t.auditKeyID(ctx)
		if err != nil {
			return err
		}
		if _, held := keys.Find(id); !held && id != "" && !lost {
			return WrongAuditKey{id}
		}
		if s.auditKeys = keys; id != keys[0].ID {
			_, err = t.exec(ctx, "INSERT INTO audit_keys (key_id) VALUES (?1)", keys[0].ID)
		}
		return err
	})
}

// AuditKeys are the keys in use.
func (s *Store) AuditKeys() audit.Keys { return s.auditKeys }
