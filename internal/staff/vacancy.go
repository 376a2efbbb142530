package staff

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/directory"
)

// findVacancy says why a query found nobody.
func findVacancy(
	ctx context.Context, t *db.Tenant, query engine.Query, ids []int64, source source,
) (engine.Vacancy, error) {
	deleted, err := directory.DeletedAmong(ctx, t, query.Type.Referent(), ids)
	if len(deleted) > 0 || err != nil {
		return engine.GroupDeleted, err
	}
	var left bool
	err = t.Prepared(`
		SELECT EXISTS (
			SELECT FROM `+wantedIDs+`, LATERAL (`+source.candidates+`) found (user_id, level)
			JOIN users u ON u.tenant = $1 AND u.user_id = found.user_id
			UNION ALL SELECT FROM `+wantedIDs+` JOIN vacancies v ON tenant = $1 AND `+source.vacated+`)`,
		ids, query.Levels).Scan(ctx, &left)
	if err != nil {
		return "", fmt.Errorf("find out whether approvers have left: %w", err)
	}
	if left {
		return engine.PeopleLeft, nil
	}
	return "", nil
}
