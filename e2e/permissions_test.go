package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// operations reads the OpenAPI document, by "METHOD /path".
func operations(t *testing.T) (document gjson.Result, byPattern map[string]gjson.Result) {
	nobody := &client{t: t, url: shared.url}
	document = gjson.Parse(nobody.call("GET", "/openapi.json", nil).text)
	byPattern = map[string]gjson.Result{}
	for path, methods := range document.Get("paths").Map() {
		for method, operation := range methods.Map() {
			byPattern[strings.ToUpper(method)+" "+path] = operation
		}
	}
	return document, byPattern
}

func TestTheTableHasEveryRoute(t *testing.T) {
	t.Parallel()
	described, listed := map[string]string{}, map[string]string{}
	_, all := operations(t)
	for pattern, operation := range all {
		described[pattern] = operation.Get("x-permission").String()
	}
	for _, row := range routeRows {
		listed[row.pattern] = row.needs
	}
	require.Equal(t, listed, described)
}

func TestEveryRouteAsEveryKindOfCaller(t *testing.T) {
	w := newWorld(t)
	things := newFixture(w)
	anonymous := &client{t: t, url: shared.url}
	member := w.user("ann")
	stranger := w.user("stranger")
	foreigner := worldOn(t, shared).admin
	everyones := texts(stranger.get("/getInfo").Get("permissions"))
	require.NotContains(t, everyones, "workflow:instance:monitor")

	for _, row := range routeRows {
		// outcome sorts a reply by which check stopped it.
		outcome := func(c *client, mustNotSee ...string) string {
			answer := c.call(things.fill(w, row))
			if row.id == "$away" && answer.status == 200 {
				things["away"] = newAwayRule(w)
			}
			if row.id == "$view" && answer.status == 200 {
				things["view"] = newView(w.admin)
			}
			// A call that is stopped for its input has reached no check of whose the object is.
			if row.belongs != toNobody && gjson.Get(answer.text, "error").String() == "invalid_input" {
				return "unsound: " + answer.text
			}
			assert.Less(t, answer.status, 500, "%s as %s: %s", row.pattern, c.name, answer.text)
			for _, word := range append(mustNotSee, "argon2", "passwordHash") {
				assert.NotContains(t, answer.text, word, "%s as %s", row.pattern, c.name)
			}
			switch name := gjson.Get(answer.text, "error").String(); {
			case name == "not_logged_in" || name == "permission_denied":
				return name
			case answer.status == 404 || strings.HasPrefix(name, "unknown_"):
				return "unseen"
			}
			return "admitted"
		}
		asAnonymous := "not_logged_in"
		asMember, asStranger, asForeigner, asAdmin := "admitted", "admitted", "admitted", "admitted"
		if row.belongs != toNobody {
			asForeigner = "unseen"
		}
		if row.belongs == toRequest {
			asStranger = "unseen"
		}
		switch {
		case row.needs == "public":
			asAnonymous = "admitted"
		case row.needs == "owner":
			asForeigner, asAdmin = "permission_denied", "permission_denied"
			fallthrough
		case !strings.HasPrefix(row.needs, "member") && !slices.Contains(everyones, row.needs):
			asMember, asStranger = "permission_denied", "permission_denied"
		}
		assert.Equal(t,
			[]string{asAnonymous, asForeigner, asStranger, asMember, asAdmin},
			[]string{
				outcome(anonymous, "SECRET", "PRIVATE"),
				outcome(foreigner, "SECRET", "PRIVATE"),
				outcome(stranger, "PRIVATE", "whsec_", things["url"].(string)),
				outcome(member),
				outcome(w.admin),
			},
			"%s as anonymous, another tenant, stranger, member and admin", row.pattern)
	}
}

func TestFieldPermissionsReachEveryReply(t *testing.T) {
	w := newWorld(t)
	items := list{
		obj{"field": "amount", "type": "number"},
		obj{"field": "salary", "type": "input"},
		obj{"field": "slip", "type": "file"},
	}
	f := w.flow(obj{"formItems": items},
		w.node("A", "ann", obj{"fieldPermissions": list{obj{"permissionType": 2, "fieldKeys": "amount,salary"}}}),
		w.node("B", "bob", obj{"fieldPermissions": list{obj{"permissionType": 1, "fieldKeys": "amount"}}}),
	)
	slip := w.user("applicant").upload("hidden-3.pdf", "x").data().Get("fileId").Int()
	r := f.start(obj{"amount": 1, "salary": "hidden-1", "slip": list{slip}})
	editable := w.user("ann").get("/workflow/instance/%d", r.id).Get("editableFields")
	require.Equal(t, []string{"amount", "salary"}, texts(editable))
	r.act("ann", "approve", obj{"formContent": obj{"amount": 2, "salary": "hidden-2"}})
	require.Equal(t, 403, r.try("bob", "approve", obj{"formContent": obj{"amount": 3}}).status)
	r.act("bob", "approve")

	bob, file := w.user("bob"), at("/workflow/file", r.detail().Get("files.0.fileId"))
	paths := []string{
		at("/workflow/instance", r.id),
		at("/workflow/instance/diagram", r.id),
		"/workflow/record/list",
		"/workflow/task/done",
		"/workflow/instance/list",
		"/workflow/message/list",
	}
	for _, path := range paths {
		require.NotContains(t, bob.get("%s", path).Raw, "hidden-", path)
	}
	changes := bob.get("/workflow/instance/%d", r.id).Get("records.1.changes")
	require.Equal(t, `[{"field":"amount","oldValue":1,"newValue":2}]`, changes.Raw)
	bob.call("GET", file, nil).refused(404, "file_not_found")
	require.Equal(t, 200, w.user("ann").call("GET", file, nil).status)
	for _, reader := range []*client{w.user("applicant"), w.user("monitor", w.role("workflow:instance:monitor"))} {
		require.Equal(t, "hidden-2", reader.get("/workflow/instance/%d", r.id).Get("formContent.salary").String())
	}
}

func TestNobodyGrantsMoreThanTheyHold(t *testing.T) {
	w := newWorld(t)
	clerk := w.user("clerk", w.role("system:user:add", "system:user:edit", "system:role:add"))
	adminRole := w.admin.get("/getInfo").Get("user.roleIds").Value()
	promotion := obj{"userId": clerk.id, "roleIds": adminRole}
	clerk.call("PUT", "/system/user", promotion).refused(403, "exceeds_own_permissions")
	takeover := obj{"userId": w.admin.id, "password": "taken-over-1"}
	clerk.call("PUT", "/system/user", takeover).refused(403, "exceeds_own_permissions")
	stronger := obj{"roleKey": "x", "roleName": "x", "permissions": list{"workflow:instance:jump"}}
	clerk.call("POST", "/system/role", stronger).refused(403, "exceeds_own_permissions")
	w.admin.call("PUT", "/system/user", obj{"userId": w.admin.id, "status": 1}).refused(409, "last_admin")
}

func TestTheMenuFollowsPermissions(t *testing.T) {
	w := newWorld(t)
	require.Equal(t, []string{"workflow"}, texts(w.user("ann").get("/workflow/menu").Get("#.name")))
	monitor := w.user("monitor", w.role("workflow:instance:monitor"))
	menu := monitor.call("GET", "/workflow/menu", nil, "Accept-Language", "zh-TW,en;q=0.5").data()
	require.Equal(t, []string{"流程监控"}, texts(menu.Get("1.children.#.meta.title")))
}
