// Package idempotency makes a command count once, however often it is sent.
package idempotency

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
)

// Key identifies a command, so that it counts once however often it is sent.
type Key struct {
	ID string `json:"id"`
	// Fingerprint stands for the command's content. The same ID with another one is a mistake.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// IsChosen reports whether the sender chose the key. One that was minted for them cannot come twice.
func (k Key) IsChosen() bool { return k.Fingerprint != "" }

// Part is the key of one of the commands that a batch stands for.
func (k Key) Part(id int64) Key { return Key{ID: k.ID + "/" + strconv.FormatInt(id, 10)} }

// Remembered is a row of the commands table, or the lack of one.
type Remembered struct {
	Fingerprint *string
	Reply       json.RawMessage
}

// Recall reads the first reply to this key, if there has been one.
func (r Remembered) Recall(key Key, reply any) (answered bool, err error) {
	if r.Fingerprint != nil && *r.Fingerprint != key.Fingerprint {
		return false, fault.Conflict.New("idempotency_key_reused")
	}
	if r.Reply == nil {
		return false, nil
	}
	return true, json.Unmarshal(r.Reply, reply)
}

// Recall reads the first reply to this key into reply, if there has been one.
func Recall(ctx context.Context, t *db.Tenant, key Key, reply any) (answered bool, err error) {
	var row Remembered
	err = t.Prepared(`
		SELECT fingerprint, reply FROM commands WHERE tenant = $1 AND command_id = $2`, key.ID).Scan(ctx, &row)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return false, fmt.Errorf("look up an idempotency key: %w", err)
	}
	return row.Recall(key, reply)
}

// RequestOf finds the request that a command was about, whatever its content was. It is 0 for any other command.
func RequestOf(ctx context.Context, t *db.Tenant, commandID string) (instanceID int64, used bool, err error) {
	err = t.Query(`
		SELECT coalesce((reply ->> 'instanceId')::bigint, 0) FROM commands WHERE tenant = ?0 AND command_id = ?1`,
		commandID).Scan(ctx, &instanceID)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, false, nil
	} else if err != nil {
		return 0, false, fmt.Errorf("look up an idempotency key: %w", err)
	}
	return instanceID, true, nil
}

// Claim takes a key for work that is more than one step, and reads its reply if it has one already.
// A claim in an open transaction is waited for.
func Claim(ctx context.Context, t *db.Tenant, key Key, reply any) (answered bool, err error) {
	_, err = t.Exec(ctx, `
		INSERT INTO commands (tenant, command_id, fingerprint) VALUES (?0, ?1, ?2)
		ON CONFLICT DO NOTHING`, key.ID, key.Fingerprint)
	if err != nil {
		return false, fmt.Errorf("claim an idempotency key: %w", err)
	}
	return Recall(ctx, t, key, reply)
}

// Answer stores the reply to a claimed key, unless it has one.
func Answer(ctx context.Context, t *db.Tenant, key Key, reply any) error {
	_, err := t.Exec(ctx, `
		UPDATE commands SET reply = ?2
		WHERE tenant = ?0 AND command_id = ?1 AND reply IS NULL`, key.ID, db.JSON(reply))
	return err
}

// Once runs do in a transaction and keeps what it leaves in reply, or reads the first reply instead.
func Once(ctx context.Context, t *db.Tenant, key Key, reply any, do func(*db.Tenant) error) error {
	return t.Transaction(ctx, nil, func(t *db.Tenant) error {
		answered, err := Claim(ctx, t, key, reply)
		if answered || err != nil {
			return err
		}
		if err := do(t); err != nil {
			return err
		}
		return Answer(ctx, t, key, reply)
	})
}

// Remember keeps a reply under a key, or reads the reply that the key has already.
func Remember(ctx context.Context, t *db.Tenant, key Key, reply any) error {
	return Once(ctx, t, key, reply, func(*db.Tenant) error { return nil })
}
