package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	mayStart    = "workflow:instance:start"
	mayOnBehalf = "workflow:instance:onbehalf"
)

// apiKey makes a key named "ERP", and returns a client that calls with it.
func (c *client) apiKey(permissions ...string) *client {
	c.t.Helper()
	key := c.post("/system/apikey", obj{"name": "ERP", "permissions": permissions})
	return &client{t: c.t, url: c.url, token: key.Get("token").String(), id: key.Get("keyId").Int()}
}

func TestAKeyStartsOnSomeonesBehalf(t *testing.T) {
	w := newWorld(t)
	employee := w.user("applicant", obj{"leaderId": w.user("boss").id})
	f := w.flow(nil, obj{"nodeName": "Manager", "nodeType": 1, "approverType": 5})
	other := f.start(nil)
	key := w.admin.apiKey(mayStart, mayOnBehalf, "workflow:instance:list")
	file := key.upload("order.txt", "ten chairs").data().Get("fileId").Int()
	body := obj{
		"flowId":      f.id,
		"title":       "Order",
		"applyUserId": employee.id,
		"formContent": obj{"amount": 10},
		"attachment":  list{file},
	}
	send := func() int64 {
		started := key.call("POST", "/workflow/instance/start", body, "Idempotency-Key", "order-1").data()
		return started.Get("instanceId").Int()
	}
	r := &request{f, send()}
	require.Equal(t, r.id, send())
	r.is(running, "Manager:boss")
	r.act("boss", "approve")

	seen := key.get("/workflow/instance/%d", r.id)
	require.Equal(t, `[1,"applicant",{"amount":10}]`, seen.Get("[status,applyUser,formContent]").Raw)
	want := fmt.Sprintf(`["applicant",%d,"ERP"]`, key.id)
	require.Equal(t, want, seen.Get("records.0.[operator,agent.userId,agent.nickName]").Raw)
	require.False(t, seen.Get("records.1.agent").Exists())
	require.Equal(t, "ten chairs", w.user("boss").call("GET", at("/workflow/file", file), nil).text)
	require.Equal(t, []string{"Order", "Test request"}, employee.column("title", "/workflow/instance/my"))
	require.Equal(t, []string{"Order"}, key.column("title", "/workflow/instance/list"))
	key.call("GET", at("/workflow/instance", other.id), nil).refused(404, "instance_not_found")
	w.admin.apiKey(mayStart).call("GET", at("/workflow/instance", r.id), nil).refused(404, "instance_not_found")

	private := employee.upload("private.txt", "mine").data().Get("fileId").Int()
	withPrivate := with(body, obj{"attachment": list{private}})
	key.call("POST", "/workflow/instance/start", withPrivate).refused(400, "unknown_file")
	w.admin.put("/system/user", obj{"userId": w.user("gone").id, "status": 1})
	for _, id := range []int64{0, w.user("gone").id, worldOn(t, shared).admin.id} {
		key.call("POST", "/workflow/instance/start", with(body, obj{"applyUserId": id})).refused(400, "unknown_user")
	}
	for _, caller := range []*client{w.user("boss"), w.admin.apiKey(mayStart)} {
		caller.call("POST", "/workflow/instance/start", body).refused(403, "permission_denied", mayOnBehalf)
	}
}

func TestAKeyIsNoPerson(t *testing.T) {
	w := newWorld(t)
	f := w.simpleFlow()
	key := w.admin.apiKey(mayStart, "workflow:instance:withdraw",
		"workflow:instance:monitor", "system:user:add", "system:user:edit")
	own := key.post("/workflow/instance/start", obj{"flowId": f.id, "title": "Its own"})
	r := &request{f, own.Get("instanceId").Int()}
	require.Equal(t, "ERP", r.detail().Get("applyNickName").String())

	for _, try := range []reply{
		key.call("GET", "/getInfo", nil),
		key.call("GET", "/workflow/task/todo", nil),
		key.call("GET", "/system/user/options", nil),
		key.call("GET", "/system/user/list", nil),
		key.call("POST", "/workflow/task/approve", obj{"taskId": r.task("ann")}),
		key.call("POST", "/system/apikey", obj{"name": "child", "permissions": list{mayStart}}),
		key.call("POST", "/system/user", obj{"userName": "puppet", "password": password}),
		key.call("PUT", "/system/user", obj{"userId": w.user("ann").id, "password": "taken-over-1"}),
		w.admin.apiKey("system:user:list").upload("a.txt", "a"),
	} {
		try.refused(403, "permission_denied")
	}
	credentials := obj{"tenant": w.tenant, "username": "(API key)", "password": key.token}
	key.call("POST", "/login", credentials).refused(401, "bad_credentials")
	r.try("ann", "transfer", obj{"targetUserId": key.id}).refused(400, "unknown_user")
	w.admin.call("PUT", "/system/user", obj{"userId": key.id, "status": 0}).refused(404, "user_not_found")
	require.Equal(t, []string{"ann", "admin"}, w.admin.column("userName", "/system/user/list"))
	byManager := w.flow(nil, obj{"nodeName": "Manager", "nodeType": 1, "approverType": 5})
	unasked := obj{"flowId": byManager.id, "title": "Nobody would be asked"}
	key.call("POST", "/workflow/instance/start", unasked).refused(400, "invalid_input")
	r.actOn(key, "withdraw", nil)
	r.is(withdrawn)
}

func TestAKeyNeverHoldsMoreThanItsMaker(t *testing.T) {
	w := newWorld(t)
	maker := w.user("maker", w.role("system:apikey:add", "system:user:list"))
	try := func(fields obj) reply {
		return maker.call("POST", "/system/apikey", with(obj{"name": "ERP", "permissions": list{mayStart}}, fields))
	}
	try(obj{"permissions": list{mayOnBehalf}}).refused(403, "exceeds_own_permissions", mayOnBehalf)
	for word, fields := range map[string]obj{
		"Tasks: Approve": {"permissions": list{"workflow:task:approve"}},
		"API keys: Add":  {"permissions": list{"system:apikey:add"}},
		"everything":     {"permissions": list{"everything"}},
		"permissions":    {"permissions": list{}},
		"name":           {"name": " "},
		"5 years":        {"expireTime": "2020-01-01"},
		"expireTime":     {"expireTime": "9999-01-01"},
		"must look like": {"expireTime": "soon"},
	} {
		try(fields).refused(400, "invalid_input", word)
	}

	key := maker.apiKey("system:user:list", "workflow:instance:list")
	key.get("/system/user/list")
	w.admin.put("/system/user", obj{"userId": maker.id, "roleIds": list{}})
	key.call("GET", "/system/user/list", nil).refused(403, "permission_denied")
	key.get("/workflow/instance/list")
	w.admin.put("/system/user", obj{"userId": maker.id, "status": 1})
	key.call("GET", "/workflow/instance/list", nil).refused(401, "bad_api_key")
	require.Equal(t, []string{"maker_disabled"}, w.admin.column("state", "/system/apikey/list"))
}

func TestAKeyIsShownOnceAndEnds(t *testing.T) {
	w := newWorld(t)
	revoked := w.admin.apiKey("system:user:list")
	expired := w.admin.apiKey("system:user:list")
	kept := w.admin.apiKey("system:user:list")
	stranger := worldOn(t, shared).admin
	stranger.call("POST", at("/system/apikey/revoke", kept.id), nil).refused(404, "apikey_not_found")
	require.Empty(t, stranger.column("keyId", "/system/apikey/list"))

	db := shared.sql(t)
	_, err := db.Exec(t.Context(), "UPDATE api_keys SET expire_time = now() WHERE key_id = $1", expired.id)
	require.NoError(t, err)
	w.admin.post(at("/system/apikey/revoke", revoked.id), nil)
	revoked.call("GET", "/system/user/list", nil).refused(401, "bad_api_key")
	expired.call("GET", "/system/user/list", nil).refused(401, "bad_api_key")
	kept.get("/system/user/list")

	keys := w.admin.get("/system/apikey/list").Get("result")
	require.Equal(t, []string{"active", "expired", "revoked"}, texts(keys.Get("#.state")))
	inAYear := keys.Get("0.createTime").Time().AddDate(1, 0, 0)
	require.WithinDuration(t, inAYear, keys.Get("0.expireTime").Time(), 24*time.Hour)
	require.NotEmpty(t, keys.Get("0.lastUsedTime").String())
	require.Empty(t, keys.Get("2.lastUsedTime").String())
	var stored string
	row := db.QueryRow(t.Context(), "SELECT k::text FROM api_keys k WHERE key_id = $1", kept.id)
	require.NoError(t, row.Scan(&stored))
	require.NotContains(t, stored+keys.Raw, kept.token[len(kept.token)-20:])
}

func TestAKeyReachesOnlyTheRoutesOfItsPermissions(t *testing.T) {
	w := newWorld(t)
	things, key := newFixture(w), w.admin.apiKey(mayOnBehalf)
	for _, row := range routeRows {
		method, path, body := things.fill(w, row)
		answer := key.call(method, path, body)
		switch {
		case row.needs == "public":
		case row.pattern == "GET /workflow/datatable/list":
			require.Empty(t, key.get("%s", path).Get("result").Array())
		case strings.Contains(path, "/definition/options/"):
			require.Equal(t, 403, answer.status, "a key that may start no request gets no options")
		case row.needs == "member-or-key" && (method == "GET" || strings.Contains(path, "/datatable/")):
			require.Equal(t, 404, answer.status, row.pattern)
		default:
			require.Equal(t, 403, answer.status, row.pattern)
		}
	}
}
