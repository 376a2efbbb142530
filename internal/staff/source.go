package staff

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/directory"
)

// source is the SQL of one source of approvers. $1 is the tenant, and "wanted" has an id that the
// engine asks about, with the node's levels.
type source struct {
	// candidates selects the users that the id stands for, each with how far they are from it.
	candidates string
	// vacated says whether the vacancy "v" would have answered for the id.
	vacated string
	// byName selects what approverId could hold, by the name ?1. It is empty if approverId holds no ids.
	byName string
	// superiors selects, in the tenant ?0, all whom a source that starts from a person can find.
	superiors string
}

// A form field is missing: the engine reads it, and asks about the users in it.
var sources = map[definitions.ApproverType]source{
	definitions.Users: {
		candidates: "SELECT wanted.id, 0",
		// A deleted user keeps their row, so they are found as a disabled one is.
		vacated: "false",
		byName: `SELECT user_id AS id, user_name AS name FROM users
			WHERE tenant = ?0 AND status ` + db.EnabledUser + `
				AND name_key(?1) IN (name_key(user_name), name_key(nick_name))`,
	},
	definitions.Roles: {
		candidates: `SELECT user_id, 0 FROM user_roles WHERE tenant = $1 AND role_id = wanted.id
			UNION ALL SELECT user_id, 0 FROM users JOIN roles USING (tenant)
			WHERE tenant = $1 AND role_id = wanted.id AND role_key = '` + access.MemberRole + `'`,
		vacated: "(v.place, of_id) = ('holder', wanted.id)",
		byName: `SELECT role_id AS id, role_name AS name FROM roles
			WHERE tenant = ?0 AND name_key(?1) IN (name_key(role_key), name_key(role_name))`,
	},
	definitions.Depts: {
		candidates: "SELECT user_id, 0 FROM users WHERE tenant = $1 AND dept_id = wanted.id",
		vacated:    "(v.place, of_id) = ('member', wanted.id)",
		byName:     deptsByName,
	},
	definitions.DeptLeaders: {
		candidates: "SELECT unnest(leader_ids), 0 FROM depts WHERE tenant = $1 AND dept_id = wanted.id",
		vacated:    "(v.place, of_id) = ('leader', wanted.id)",
		byName:     deptsByName,
	},
	definitions.Manager: {
		candidates: "SELECT leader_id, 0 FROM users WHERE tenant = $1 AND user_id = wanted.id",
		vacated:    "(v.place, of_id) = ('manager', wanted.id)",
		superiors:  allManagers,
	},
	definitions.ManagerChain: {
		candidates: managers,
		vacated:    "(v.place, of_id) = ('manager', wanted.id)",
		superiors:  allManagers,
	},
	definitions.OwnDeptLeaders: {
		candidates: "SELECT unnest(leader_ids), 0 FROM depts WHERE tenant = $1 AND dept_id = " + ownDept,
		vacated:    "(v.place, of_id) = ('leader', " + ownDept + ")",
		superiors:  "SELECT unnest(leader_ids) FROM depts WHERE tenant = ?0",
	},
}

const allManagers = "SELECT leader_id FROM users WHERE tenant = ?0 AND status " + db.EnabledUser

const ownDept = "(depts_of($1, wanted.id))[wanted.levels + 1]"

const deptsByName = `SELECT dept_id AS id, dept_name AS name FROM depts
	WHERE tenant = ?0 AND name_key(dept_name) = name_key(?1)`

// managers gives the chain above "wanted.id" with each one's level. It ends where it meets someone again.
const managers = `
	WITH RECURSIVE chain (id, level) AS (
		SELECT wanted.id, 0
		UNION ALL SELECT leader_id, level + 1 FROM chain JOIN users ON tenant = $1 AND user_id = chain.id
		WHERE level < wanted.levels
	) CYCLE id SET looped USING path
	SELECT id, level FROM chain WHERE level > 0 AND NOT looped`

// FindByName returns the enabled users, the roles or the departments that have exactly this name,
// in any case and Unicode form. It stops at two, which is enough to know that the name is ambiguous.
func FindByName(
	ctx context.Context, t *db.Tenant, kind definitions.ApproverType, name string,
) (matches []directory.Named, err error) {
	if sources[kind].byName == "" {
		return nil, fmt.Errorf("approver type %d has no names", kind)
	}
	err = t.Query(sources[kind].byName+" LIMIT 2", name).Scan(ctx, &matches)
	return matches, err
}
