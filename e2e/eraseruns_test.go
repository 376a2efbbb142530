package e2e

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	temporal "go.temporal.io/sdk/client"

	"github.com/countersign/countersign/internal/erasure"
)

// idleRun is in a queue that no worker polls.
func idleRun(t *testing.T, c temporal.Client) *common.WorkflowExecution {
	options := temporal.StartWorkflowOptions{ID: "idle/" + rand.Text(), TaskQueue: "idle"}
	run, err := c.ExecuteWorkflow(t.Context(), options, "Idle")
	require.NoError(t, err)
	return &common.WorkflowExecution{WorkflowId: run.GetID(), RunId: run.GetRunID()}
}

// statusOfRun is unspecified if there is no such run.
func statusOfRun(t *testing.T, c temporal.Client, run *common.WorkflowExecution) enums.WorkflowExecutionStatus {
	described, err := c.DescribeWorkflowExecution(t.Context(), run.GetWorkflowId(), run.GetRunId())
	if _, gone := errors.AsType[*serviceerror.NotFound](err); !gone {
		require.NoError(t, err)
	}
	return described.GetWorkflowExecutionInfo().GetStatus()
}

const (
	noRun         = enums.WORKFLOW_EXECUTION_STATUS_UNSPECIFIED
	openRun       = enums.WORKFLOW_EXECUTION_STATUS_RUNNING
	terminatedRun = enums.WORKFLOW_EXECUTION_STATUS_TERMINATED
)

// With Temporal's defaults each of these deletions waits for the one before it, and the last for minutes.
func TestRunsThatAreDeletedAsTheyEndDoNotHoldEachOtherUp(t *testing.T) {
	t.Parallel()
	c := shared.temporal(t)
	var runs []*common.WorkflowExecution
	for range 80 {
		run := idleRun(t, c)
		require.NoError(t, c.TerminateWorkflow(t.Context(), run.GetWorkflowId(), "", "test"))
		_, err := c.WorkflowService().DeleteWorkflowExecution(t.Context(),
			&workflowservice.DeleteWorkflowExecutionRequest{Namespace: "default", WorkflowExecution: run})
		require.NoError(t, err)
		runs = append(runs, run)
	}
	eventually(t, 0, func() int {
		runs = slices.DeleteFunc(runs, func(run *common.WorkflowExecution) bool { return statusOfRun(t, c, run) == noRun })
		return len(runs)
	})
}

// staleList is a Temporal whose list has stopped following its runs.
type staleList struct {
	temporal.Client
	shown []*workflow.WorkflowExecutionInfo
}

func (s staleList) ListWorkflow(
	context.Context, *workflowservice.ListWorkflowExecutionsRequest,
) (*workflowservice.ListWorkflowExecutionsResponse, error) {
	return &workflowservice.ListWorkflowExecutionsResponse{Executions: s.shown}, nil
}

func TestAnErasureWaitsForTemporalsListButNotForGood(t *testing.T) {
	t.Parallel()
	c := shared.temporal(t)
	for name, listed := range map[string]bool{"listed as open": true, "not listed": false} {
		t.Run(name, func(t *testing.T) {
			run, stale := idleRun(t, c), staleList{Client: c}
			if listed {
				stale.shown = []*workflow.WorkflowExecutionInfo{{Execution: run, Status: openRun}}
			}
			remove := erasure.NewFinisher(nil, stale, "default", nil).Removers[erasure.Runs]
			isGoneAt := func(age time.Duration) bool {
				gone, err := remove(t.Context(), []erasure.Remain{
					{Place: erasure.Runs, Name: run.GetWorkflowId(), Fresh: true, CreateTime: time.Now().Add(-age)},
				})
				require.NoError(t, err)
				return len(gone) == 1
			}
			for range 20 {
				require.False(t, isGoneAt(5*time.Second))
				require.Equal(t, terminatedRun, statusOfRun(t, c, run))
				time.Sleep(20 * time.Millisecond)
			}
			eventually(t, true, func() bool { return isGoneAt(time.Hour) })
			require.Equal(t, noRun, statusOfRun(t, c, run))
		})
	}
}
