// Package staff finds the people whom a node's approver settings stand for today.
package staff

import (
	"context"
	"fmt"
	"strconv"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
)

// wantedIDs is SQL for the ids that a query asks about, each with its place and the query's levels.
const wantedIDs = "(SELECT *, $3::int AS levels FROM unnest($2::bigint[]) WITH ORDINALITY given (id, place)) wanted"

// AwayNow is SQL for a rule "a" whose period includes this moment.
const AwayNow = "a.begin_time <= now() AND a.end_time > now()"

// People finds the enabled users whom a query stands for. It stops one person past the limit of a node,
// which is enough for the engine to refuse. away are those of them who have an away rule now.
func People(
	ctx context.Context, t *db.Tenant, query engine.Query, ids []int64,
) (answer engine.Answer, away []int64, err error) {
	source, known := sources[query.Type]
	if !known {
		return answer, nil, fmt.Errorf("approver type %d cannot be looked up", query.Type)
	}
	var rows []struct {
		engine.Person
		IsAway bool
	}
	err = t.Prepared(`
		SELECT u.user_id AS id, u.user_name, u.nick_name,
			EXISTS (
				SELECT FROM away_rules a WHERE (a.tenant, a.user_id) = (u.tenant, u.user_id) AND `+AwayNow+`
			) AS is_away
		FROM `+wantedIDs+`, LATERAL (`+source.candidates+`) found (user_id, level)
		JOIN users u ON u.tenant = $1 AND u.user_id = found.user_id AND u.status `+db.EnabledUser+`
		GROUP BY u.tenant, u.user_id
		ORDER BY min(ARRAY[wanted.place, found.level]), u.user_id
		LIMIT `+strconv.Itoa(definitions.MaxApprovers+1), ids, query.Levels).Scan(ctx, &rows)
	if err != nil {
		return answer, nil, fmt.Errorf("find approvers of type %d: %w", query.Type, err)
	}
	if len(rows) == 0 {
		answer.Vacancy, err = findVacancy(ctx, t, query, ids, source)
	}
	for _, row := range rows {
		answer.People = append(answer.People, row.Person)
		if row.IsAway {
			away = append(away, row.ID)
		}
	}
	return answer, away, err
}

// Superiors lists the enabled users whom a source that starts from a person finds for anyone at all.
func Superiors(ctx context.Context, t *db.Tenant, kind definitions.ApproverType) (ids []int64, err error) {
	if sources[kind].superiors == "" {
		return nil, fmt.Errorf("approver type %d starts from no person", kind)
	}
	err = t.Query(`
		SELECT user_id FROM users
		WHERE tenant = ?0 AND status `+db.EnabledUser+` AND user_id IN (`+sources[kind].superiors+`)`).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("find the superiors of type %d: %w", kind, err)
	}
	return ids, nil
}

// Among keeps those of some people who are in a scope.
func Among(ctx context.Context, t *db.Tenant, scope definitions.Scope, userIDs []int64) (ids []int64, err error) {
	err = t.Query("SELECT id FROM unnest(?1) id WHERE in_scope(?0, id, ?2)", db.Array(userIDs), db.JSON(scope)).
		Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("find the people within a scope: %w", err)
	}
	return ids, nil
}
