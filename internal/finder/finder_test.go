package finder_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/finder"
	"github.com/countersign/countersign/internal/fixture"
	"github.com/countersign/countersign/internal/requests"
)

func count(f *fixture.Fixture, q string) int {
	query, err := finder.Parse(q, "")
	require.NoError(f.T, err)
	filter := requests.InstanceFilter{Filter: requests.Filter{Search: query}}
	page, err := requests.List(f.T.Context(), f.Caller, filter, db.Paging{PageNum: 1, PageSize: 5})
	require.NoError(f.T, err)
	return page.TotalNum
}

func start(f *fixture.Fixture, form definitions.Form) {
	command := engine.Command{Action: engine.Start, Title: new("Test"), Form: form}
	require.NoError(f.T, f.Commit(f.Step("start", command)))
}

// lengthen adds so many requests with the word "filler" that the index cannot narrow a search for it.
func lengthen(f *fixture.Fixture) {
	_, err := f.Exec(f.T.Context(), `
		WITH copies AS (
			INSERT INTO instances
			SELECT (json_populate_record(i, json_build_object('instance_id', n))).*
			FROM instances i, generate_series(2, 2501) n RETURNING instance_id)
		INSERT INTO search_entries SELECT ?0, instance_id, 0, NULL, 'filler' FROM copies`)
	require.NoError(f.T, err)
}

func TestTheIndexFindsEverySubstringOfAnyScript(t *testing.T) {
	f := fixture.New(t)
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune(`abz09'"\:&|!*%_?éжш上海供应商𠮷😀`)
	// It has no space, and is too long for one entry.
	text := make([]rune, 20_000)
	for i := range text {
		text[i] = letters[random.IntN(len(letters))]
	}
	start(f, definitions.Form{"note": string(text)})
	lengthen(f)
	for range 150 {
		at := random.IntN(len(text))
		sought := string(text[at:min(len(text), at+1+random.IntN(1<<random.IntN(8)))])
		require.Equal(t, 1, count(f, sought), sought)
	}
	require.Equal(t, 1, count(f, string(text[1900:2100])), "across a cut")
	require.Equal(t, 1, count(f, string(text[len(text)-1:])+" TEST"))
	require.Equal(t, 0, count(f, string(text[:20])+string(text[21:40])))
	require.Equal(t, 2500, count(f, "ille"), "a common word")
	require.Equal(t, 0, count(f, "filler 上"))
}

func TestTheLargestFormIsIndexed(t *testing.T) {
	f := fixture.New(t)
	var words strings.Builder
	for i := range 25_000 {
		fmt.Fprintf(&words, "%dx%d ", i, i%97)
	}
	start(f, definitions.Form{"note": words.String()})
	require.Equal(t, 1, count(f, "24999x70"))
}

func TestOnlyAChangeOfTheFormOrTitleIsWritten(t *testing.T) {
	f := fixture.New(t)
	start(f, definitions.Form{"note": "first"})
	_, err := f.Exec(t.Context(), "DELETE FROM search_entries")
	require.NoError(t, err)
	require.NoError(t, f.Commit(f.Step("vote", engine.Command{Action: engine.Approve, TaskID: 1_000_001})))
	require.Equal(t, 0, count(f, "first"))
	write := engine.Command{Action: engine.WriteBack, Form: definitions.Form{"b": "late"}}
	require.NoError(t, f.Commit(f.Step("write", write)))
	require.Equal(t, 1, count(f, "first late"))
}

func TestTheBacklogIsIndexedWithinTheTimeGiven(t *testing.T) {
	f := fixture.New(t)
	start(f, definitions.Form{"note": "ＯＬＤ"})
	_, err := f.Exec(t.Context(), `
		WITH lost AS (DELETE FROM search_entries) INSERT INTO search_backlog VALUES (?0, 1), (?0, 99)`)
	require.NoError(t, err)
	require.NoError(t, finder.CatchUp(t.Context(), f.Store, 0))
	require.Equal(t, 0, count(f, "old"))
	require.NoError(t, finder.CatchUp(t.Context(), f.Store, time.Hour))
	require.Equal(t, 1, count(f, "old"))
	left, err := f.Exists(t.Context(), "SELECT FROM search_backlog")
	require.NoError(t, err)
	require.False(t, left)
}
