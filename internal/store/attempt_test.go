package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
)

// addRule makes a start call a webhook and then send a message.
func (f *fixture) addRule() {
	_, err := f.CreateRule(f.t.Context(), Rule{DefinitionID: f.flow.FlowID, Name: "Rule", Trigger: "created", Actions: []Action{
		{Type: ActionWebhook, URL: "https://erp.example.com"}, {Type: ActionMessage, Title: "Next"},
	}})
	require.NoError(f.t, err)
}

// begin asks for the webhook's next attempt.
func (f *fixture) begin() *Attempt {
	attempt, _, err := f.BeginAttempt(f.t.Context(), f.batches[0].ID, f.batches[0].Lanes[0][0])
	require.NoError(f.t, err)
	return attempt
}

func withChain(t *testing.T) *fixture {
	f := newFixture(t)
	f.addRule()
	f.start()
	return f
}

func TestRetriesDoubleUpToFifteenMinutesAndQueueOneSuccessor(t *testing.T) {
	f := withChain(t)
	var waits []time.Duration
	for attempt := f.begin(); attempt != nil; attempt = f.begin() {
		again, err := f.FinishAttempt(t.Context(), *attempt, Outcome{Fault: &definitions.Text{EN: "failed"}}, 3*time.Minute)
		require.NoError(t, err)
		if !again.IsZero() {
			waits = append(waits, time.Until(again).Round(time.Minute)/time.Minute)
		}
		require.Nil(t, f.begin(), "it is not due")
		_, err = f.exec(t.Context(), "UPDATE workflow_jobs SET next_retry_at = NULL")
		require.NoError(t, err)
	}
	require.Equal(t, []time.Duration{3, 6, 12, 15}, waits)
	require.Len(t, f.batches, 2)
}

func TestACrashBeforeSendingIsRepeatedAndOneAfterItIsUncertain(t *testing.T) {
	f := withChain(t)
	lost, second := f.begin(), f.begin()
	require.Equal(t, 2, second.Attempts)
	require.ErrorIs(t, f.NoteSending(t.Context(), lost), ErrSuperseded, "a worker that was only slow may not send")
	require.Len(t, f.batches, 1)

	require.NoError(t, f.NoteSending(t.Context(), second))
	require.Nil(t, f.begin())
	job, err := f.Job(t.Context(), second.ID, "")
	require.NoError(t, err)
	require.Equal(t, []any{JobDead, true}, []any{job.Status, job.Uncertain})
	require.Len(t, f.batches, 2, "the successor is queued all the same")
}

func TestASuccessIsNeverAttemptedAgain(t *testing.T) {
	f := withChain(t)
	attempt, outcome := f.begin(), Outcome{Effect: "delivered", Messages: Message{Kind: "automation"}.To(1)}
	_, err := f.FinishAttempt(t.Context(), *attempt, outcome, time.Second)
	require.NoError(t, err)
	before := f.counts()
	_, err = f.FinishAttempt(t.Context(), *attempt, outcome, time.Second)
	require.ErrorIs(t, err, ErrSuperseded)
	require.Nil(t, f.begin())
	require.Equal(t, before, f.counts())
	unfinished, err := f.Unfinished(t.Context(), "", 10)
	require.NoError(t, err)
	require.Equal(t, f.batches[1:], unfinished, "the sweep would start the successor if its launch were lost")
}

func TestOurOwnFaultsUseUpNoAttempts(t *testing.T) {
	f := withChain(t)
	// Each begin cuts off the attempt before it, as a crash does.
	for range 6 {
		require.NotNil(t, f.begin())
	}
	_, err := f.FinishAttempt(t.Context(), *f.begin(), Outcome{Fault: &definitions.Text{EN: "outage"}, Internal: true}, 0)
	require.NoError(t, err)
	answered := 0
	for attempt := f.begin(); attempt != nil; attempt = f.begin() {
		answered++
		_, err := f.FinishAttempt(t.Context(), *attempt, Outcome{Fault: &definitions.Text{EN: "HTTP 500"}}, 0)
		require.NoError(t, err)
	}
	require.Equal(t, 5, answered)
}

func TestAJobThatAlwaysCrashesItsWorkerEnds(t *testing.T) {
	f := withChain(t)
	attempts := 0
	for ; attempts < 100 && f.begin() != nil; attempts++ {
	}
	require.Equal(t, 20, attempts)
}
