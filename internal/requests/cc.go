package requests

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
)

func selectCC(c *auth.Caller) *bun.SelectQuery {
	return WithInstance(c.Tenant, (*ListedRecord)(nil)).Where("r.action "+db.CopyRecord+" AND r.operator_id = ?", c.ID)
}

// CC lists the copies sent to the caller.
func CC(ctx context.Context, c *auth.Caller, filter Filter, paging db.Paging) (db.Page[ListedRecord], error) {
	return pageOf[ListedRecord](ctx, c, selectCC(c), filter, paging, byRecord)
}

// UnreadCC counts the caller's unread copies.
func UnreadCC(ctx context.Context, c *auth.Caller) (int64, error) {
	return selectCC(c).Where("NOT r.is_read").Count(ctx)
}

// ReadCC marks those of the records that are the caller's copies as read, and returns how many were unread.
func ReadCC(ctx context.Context, c *auth.Caller, ids []int64) (count int64, err error) {
	err = c.Query(`
		WITH marked AS (
			UPDATE records SET is_read = true
			WHERE tenant = ?0 AND record_id = ANY (?1)
				AND action `+db.CopyRecord+` AND operator_id = ?2 AND NOT is_read
			RETURNING task_id),
		task AS (UPDATE tasks SET is_read = true WHERE tenant = ?0 AND task_id IN (SELECT task_id FROM marked))
		SELECT count(*) FROM marked`, db.Array(ids), c.ID).Scan(ctx, &count)
	return count, err
}
