package approvers

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/staff"
)

// standIns finds the enabled delegates of these people in a flow. A rule that names the flow beats
// a general one, and then the newest wins.
func standIns(ctx context.Context, t *db.Tenant, userIDs []int64, flowID int64) (map[int64]engine.Person, error) {
	var rows []struct {
		engine.Person
		AbsentID int64
	}
	err := t.Query(`
		SELECT DISTINCT ON (a.user_id) a.user_id AS absent_id, u.user_id AS id, u.user_name, u.nick_name
		FROM away_rules a
		JOIN users u ON (u.tenant, u.user_id) = (a.tenant, a.delegate_id) AND u.status `+db.EnabledUser+`
		WHERE a.tenant = ?0 AND a.user_id = ANY (?1) AND `+staff.AwayNow+`
			AND (a.flow_codes = '{}' OR (
				SELECT flow_code FROM definitions d
				WHERE tenant = ?0 AND flow_id = ?2 AND `+flows.KeepsCode("?0", "d.flow_code", "?2")+`
			) = ANY (a.flow_codes))
		ORDER BY a.user_id, a.flow_codes = '{}', a.away_id DESC`, db.Array(userIDs), flowID).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("find who stands in: %w", err)
	}
	delegates := map[int64]engine.Person{}
	for _, row := range rows {
		delegates[row.AbsentID] = row.Person
	}
	return delegates, nil
}
