package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/audit"
	"github.com/countersign/countersign/internal/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// fixture has a flow in which the administrator approves twice.
type fixture struct {
	*Caller
	t       testing.TB
	flow    DefinitionSummary
	batches []Batch
}

func open(t testing.TB, url string) *Store {
	db, err := Open(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	return fixtureFor(t)
}

func fixtureFor(t testing.TB) *fixture {
	db, f := open(t, pgtest.URL(t)), &fixture{t: t}
	db.Launch = func(_ context.Context, batch Batch) { f.batches = append(f.batches, batch) }
	_, err := db.Migrate(t.Context())
	require.NoError(t, err)
	keys, err := audit.ParseKeys("a-key-for-tests-0123456789abcdefgh")
	require.NoError(t, err)
	require.NoError(t, db.UseAuditKeys(t.Context(), keys, false))
	_, err = db.CreateTenant(t.Context(), FirstTenant, "Test", "a-password")
	require.NoError(t, err)
	f.Caller, err = db.Tenant(FirstTenant).As(t.Context(), 1)
	require.NoError(t, err)
	_, err = f.CreateDefinition(t.Context(), []byte(`{"flowCode": "f", "flowName": "F", "nodes": [
		{"nodeId": -1, "nodeName": "A", "nodeType": 1, "approverId": "1"}, {"nodeId": -2, "nodeName": "B", "nodeType": 1, "approverId": "1"}]}`))
	require.NoError(t, err)
	f.flow, err = f.Startable(t.Context(), 0, "f")
	require.NoError(t, err)
	return f
}

// step decides a command for instance 1 as the database has it now.
func (f *fixture) step(key string, command engine.Command) Step {
	ctx := f.t.Context()
	stored, err := f.Load(ctx, 1, "", Key{})
	require.NoError(f.t, err)
	state := &engine.State{InstanceID: 1}
	if stored.Head != "" {
		state, err = engine.LoadState(stored.State)
		require.NoError(f.t, err)
	}
	graph, err := f.Graph(ctx, f.flow.RevisionID)
	require.NoError(f.t, err)
	command.Operator, command.RevisionID = &f.Person, f.flow.RevisionID
	for directory := (engine.Directory{}); ; {
		result := engine.Decide(graph, state, command, time.Now(), directory)
		require.Nil(f.t, result.Refusal)
		if result.Decision != nil {
			return Step{Head: stored.Head, Key: Key{ID: key}, Via: ViaAPI, Origin: Origin{FlowID: f.flow.FlowID}, Command: command, Graph: graph, Decision: result.Decision}
		}
		for _, query := range result.Needs {
			directory[query], err = f.Resolve(ctx, query)
			require.NoError(f.t, err)
		}
	}
}

func (f *fixture) commit(step Step) error {
	_, err := f.Commit(f.t.Context(), step)
	return err
}

func (f *fixture) start() {
	require.NoError(f.t, f.commit(f.step("start", engine.Command{Action: engine.Start, Title: new("Test")})))
}

// counts are the rows of what a step writes.
func (f *fixture) counts() (counts string) {
	require.NoError(f.t, f.query(`SELECT concat_ws(' ', (SELECT count(*) FROM journal), (SELECT count(*) FROM commands), (SELECT count(*) FROM tasks),
		(SELECT count(*) FROM records), (SELECT count(*) FROM messages), (SELECT count(*) FROM workflow_jobs))`).Scan(f.t.Context(), &counts))
	return counts
}

func TestOfStepsOnOneHeadOnlyOneCommits(t *testing.T) {
	f := newFixture(t)
	f.start()
	steps, results := make([]Step, 8), make([]error, 8)
	for i := range steps {
		steps[i] = f.step(fmt.Sprint("key", i), engine.Command{Action: engine.Approve, TaskID: 1_000_001})
	}
	var committing sync.WaitGroup
	for i := range steps {
		committing.Go(func() { results[i] = f.commit(steps[i]) })
	}
	committing.Wait()
	require.ElementsMatch(t, []error{nil, ErrStale, ErrStale, ErrStale, ErrStale, ErrStale, ErrStale, ErrStale}, results)
	require.Equal(t, "2 2 2 2 2 0", f.counts())
}

func TestAKeyThatHasCountedCommitsNothingAndKeepsItsReply(t *testing.T) {
	f := newFixture(t)
	f.start()
	require.ErrorIs(t, f.commit(f.step("start", engine.Command{Action: engine.Reject, TaskID: 1_000_001})), ErrStale)
	stored, err := f.Load(t.Context(), 1, "", Key{ID: "start"})
	require.NoError(t, err)
	require.Equal(t, engine.Running, stored.Reply.Status)
	_, err = f.Load(t.Context(), 1, "", Key{ID: "start", Fingerprint: "another body"})
	require.ErrorContains(t, err, "idempotency_key_reused")
	elsewhere, err := f.store.Tenant("other").Load(t.Context(), 1, "", Key{ID: "start"})
	require.NoError(t, err)
	require.Zero(t, elsewhere)
}

func TestAStepThatTheDatabaseRefusesLeavesNothing(t *testing.T) {
	f := newFixture(t)
	f.addRule()
	_, err := f.exec(t.Context(), "ALTER TABLE messages ADD CHECK (false)")
	require.NoError(t, err)
	refusal, refused := errors.AsType[*engine.Refusal](f.commit(f.step("start", engine.Command{Action: engine.Start, Title: new("Test")})))
	require.True(t, refused)
	require.Equal(t, "cannot_be_stored", refusal.Name)
	require.Equal(t, "0 0 0 0 0 0", f.counts())
	require.Empty(t, f.batches)
}

func TestAStepIsNeglectedUntilItIsAcknowledged(t *testing.T) {
	f := newFixture(t)
	f.start()
	neglected := func() []Suspect {
		found, err := f.Neglected(t.Context(), 0, 10)
		require.NoError(t, err)
		return found
	}
	f.Acknowledge(1, "an older head")
	f.store.writeAcknowledgements()
	require.Len(t, neglected(), 1)
	f.Acknowledge(1, neglected()[0].Head)
	f.Acknowledge(1, "an older head")
	require.Eventually(t, func() bool { return len(neglected()) == 0 }, time.Minute, 50*time.Millisecond)
}

func TestProcessesMigrateInTurn(t *testing.T) {
	t.Parallel()
	url, applied := pgtest.URL(t), make(chan int)
	for range 3 {
		db := open(t, url)
		go func() {
			count, err := db.Migrate(t.Context())
			if err != nil {
				t.Error(err)
			}
			applied <- min(count, 1)
		}()
	}
	require.Equal(t, 1, <-applied+<-applied+<-applied)
}

func TestEveryTableHasTheTenantInItsKey(t *testing.T) {
	f := newFixture(t)
	var lacking []string
	require.NoError(t, f.query(`
		SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'bun_%' AND tablename <> 'audit_keys' AND NOT EXISTS (
			SELECT FROM pg_constraint WHERE conrelid = tablename::text::regclass AND pg_get_constraintdef(oid) LIKE 'PRIMARY KEY (tenant%')`).Scan(t.Context(), &lacking))
	require.Empty(t, lacking)
}
