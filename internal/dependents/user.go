package dependents

import (
	"context"
	"slices"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/datatables"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/directory"
)

// These are SQL for the users that user ?1 manages and the departments that they lead, or that
// have had nobody in their place since they were deleted.
const (
	isVacancy = "IN (SELECT of_id FROM vacancies v WHERE v.tenant = ?0 AND v.user_id = ?1 AND v.place = "
	IsReport  = `tenant = ?0 AND NOT deleted
		AND (leader_id = ?1 OR (leader_id IS NULL AND user_id ` + isVacancy + "'manager')))"
	IsLed = `tenant = ?0
		AND (?1 = ANY (leader_ids) OR (leader_ids = '{}' AND dept_id ` + isVacancy + "'leader')))"
)

// These select the id and the name of each thing that depends on user ?1.
const (
	SelectReports   = "SELECT user_id, nick_name FROM users WHERE " + IsReport
	SelectDepts     = "SELECT dept_id, dept_name FROM depts WHERE " + IsLed
	SelectSchedules = `
		SELECT id, name FROM schedules
		WHERE tenant = ?0 AND initiator_id = ?1 AND status = 'enabled' AND NOT deleted`
	SelectAPIKeys = `
		SELECT key_id, name FROM api_keys
		WHERE tenant = ?0 AND maker_id = ?1 AND revoke_time IS NULL AND expire_time > now()`
	SelectRules = `
		SELECT id, name FROM automations
		WHERE tenant = ?0 AND status = 'enabled' AND actions::jsonb @> jsonb_build_array(
			jsonb_build_object('recipients', jsonb_build_object('userIds', ARRAY[?1])))`
	SelectControls = `
		SELECT control_id, name FROM controls
		WHERE tenant = ?0 AND needs::jsonb @> jsonb_build_object('userIds', ARRAY[?1])`
	SelectAbsences = `
		SELECT away_id, nick_name FROM away_rules JOIN users USING (tenant, user_id)
		WHERE tenant = ?0 AND delegate_id = ?1 AND end_time > now() AND NOT deleted`
)

var (
	reports  = group{name: "reports", sql: SelectReports}
	ledDepts = group{name: "depts", sql: SelectDepts}
	tasks    = requestsWhere("tasks", `instance_id IN (
		SELECT instance_id FROM tasks
		WHERE tenant = ?0 AND status `+db.OpenTask+` AND (assignee_id = ?1 OR delegate_id = ?1))`)
	ownRequests = requestsWhere("ownRequests", "apply_user_id = ?1 AND status "+db.LiveRequest)
	heldAlone   = group{name: "roles", sql: `
		SELECT role_id, role_name FROM roles r JOIN user_roles USING (tenant, role_id)
		WHERE tenant = ?0 AND user_id = ?1 AND NOT EXISTS (
			SELECT FROM user_roles other JOIN users u USING (tenant, user_id)
			WHERE tenant = ?0 AND other.role_id = r.role_id AND user_id <> ?1 AND u.status ` + db.EnabledUser + ")"}
	initiated = group{name: "schedules", sql: SelectSchedules, needs: listDefinitions}
	telling   = group{name: "rules", sql: SelectRules, needs: listDefinitions}
	madeKeys  = group{name: "apiKeys", sql: SelectAPIKeys, needs: "system:apikey:list"}
	counting  = group{name: "controls", sql: SelectControls, needs: access.ListControls}
	covered   = group{name: "absences", sql: SelectAbsences, needs: engine.Reassign.Permission()}

	ownAccount = note{"impact.own_account", "?1 = ?4"}
	// ofLeaving is the same whether somebody is disabled or deleted.
	ofLeaving = []effect{
		tasks.meaning("impact.user_tasks"),
		ownRequests.meaning("impact.user_own_requests"),
		heldAlone.meaning("impact.user_roles"),
		currentFlows.meaning("impact.user_flows"),
		pinnedRequests.meaning("impact.user_requests"),
		counting.meaning("impact.user_controls"),
		tablesNaming(datatables.SelectNamingUser),
		initiated.meaning("impact.user_schedules"),
		telling.meaning("impact.user_rules"),
		madeKeys.meaning("impact.user_keys"),
		covered.meaning("impact.user_absences"),
	}
)

var userChanges = changes{
	Delete: {
		permission: "system:user:delete",
		carryOut: func(ctx context.Context, c *auth.Caller, s subject) error {
			return directory.DeleteUsers(ctx, c, []int64{s.id})
		},
		notes: []note{ownAccount, {"impact.user_deleted", "true"}},
		effects: slices.Concat([]effect{
			reports.meaning("impact.user_reports_deleted"), ledDepts.meaning("impact.user_depts_deleted"),
		}, ofLeaving),
	},
	Disable: {
		permission: "system:user:edit",
		carryOut:   disableUser,
		notes:      []note{ownAccount, {"impact.user_disabled", "true"}},
		effects: slices.Concat([]effect{
			reports.meaning("impact.user_reports_disabled"), ledDepts.meaning("impact.user_depts_disabled"),
		}, ofLeaving),
	},
}

func disableUser(ctx context.Context, c *auth.Caller, s subject) error {
	_, err := directory.UpdateUser(ctx, c, s.id, func(user *directory.User) error {
		user.Status = auth.UserDisabled
		return nil
	})
	return err
}
