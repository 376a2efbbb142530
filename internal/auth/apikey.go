package auth

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

var apiKeyTable = db.Table{
	Kind: db.Noun{Name: "apikey", Key: "noun.api_key"},
	Name: "api_keys", ID: "key_id",
}

const (
	maxKeyYears = 5
	// apiKeyUserName stands in history where a person has their login name.
	apiKeyUserName = "(API key)"
)

// APIKey lets another system call the API. Its id is drawn from the user ids.
type APIKey struct {
	KeyID         int64      `json:"keyId" doc:"Stands for the key wherever a user id says who acted."`
	Name          string     `json:"name"`
	Token         string     `json:"token,omitempty" doc:"Only in the reply that makes the key."`
	Permissions   []string   `json:"permissions" nullable:"false"`
	State         string     `json:"state" enum:"active,revoked,expired,maker_disabled"`
	MakerID       int64      `json:"makerId"`
	MakerNickName string     `json:"makerNickName"`
	ExpireTime    time.Time  `json:"expireTime"`
	RevokeTime    *time.Time `json:"revokeTime"`
	LastUsedTime  *time.Time `json:"lastUsedTime" doc:"To the minute."`
	CreateTime    time.Time  `json:"createTime"`
}

// apiKeyRow is a key as selectAPIKeys reads it. Only a digest of its token is stored.
type apiKeyRow struct {
	bun.BaseModel `bun:"api_keys,alias:k"`

	KeyID         int64
	Name          string
	Permissions   []string `bun:",array"`
	State         string   `bun:",scanonly"`
	MakerID       int64
	MakerNickName string `bun:",scanonly"`
	ExpireTime    time.Time
	RevokeTime    *time.Time
	LastUsedTime  *time.Time
	CreateTime    time.Time
}

func (k apiKeyRow) shown() APIKey {
	return APIKey{
		KeyID: k.KeyID, Name: k.Name, Permissions: k.Permissions, State: k.State,
		MakerID: k.MakerID, MakerNickName: k.MakerNickName,
		ExpireTime: k.ExpireTime, RevokeTime: k.RevokeTime, LastUsedTime: k.LastUsedTime, CreateTime: k.CreateTime,
	}
}

// apiKeyState is SQL for the state of the key "k", whose maker is "m".
const apiKeyState = `CASE
	WHEN k.revoke_time IS NOT NULL THEN 'revoked'
	WHEN k.expire_time <= now() THEN 'expired'
	WHEN m.status ` + db.EnabledUser + ` THEN 'active'
	ELSE 'maker_disabled' END`

func selectAPIKeys(t *db.Tenant) *bun.SelectQuery {
	return t.From((*apiKeyRow)(nil)).
		ColumnExpr("?TableColumns, m.nick_name AS maker_nick_name, " + apiKeyState + " AS state").
		Join("JOIN users m ON (m.tenant, m.user_id) = (k.tenant, k.maker_id)")
}

// APIKeys lists the tenant's keys, newest first.
func APIKeys(ctx context.Context, t *db.Tenant, search string, paging db.Paging) (db.Page[APIKey], error) {
	query := selectAPIKeys(t)
	db.WhereContains(query, "k.name", search)
	page, err := db.PageOf[apiKeyRow](ctx, query, paging, "k.key_id DESC")
	return db.MapPage(page, apiKeyRow.shown), err
}

// CreateAPIKey makes a key and returns it with its token, which is not stored. Without an expiry
// it lasts a year.
func (c *Caller) CreateAPIKey(
	ctx context.Context, name string, permissions []string, expiry time.Time,
) (APIKey, error) {
	key := apiKeyRow{Name: name, Permissions: permissions, ExpireTime: expiry}
	if err := c.checkAPIKey(&key); err != nil {
		return APIKey{}, err
	}
	token := access.NewAPIKey(c.Code)
	err := c.Administer(ctx, func(t *db.Tenant) error {
		// A key acts under a row of users that is no user, so that history can name it as it names people.
		return t.Query(`
			WITH actor AS (
				INSERT INTO users (tenant, user_name, nick_name, password_hash, status, deleted)
				VALUES (?0, ?6, ?1, '', ?7, true) RETURNING user_id)
			INSERT INTO api_keys (tenant, key_id, name, token_hash, permissions, maker_id, expire_time)
			SELECT ?0, user_id, ?1, ?2, ?3, ?4, ?5 FROM actor RETURNING key_id`,
			key.Name, access.Digest(token), pgdialect.Array(key.Permissions), c.ID, key.ExpireTime,
			apiKeyUserName, UserDisabled).Scan(ctx, &key.KeyID)
	})
	if err != nil {
		return APIKey{}, fmt.Errorf("store an API key: %w", err)
	}
	var stored apiKeyRow
	if err := selectAPIKeys(c.Tenant).Where("k.key_id = ?", key.KeyID).Scan(ctx, &stored); err != nil {
		return APIKey{}, fmt.Errorf("read API key %d: %w", key.KeyID, err)
	}
	made := stored.shown()
	made.Token = token
	return made, nil
}

// checkAPIKey refuses a key that the caller may not make, and tidies one that they may.
func (c *Caller) checkAPIKey(key *apiKeyRow) error {
	now := time.Now()
	if key.ExpireTime.IsZero() {
		key.ExpireTime = now.AddDate(1, 0, 0)
	}
	if !key.ExpireTime.After(now) || key.ExpireTime.After(now.AddDate(maxKeyYears, 0, 0)) {
		return fault.Input("expireTime", "apikey.bad_expiry", maxKeyYears)
	}
	for _, permission := range key.Permissions {
		if access.IsKey(permission) && access.OnlyForPeople(permission) {
			return fault.Input("permissions", "apikey.people_only", text.Permission(permission))
		}
	}
	if err := db.CheckName("name", &key.Name, 64); err != nil {
		return err
	}
	return c.CheckPermissions(&key.Permissions)
}

// RevokeAPIKeys ends keys for good. They stay listed.
func RevokeAPIKeys(ctx context.Context, t *db.Tenant, ids []int64) error {
	if err := t.RequireAll(ctx, apiKeyTable, ids...); err != nil {
		return err
	}
	return t.AdministerOne(ctx, `
		UPDATE api_keys SET revoke_time = now()
		WHERE tenant = ?0 AND key_id = ANY (?1) AND revoke_time IS NULL`, db.Array(ids))
}

// keyCaller returns the active key that has this token as a caller, and notes its use.
func keyCaller(ctx context.Context, t *db.Tenant, token string) (*Caller, error) {
	caller, key, err := activeKey(ctx, t, "k.token_hash = ?", access.Digest(token))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.Unauthenticated.New("bad_api_key")
	} else if err != nil {
		return nil, err
	}
	if key.LastUsedTime == nil || time.Since(*key.LastUsedTime) > time.Minute {
		_, err := t.Exec(ctx, "UPDATE api_keys SET last_used_time = now() WHERE tenant = ?0 AND key_id = ?1", key.KeyID)
		if err != nil {
			return nil, fmt.Errorf("note the use of API key %d: %w", key.KeyID, err)
		}
	}
	return caller, nil
}

// ActorByID is CallerByID for an id that may also be an active key's.
func ActorByID(ctx context.Context, t *db.Tenant, id int64) (*Caller, error) {
	caller, err := CallerByID(ctx, t, id)
	if errors.Is(err, sql.ErrNoRows) {
		caller, _, err = activeKey(ctx, t, "k.key_id = ?", id)
	}
	return caller, err
}

// activeKey gives a key those of its permissions that its maker still holds. For a key that is not active the
// error is sql.ErrNoRows.
func activeKey(ctx context.Context, t *db.Tenant, where string, argument any) (_ *Caller, key apiKeyRow, err error) {
	var maker *Caller
	if err = selectAPIKeys(t).Where(where, argument).Where(apiKeyState+" = 'active'").Scan(ctx, &key); err == nil {
		maker, err = CallerByID(ctx, t, key.MakerID)
	}
	if err != nil {
		return nil, key, fmt.Errorf("read an API key: %w", err)
	}
	person := engine.Person{ID: key.KeyID, UserName: apiKeyUserName, NickName: key.Name}
	return &Caller{
		Tenant: t.ActedOnBy(person), Person: person, IsAPIKey: true,
		Permissions: slices.DeleteFunc(key.Permissions, func(p string) bool { return !maker.Can(p) }),
	}, key, nil
}
