package requests_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/fixture"
	"github.com/countersign/countersign/internal/idempotency"
	"github.com/countersign/countersign/internal/requests"
)

func TestOfStepsOnOneHeadOnlyOneCommits(t *testing.T) {
	f := fixture.New(t)
	f.Start()
	steps, results := make([]requests.Step, 8), make([]error, 8)
	for i := range steps {
		steps[i] = f.Step(fmt.Sprint("key", i), engine.Command{Action: engine.Approve, TaskID: 1_000_001})
	}
	var committing sync.WaitGroup
	for i := range steps {
		committing.Go(func() { results[i] = f.Commit(steps[i]) })
	}
	committing.Wait()
	want := []error{
		nil, requests.ErrStale, requests.ErrStale, requests.ErrStale,
		requests.ErrStale, requests.ErrStale, requests.ErrStale, requests.ErrStale,
	}
	require.ElementsMatch(t, want, results)
	require.Equal(t, "2 2 2 2 2 0", f.Counts())
}

func TestAKeyThatHasCountedCommitsNothingAndKeepsItsReply(t *testing.T) {
	f := fixture.New(t)
	f.Start()
	reject := engine.Command{Action: engine.Reject, TaskID: 1_000_001}
	require.ErrorIs(t, f.Commit(f.Step("start", reject)), requests.ErrStale)
	stored, err := requests.Load(t.Context(), f.Tenant, 1, "", idempotency.Key{ID: "start"})
	require.NoError(t, err)
	require.Equal(t, engine.Running, stored.Reply.Status)
	_, err = requests.Load(t.Context(), f.Tenant, 1, "", idempotency.Key{ID: "start", Fingerprint: "another body"})
	require.ErrorContains(t, err, "idempotency_key_reused")
	elsewhere, err := requests.Load(t.Context(), f.Store.Tenant("other"), 1, "", idempotency.Key{ID: "start"})
	require.NoError(t, err)
	require.Zero(t, elsewhere)
}

func TestAStepThatTheDatabaseRefusesLeavesNothing(t *testing.T) {
	f := fixture.New(t)
	f.AddRule()
	_, err := f.Exec(t.Context(), "ALTER TABLE messages ADD CHECK (false)")
	require.NoError(t, err)
	start := engine.Command{Action: engine.Start, Title: new("Test")}
	refusal, refused := errors.AsType[*engine.Refusal](f.Commit(f.Step("start", start)))
	require.True(t, refused)
	require.Equal(t, "cannot_be_stored", refusal.Name)
	require.Equal(t, "0 0 0 0 0 0", f.Counts())
	require.Empty(t, f.Batches)
}

func TestAStepIsNeglectedUntilItIsAcknowledged(t *testing.T) {
	f := fixture.New(t)
	f.Start()
	neglected := func() []requests.Suspect {
		found, err := requests.Neglected(t.Context(), f.Tenant, 0, 10)
		require.NoError(t, err)
		return found
	}
	heard := &requests.Acknowledgements{Database: f.Store}
	heard.Add(f.Code, 1, "an older head")
	heard.Flush()
	require.Len(t, neglected(), 1)
	heard.Add(f.Code, 1, neglected()[0].Head)
	heard.Add(f.Code, 1, "an older head")
	require.Eventually(t, func() bool { return len(neglected()) == 0 }, time.Minute, 50*time.Millisecond)
}

// A deadline can be found due in the task of an Update, and Temporal can lose that task with both steps.
func TestATimersStepIsNeglectedIfTheStepBeforeItWas(t *testing.T) {
	for acknowledged, want := range map[bool]int{true: 0, false: 1} {
		t.Run(fmt.Sprint("acknowledged ", acknowledged), func(t *testing.T) {
			f := fixture.New(t)
			f.Start()
			step := f.Step("due", engine.Command{Action: engine.Reject, TaskID: 1_000_001})
			step.Via = requests.ViaTimer
			if acknowledged {
				heard := &requests.Acknowledgements{Database: f.Store}
				heard.Add(f.Code, 1, step.Head)
				heard.Flush()
			}
			require.NoError(t, f.Commit(step))
			neglected, err := requests.Neglected(t.Context(), f.Tenant, 0, 10)
			require.NoError(t, err)
			require.Len(t, neglected, want)
		})
	}
}
