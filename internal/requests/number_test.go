package requests_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/audit"
	"github.com/countersign/countersign/internal/fixture"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/requests"
)

func newNumbered(t *testing.T) *fixture.Fixture {
	f := fixture.New(t)
	_, err := flows.Create(t.Context(), f.Tenant, []byte(`{"flowCode": "n", "flowName": "N", "numberFormat": "N{0}",
		"nodes": [{"nodeId": -1, "nodeName": "A", "nodeType": 1, "approverId": "1"}]}`))
	require.NoError(t, err)
	f.Flow, err = flows.Startable(t.Context(), f.Caller, 0, "n")
	require.NoError(t, err)
	return f
}

func numberOf(f *fixture.Fixture) string {
	instance, err := requests.ReadAny(f.T.Context(), f.Tenant, 1)
	require.NoError(f.T, err)
	return instance.Number
}

func run(f *fixture.Fixture, sql string) {
	_, err := f.Exec(f.T.Context(), sql)
	require.NoError(f.T, err)
}

func TestAStartThatFailsAfterItsDrawGivesTheNumberBack(t *testing.T) {
	f := newNumbered(t)
	run(f, "ALTER TABLE messages ADD CONSTRAINT broken CHECK (false)")
	require.Error(t, f.Commit(f.Step("failing", engine.Command{Action: engine.Start, Title: new("Test")})))
	run(f, "ALTER TABLE messages DROP CONSTRAINT broken")
	f.Start()
	require.Equal(t, "N1", numberOf(f))

	run(f, "UPDATE instances SET number = 'N2'")
	findings, err := audit.VerifyAll(t.Context(), f.Store, audit.Verifier{Keys: f.Journal.Keys})
	require.NoError(t, err)
	require.Len(t, findings, 1)
	require.Contains(t, findings[0].Message, "number disagrees")
}

func TestACounterPassesOverALongRunOfAnotherFormatsNumbers(t *testing.T) {
	f := newNumbered(t)
	run(f, `
		INSERT INTO instances (tenant, instance_id, number, title, status, current_node_ids, held, state, head,
			acknowledged, create_time, update_time, end_time, form_revision, step_count, revision_id, business_key,
			apply_user_id, apply_user, apply_nick_name, depth, flow_id, flow_code, flow_name, form_type)
		SELECT ?0, 100 + n, 'N' || n, '', 1, '{}', false, '{}', '', true, now(), now(), now(), 1, 1, 1, '',
			1, '', '', 0, 1, 'f', 'F', 'designer'
		FROM generate_series(1, 2500) n`)
	f.Start()
	require.Equal(t, "N2501", numberOf(f))
}
