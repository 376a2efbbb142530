package directory

import (
	"context"
	"fmt"
	"strconv"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
)

// within is SQL that keeps the enabled users "u" of a scope.
func within(scope definitions.Scope) any {
	return bun.SafeQuery("(u.status "+db.EnabledUser+" AND in_scope(u.tenant, u.user_id, ?))", db.JSON(scope))
}

// Outside answers which of some people may not be chosen from a scope.
func Outside(ctx context.Context, t *db.Tenant, check definitions.ScopeCheck) (fact definitions.Fact, err error) {
	var outside []Named
	err = t.Query(`
		SELECT id, coalesce(u.nick_name, '#' || id) AS name
		FROM unnest(?1) id LEFT JOIN users u ON u.tenant = ?0 AND u.user_id = id
		WHERE ?2 IS NOT TRUE`, db.Array(check.UserIDs), within(check.Scope)).Scan(ctx, &outside)
	if err != nil {
		return fact, fmt.Errorf("find the people outside a scope: %w", err)
	}
	fact.Names = map[string]string{}
	for _, person := range outside {
		id := strconv.FormatInt(person.ID, 10)
		fact.Lacking, fact.Names[id] = append(fact.Lacking, id), person.Name
	}
	return fact, nil
}

// ScopeOptions pages the people of a scope by name.
func ScopeOptions(
	ctx context.Context, t *db.Tenant, scope definitions.Scope, search string, paging db.Paging,
) (db.Page[definitions.Option], error) {
	query := t.From((*userRow)(nil)).ColumnExpr("user_id AS id, user_name, nick_name").Where("?", within(scope))
	whereUserMatches(query, search, wholeAddress)
	page, err := db.PageOf[UserOption](ctx, query, paging, "nick_name, user_id")
	if err == nil {
		err = qualifyUsers(ctx, t, page.Result, false)
	}
	return db.MapPage(page, func(person UserOption) definitions.Option {
		option := definitions.Option{Value: strconv.FormatInt(person.ID, 10), Label: person.NickName}
		if person.Qualifier != "" {
			option.Label += " (" + person.Qualifier + ")"
		}
		return option
	}), err
}
