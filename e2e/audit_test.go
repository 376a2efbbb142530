package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

const auditKey = "e2e-audit-key-0123456789abcdefghij"

// audited has a file, and three steps: the start, ann's approval with an edit, and bob's with a file.
func (w *world) audited() *request {
	items := list{
		obj{"field": "amount", "type": "number"},
		obj{"field": "note", "type": "input"},
		obj{"field": "slip", "type": "file"},
	}
	f := w.flow(obj{"formItems": items},
		w.node("A", "ann", obj{"fieldPermissions": list{obj{"permissionType": 2, "fieldKeys": "amount,note"}}}),
		w.node("B", "bob", obj{"fieldPermissions": list{obj{"permissionType": 3, "fieldKeys": "note"}}}),
		w.node("C", "ann"),
	)
	slip := w.user("applicant").upload("slip.txt", "paid").data().Get("fileId").Int()
	r := f.start(obj{"amount": "100.50", "note": "<a> & \u2028 \\ 报销", "slip": list{slip}})
	r.act("ann", "approve", obj{"opinion": "Fine <b>", "formContent": obj{"amount": 90, "note": "<c>"}})
	proof := w.user("bob").upload("proof.txt", "seen").data().Get("fileId").Int()
	r.act("bob", "approve", obj{"attachment": list{proof}})
	return r
}

// findingsOf keeps the lines about one request, without its name.
func findingsOf(r *request, output string) (lines []string) {
	for line := range strings.Lines(output) {
		prefix := fmt.Sprintf("tenant %s, request %d", r.tenant, r.id)
		if rest, found := strings.CutPrefix(line, prefix); found && strings.ContainsAny(rest[:1], ",:") {
			lines = append(lines, strings.TrimSpace(rest[1:]))
		}
	}
	return lines
}

func TestAuditVerifyNamesWhatSQLHasAltered(t *testing.T) {
	t.Parallel()
	args := serveArgs(t.TempDir(), "--temporal-address", shared.temporalAddress,
		"--temporal-namespace", newNamespace(t))
	s := start(t, args...)
	w, db := worldOn(t, s), s.sql(t)
	alter := func(r *request, sql string) {
		targeted := strings.ReplaceAll(sql, "THIS", fmt.Sprint("instance_id = ", r.id))
		_, err := db.Exec(t.Context(), "SET session_replication_role = replica; "+targeted)
		require.NoError(t, err, sql)
	}
	const (
		changeForm = `UPDATE instances SET state = replace(state::text, '"amount":90', '"amount":9000')::json WHERE THIS`
		dropTail   = "DELETE FROM journal WHERE THIS AND step = 3; DELETE FROM records WHERE THIS AND step = 3"
	)
	cases := []struct {
		sql  string
		says []string
		*request
	}{
		{sql: "UPDATE records SET is_read = true WHERE THIS"},
		{
			sql:  `UPDATE journal SET command = replace(command::text, 'Fine', 'Poor')::json WHERE THIS`,
			says: []string{"step 2: the step's command, events or content were changed"},
		},
		{
			sql:  "UPDATE journal SET create_time = create_time - interval '1 day' WHERE THIS AND step = 2",
			says: []string{"step 2: the step's time or seal was changed"},
		},
		{sql: "UPDATE journal SET seal = NULL WHERE THIS AND step = 1", says: []string{"step 1: the step has no seal"}},
		{
			sql:  "DELETE FROM journal WHERE THIS AND step = 2",
			says: []string{"step 2: the step was removed", "step 2: a record belongs to this step"},
		},
		{sql: dropTail, says: []string{"step 3: the step was removed"}},
		{
			sql: dropTail + "; UPDATE instances SET step_count = 2 WHERE THIS",
			says: []string{
				"step 2: the request's state is not the one",
				"step 3: the step was removed or replaced since",
			},
		},
		{
			sql: "UPDATE journal SET step = step + 10 WHERE THIS AND step > 1; " +
				"UPDATE journal SET step = 15 - step WHERE THIS AND step > 1",
			says: []string{
				"step 2: the steps were reordered: this one was sealed as step 3",
				"step 3: the steps were reordered",
			},
		},
		{
			sql:  "UPDATE records SET operator_id = 1 WHERE THIS AND step = 3",
			says: []string{"step 3: a record of this step was changed"},
		},
		{
			sql:  "UPDATE records SET attachment = NULL WHERE THIS",
			says: []string{"step 3: a record of this step was changed"},
		},
		{
			sql:  "UPDATE records SET is_system = true WHERE THIS AND step = 2",
			says: []string{"step 2: a record of this step was changed"},
		},
		{
			sql:  "UPDATE records SET changes = '5' WHERE THIS AND step = 2",
			says: []string{"step 2: a record of this step was changed"},
		},
		{
			sql:  "DELETE FROM records WHERE THIS AND step = 1",
			says: []string{"step 1: a record of this step was changed, added or removed"},
		},
		{
			sql:  "UPDATE records SET record_id = -record_id WHERE THIS AND step = 2",
			says: []string{"step 1: a record of this step comes after one of step 2"},
		},
		{sql: changeForm, says: []string{"step 3: the request's title, form or attachment disagrees"}},
		{sql: "UPDATE instances SET title = 'Other' WHERE THIS", says: []string{"step 3: the request's title"}},
		{
			sql:  "UPDATE instances SET status = 1, current_node_ids = '{}', end_time = now() WHERE THIS",
			says: []string{"step 3: the request's status"},
		},
		{
			sql:  "UPDATE instances SET apply_user_id = 1 WHERE THIS",
			says: []string{"step 1: the request's flow, applicant"},
		},
		{
			sql: `UPDATE revisions SET flow = replace(flow::text, '"B"', '"Board"')::json ` +
				`WHERE revision_id = (SELECT revision_id FROM instances WHERE THIS)`,
			says: []string{"step 1: the flow that the request is pinned to"},
		},
		{
			sql: "UPDATE files SET name = 'other.txt' " +
				"WHERE file_id IN (SELECT file_id FROM instance_files WHERE THIS)",
			says: []string{"step 1: file", "step 3: file"},
		},
		{sql: "DELETE FROM instances WHERE THIS", says: []string{"the request was removed, and its journal is left"}},
		{
			sql:  "DELETE FROM instances WHERE THIS; DELETE FROM journal WHERE THIS",
			says: []string{"the request was removed since the checkpoint"},
		},
		{
			sql:  "UPDATE journal SET salt = NULL, command = '{}' WHERE THIS AND step = 2",
			says: []string{"step 2: the step was erased"},
		},
	}
	for i := range cases {
		cases[i].request = w.audited()
	}
	laundered, swapped := w.audited(), w.audited()
	laundered.act("ann", "reject")
	checkpoint := filepath.Join(t.TempDir(), "checkpoint")
	verify := []string{"audit", "verify", "--data", s.data(), "--files", "--checkpoint", checkpoint}
	passed := fmt.Sprintf("The audit passed. Requests: %d, steps: %d", len(cases)+2, 3*len(cases)+7)
	require.Contains(t, runs(t, verify...), passed)

	for _, c := range cases {
		alter(c.request, c.sql)
	}
	// The server seals this step itself, over a form that nobody submitted.
	alter(laundered, changeForm+"; UPDATE instances SET head = 'other' WHERE THIS")
	laundered.actOn(w.user("applicant"), "resubmit", obj{})
	var blobKey string
	row := db.QueryRow(t.Context(),
		"SELECT blob_key FROM files JOIN instance_files USING (file_id) WHERE instance_id = $1", swapped.id)
	require.NoError(t, row.Scan(&blobKey))
	require.NoError(t, os.WriteFile(filepath.Join(s.data(), "files", blobKey), []byte("owed"), 0o600))
	w.admin.call("GET", at("/workflow/audit/export", laundered.id), nil).refused(409, "audit_failed", "step 5")

	// The first run shared the server's PostgreSQL, and these start it themselves.
	s.stop()
	verify = append(verify, "--since", checkpoint)
	output := fails(t, verify...)
	for _, c := range cases {
		found := strings.Join(findingsOf(c.request, output), "\n")
		assert.Equal(t, c.says == nil, found == "", "%s\n%s", c.sql, found)
		for _, words := range c.says {
			assert.Contains(t, found, words, c.sql)
		}
	}
	retaken := "step 5: the step was taken on another title, form or attachment than the journal had"
	require.Contains(t, findingsOf(laundered, output), retaken)
	require.Regexp(t, `^the bytes of file \d+ were changed$`, strings.Join(findingsOf(swapped, output), "\n"))

	again := fails(t, append(verify, "--accept-erased")...)
	require.Empty(t, findingsOf(cases[len(cases)-1].request, again))
	require.Contains(t, again, "removed since the checkpoint", "a failed run keeps the old checkpoint")
	withoutData := fails(t, "audit", "verify", "--data", t.TempDir(), "--audit-key", auditKey)
	require.Contains(t, withoutData, "there is no database")
}

func TestAnExportVerifiesOffline(t *testing.T) {
	w := newWorld(t)
	r := w.audited()
	r.act("ann", "addsign", obj{"userIds": list{w.user("cat").id}})
	path := at("/workflow/audit/export", r.id)
	w.user("bob").call("GET", path, nil).refused(403, "fields_hidden")
	file := w.user("applicant").call("GET", path, nil)
	require.Equal(t, 200, file.status, file.text)
	exported := gjson.Get(file.text, "export.steps.1.content.files.0.sha256").String()
	require.Equal(t, r.detail().Get("files.0.sha256").String(), exported)

	key := strings.TrimSpace(runs(t, "audit", "public-key", "--data", shared.data()))
	require.Equal(t, key, w.user("bob").get("/workflow/audit/key").Get("publicKey").String())
	verify := func(content, key string) []string {
		saved := filepath.Join(t.TempDir(), "request.json")
		require.NoError(t, os.WriteFile(saved, []byte(content), 0o600))
		return []string{"audit", "verify", saved, "--public-key", key}
	}
	require.Contains(t, runs(t, verify(file.text, key)...), `"Test request", was running`)
	require.Contains(t, runs(t, verify("\uFEFF"+strings.ReplaceAll(file.text, "\n", "\r\n"), key)...), "Steps: 4")
	require.Contains(t, fails(t, verify(strings.Replace(file.text, "Fine", "Poor", 1), key)...), "the file was changed")
	doctored := `{"export": {"status": "approved"},` + file.text[1:]
	require.Contains(t, fails(t, verify(doctored, key)...), "the file was changed")
	require.Contains(t, fails(t, verify(file.text[:500], key)...), "not a whole audit export")
	otherKey := runs(t, "audit", "public-key", "--audit-key", auditKey)
	require.Contains(t, fails(t, verify(file.text, otherKey)...), "another public key")
	require.Contains(t, fails(t, verify(file.text, "")...), "--public-key")
}

func TestAuditKeysAreSharedRotatedAndReplaced(t *testing.T) {
	t.Parallel()
	database, newKey := newDatabase(t), strings.ToUpper(auditKey)
	serve := func(data string, more ...string) []string {
		return serveArgs(data, append(more, "--database-url", database,
			"--temporal-address", shared.temporalAddress, "--temporal-namespace", newNamespace(t))...)
	}
	verify := func(more ...string) []string {
		return append([]string{"audit", "verify", "--database-url", database}, more...)
	}
	s := start(t, serve(t.TempDir())...)
	w := worldOn(t, s)
	old, continued := w.audited(), w.audited()
	oldID := w.admin.get("/workflow/audit/key").Get("keyId").String()
	s.stop()

	empty := t.TempDir()
	require.Contains(t, fails(t, serve(empty)...), "sealed with the audit key "+oldID)
	require.NoFileExists(t, filepath.Join(empty, "audit.key"))
	require.Contains(t, fails(t, serve(empty, "--audit-key", auditKey)...), "sealed with the audit key "+oldID)

	generated, err := os.ReadFile(filepath.Join(s.data(), "audit.key"))
	require.NoError(t, err)
	both := auditKey + "," + string(generated)
	rotated := start(t, serve(empty, "--audit-key", both)...)
	w.moveTo(rotated)
	continued.act("ann", "approve")
	rotated.stop()
	require.Contains(t, runs(t, verify("--audit-key", both)...), "steps: 7")
	require.Contains(t, fails(t, serve(s.data())...), "which this process lacks")

	output := fails(t, verify("--audit-key", auditKey)...)
	want := []string{fmt.Sprintf("step 3: the seal cannot be checked without the audit key %q", oldID)}
	require.Equal(t, want, findingsOf(old, output))
	require.Empty(t, findingsOf(continued, output), "a later seal vouches for the earlier ones")
	runs(t, verify("--audit-key", auditKey, "--lost-key", oldID)...)

	replaced := runs(t, "audit", "replace-key", "--database-url", database, "--audit-key", newKey)
	require.Contains(t, replaced, "--lost-key")
	start(t, serve(empty, "--audit-key", newKey)...)
}

func TestChangesAreLoggedWithWhoMadeThem(t *testing.T) {
	w := newWorld(t)
	log := func(query string) []string {
		return texts(w.admin.get("/system/audit/list?%s", query).Get(`result.#.[action,name,actor.userName]`))
	}
	clerk := w.user("clerk", w.role("system:user:list", "system:user:add", "system:user:edit", "system:role:add"))
	ann := w.user("ann")
	clerk.put("/system/user", obj{"userId": ann.id, "email": "ann@example.com", "password": password})
	require.JSONEq(t, `[[{"email":""},{"email":"ann@example.com"}],[{},{"password":"changed"}]]`,
		w.admin.get("/system/audit/list?actorId=%d", clerk.id).Get("result.#.[before,after]").Raw)

	clerk.post(importPath, "login,name,roles\nann,Ann,one|two")
	clerk.post(importPath, "login,name,roles\nann,Ann,two|three")
	wantRoles := []string{
		`["added","ann","clerk"]`,
		`["deleted","ann","clerk"]`,
		`["added","ann","clerk"]`,
		`["added","ann","clerk"]`,
	}
	require.Equal(t, wantRoles, log(fmt.Sprint("kind=user_role&objectId=", ann.id)))
	w.admin.post(at("/system/user/delete", ann.id), nil)
	require.Equal(t, `["deleted","ann","admin"]`, log("kind=user")[0])
	require.Equal(t, []string{`["added","three","clerk"]`}, log("kind=role&pageSize=1"))

	f := w.flow(obj{"designJson": obj{"layout": "LAYOUT"}}, w.node("A", "clerk"))
	w.admin.put("/workflow/definition", obj{"flowId": f.id, "status": 0})
	w.admin.post(at("/workflow/definition/delete", f.id), nil)
	wantFlows := []string{
		`["deleted","Test flow","admin"]`,
		`["changed","Test flow","admin"]`,
		`["added","Test flow","admin"]`,
	}
	require.Equal(t, wantFlows, log("kind=definition"))

	key := w.admin.post("/system/apikey", obj{"name": "Sync", "permissions": list{"system:dept:add"}})
	(&client{t: t, url: shared.url, token: key.Get("token").String()}).post("/system/dept", obj{"deptName": "Sales"})
	require.Equal(t, []string{`["added","Sales","(API key)"]`}, log("kind=dept"))
	w.admin.post(at("/system/apikey/revoke", key.Get("keyId")), nil)
	require.Equal(t, []string{`["changed","Sync","admin"]`, `["added","Sync","admin"]`}, log("kind=api_key"))

	require.NotRegexp(t, "argon2|LAYOUT|token", w.admin.get("/system/audit/list?pageSize=200").Raw)
	require.Empty(t, log("endTime=2001-01-01"))
	w.admin.call("GET", "/system/audit/list?kind=cat", nil).refused(400, "invalid_input", "kind")
}
