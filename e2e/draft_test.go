package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	draftPath = "/workflow/draft/first-draft"
	draftList = "/workflow/draft/list"
)

var receipt = obj{"field": "receipt", "label": "Receipt", "type": "file"}

var claimForm = obj{"formItems": list{
	obj{"field": "amount", "label": "Amount", "type": "number", "required": true},
	obj{"field": "lines", "label": "Lines", "type": "table", "columns": list{receipt}},
}}

func TestADraftAndItsFilesAreItsAuthorsAlone(t *testing.T) {
	w := newWorld(t)
	f, author := w.flow(claimForm, w.node("A", "ann")), w.user("applicant")
	upload := func(by *client, name string) int64 { return by.upload(name, "bytes").data().Get("fileId").Int() }
	inRow, attached, left := upload(author, "row.txt"), upload(author, "attached.txt"), upload(author, "left.txt")
	foreign := upload(w.user("ann"), "foreign.txt")
	author.put(draftPath, obj{
		"flowId": f.id, "title": "Trip", "attachment": list{attached, foreign},
		"formContent": obj{"amount": "9,5", "lines": list{obj{"receipt": list{inRow}}}},
		"leftovers":   list{obj{"item": receipt, "values": obj{"receipt": list{left}}}},
	})
	draft := author.get(draftPath).Get("draft")
	require.Equal(t, "9,5", draft.Get("formContent.amount").Str)
	require.Equal(t, []string{"row.txt", "attached.txt", "left.txt"}, texts(draft.Get("files.#.name")))
	require.Equal(t, []string{"amount", "lines"}, texts(draft.Get("formItems.#.field")))

	for _, other := range []*client{w.admin, w.user("ann"), worldOn(t, shared).admin} {
		other.call("GET", draftPath, nil).refused(404, "draft_not_found")
		other.post("/workflow/draft/delete/first-draft", nil)
		require.Empty(t, other.column("title", draftList))
	}
	require.Equal(t, []string{"Trip"}, author.column("title", draftList))
	require.Empty(t, author.column("title", draftList+"?flowCode=another"))

	author.put(draftPath, fmt.Sprintf(
		`{"flowId": %d, "attachment": [%d], "formContent": {"amount": 12345678901234567.89}}`, f.id, attached))
	draft = author.get(draftPath).Get("draft")
	require.Equal(t, "12345678901234567.89", draft.Get("formContent.amount").Raw)
	require.Equal(t, []string{"attached.txt"}, texts(draft.Get("files.#.name")))
	author.post("/workflow/draft/delete/first-draft", nil)
	author.call("GET", draftPath, nil).refused(404, "draft_not_found")
}

func TestADraftIsGoneOnceItsStartCounts(t *testing.T) {
	w := newWorld(t)
	f, author := w.flow(claimForm, w.node("A", "ann")), w.user("applicant")
	draft := obj{"flowId": f.id, "title": "Trip"}
	start := func(form obj) reply {
		body := with(draft, obj{"formContent": form})
		return author.call("POST", "/workflow/instance/start", body, "Idempotency-Key", "first-draft")
	}
	author.put(draftPath, draft)
	start(obj{}).refused(400, "invalid_form")
	require.Len(t, author.column("title", draftList), 1)

	id := start(obj{"amount": 1}).data().Get("instanceId").Int()
	sent := fmt.Sprintf(`{"instanceId":%d}`, id)
	require.Empty(t, author.column("title", draftList))
	require.JSONEq(t, sent, author.get(draftPath).Raw)
	require.JSONEq(t, sent, author.put(draftPath, draft).Raw, "a save that was under way")
	require.Empty(t, author.column("title", draftList))
}

func TestADraftIsWrittenOverOnlyByWhoeverHasSeenIt(t *testing.T) {
	w := newWorld(t)
	f, author := w.simpleFlow(), w.user("applicant")
	save := func(revision string, replaces ...string) reply {
		return author.call("PUT", draftPath, obj{"flowId": f.id, "revision": revision, "replaces": replaces})
	}
	save("a", "").data()
	save("a", "").data()
	save("c", "a", "b").data()
	save("b", "a").refused(409, "draft_changed")

	accepted := 0
	for _, answer := range together(6, func(i int) reply { return save(fmt.Sprint("tab", i), "c") }) {
		if answer.status == 200 {
			accepted++
		}
	}
	require.Equal(t, 1, accepted)
	last := author.get(draftPath).Get("draft.revision").Str
	author.post("/workflow/draft/delete/first-draft", nil)
	save("late", last).refused(409, "draft_changed")
}

func TestDraftsHaveLimits(t *testing.T) {
	w := newWorld(t)
	author, draft := w.user("applicant"), obj{"flowId": w.simpleFlow().id}
	long := obj{"note": strings.Repeat("x", 600<<10)}
	author.call("PUT", draftPath, with(draft, obj{"formContent": long})).refused(400, "invalid_input", "256")
	leftovers := list{obj{"item": field("note", "input"), "values": long}}
	author.call("PUT", draftPath, with(draft, obj{"leftovers": leftovers})).refused(413, "draft_too_large", "512")
	author.call("PUT", "/workflow/draft/short", draft).refused(400, "invalid_input")
	for i := range 50 {
		author.put(fmt.Sprint(draftPath, i), draft)
	}
	author.call("PUT", draftPath, draft).refused(409, "too_many_drafts", "50")
	author.put(draftPath+"0", draft)
}
