package store

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/access"
)

// candidates gives, for each approver type, the users that the id "wanted.id" stands for.
var candidates = map[definitions.ApproverType]string{
	definitions.Users:       "SELECT wanted.id",
	definitions.Depts:       "SELECT user_id FROM users WHERE tenant = ?0 AND dept_id = wanted.id",
	definitions.DeptLeaders: "SELECT unnest(leader_ids) FROM depts WHERE tenant = ?0 AND dept_id = wanted.id",
	definitions.Manager:     "SELECT leader_id FROM users WHERE tenant = ?0 AND user_id = wanted.id",
	definitions.Roles: `SELECT user_id FROM user_roles WHERE tenant = ?0 AND role_id = wanted.id
		UNION ALL SELECT user_id FROM users JOIN roles USING (tenant) WHERE tenant = ?0 AND role_id = wanted.id AND role_key = ?3`,
}

// Resolve answers one of the engine's questions. It stops one person past the limit of a node,
// which is enough for the engine to refuse.
func (t *Tenant) Resolve(ctx context.Context, query engine.Query) ([]engine.Person, error) {
	ids, ok := definitions.ParseIDs(query.IDs)
	if !ok {
		return nil, nil
	}
	source, known := candidates[query.Type]
	if !known {
		return nil, fmt.Errorf("approver type %d cannot be looked up", query.Type)
	}
	var people []engine.Person
	err := t.query(`
		SELECT u.user_id AS id, u.user_name, u.nick_name
		FROM unnest(?1) WITH ORDINALITY wanted (id, place), LATERAL (`+source+`) found (user_id)
		JOIN users u ON u.tenant = ?0 AND u.user_id = found.user_id AND u.status = 0
		GROUP BY u.tenant, u.user_id ORDER BY min(wanted.place), u.user_id LIMIT ?2`,
		array(ids), definitions.MaxApprovers+1, access.MemberRole).Scan(ctx, &people)
	return people, err
}

func (t *Tenant) admins(ctx context.Context) (ids []int64, err error) {
	err = t.query(`
		SELECT user_id FROM roles JOIN user_roles USING (tenant, role_id) JOIN users USING (tenant, user_id)
		WHERE tenant = ?0 AND role_key = ?1 AND status = 0 ORDER BY user_id`, access.AdminRole).Scan(ctx, &ids)
	return ids, err
}
