package store

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/audit"
)

// startMany commits the start of the instances 1 to count.
func (f *fixture) startMany(count int) {
	step := f.step("", engine.Command{Action: engine.Start, Title: new("Test")})
	directory := engine.Directory{}
	for id := 1; id <= count; {
		result := engine.Decide(step.Graph, &engine.State{InstanceID: int64(id)}, step.Command, step.Decision.Time, directory)
		for _, query := range result.Needs {
			directory[query], _ = f.Resolve(f.t.Context(), query)
		}
		if result.Needs == nil {
			step.Key.ID, step.Decision = fmt.Sprint("start", id), result.Decision
			require.NoError(f.t, f.commit(step))
			id++
		}
	}
}

func TestVerifyingReadsPastABatchAndIgnoresSummaries(t *testing.T) {
	f := newFixture(t)
	f.startMany(auditBatch + 1)
	_, err := f.WriteSummary(t.Context(), 1, "Submitted.")
	require.NoError(t, err)
	_, err = f.exec(t.Context(), "UPDATE records SET opinion = 'Other' WHERE instance_id > ?1", auditBatch-1)
	require.NoError(t, err)
	findings, err := f.store.VerifyAudit(t.Context(), audit.Verifier{Keys: f.store.AuditKeys()})
	require.NoError(t, err)
	require.Len(t, findings, 2)
	require.Equal(t, []int64{auditBatch, auditBatch + 1}, []int64{findings[0].InstanceID, findings[1].InstanceID})
}

func BenchmarkVerifyAudit(b *testing.B) {
	f := fixtureFor(b)
	f.startMany(2000)
	for b.Loop() {
		findings, err := f.store.VerifyAudit(b.Context(), audit.Verifier{Keys: f.store.AuditKeys()})
		require.NoError(b, err)
		require.Empty(b, findings)
	}
}
