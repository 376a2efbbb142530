package store

import (
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"
)

// bun writes arguments into a query's text, so PostgreSQL plans it anew each time, and for a small
// query that is most of the cost. The few that every action runs are therefore prepared: their text
// is fixed, $1 is the tenant, and $2, $3 ... are the arguments.

// prepared is raw SQL that is planned once per connection.
func (t *Tenant) prepared(sql string, args ...any) *bun.RawQuery {
	return t.db.NewRaw(sql).Conn(t.bind(args))
}

// preparedFrom selects the tenant's rows of a model's table, in a query that is planned once per connection.
func (t *Tenant) preparedFrom(model any, args ...any) *bun.SelectQuery {
	return t.db.NewSelect().Conn(t.bind(args)).Model(model).Where("?TableAlias.tenant = $1")
}

func (t *Tenant) bind(args []any) bound {
	b := bound{conn: t.store.db.DB, args: append([]any{pgx.QueryExecModeCacheStatement, t.Code}, args...)}
	if tx, open := t.db.(bun.Tx); open {
		b.conn = tx.Tx
	}
	return b
}

// bound is a connection that supplies a query's arguments.
type bound struct {
	conn bun.IConn
	args []any
}

func (b bound) QueryContext(ctx context.Context, query string, _ ...any) (*sql.Rows, error) {
	return b.conn.QueryContext(ctx, query, b.args...)
}

func (b bound) QueryRowContext(ctx context.Context, query string, _ ...any) *sql.Row {
	return b.conn.QueryRowContext(ctx, query, b.args...)
}

func (b bound) ExecContext(ctx context.Context, query string, _ ...any) (sql.Result, error) {
	return b.conn.ExecContext(ctx, query, b.args...)
}
