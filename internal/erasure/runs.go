package erasure

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
)

const (
	// listLag is how long a fresh workflow is watched at least, so that Temporal's list has caught up with it.
	listLag = 2 * time.Second
	// listPatience is how long the list is believed against the runs themselves.
	listPatience = 30 * time.Second
	// clockSkew is allowed between the database and Temporal.
	clockSkew = 2 * time.Second
)

// runRemover deletes workflows' runs, with their histories. Temporal does that later, so a run is gone only when
// a further look does not find it.
type runRemover struct {
	temporal  client.Client
	namespace string
}

func (r runRemover) remove(ctx context.Context, remains []Remain) (gone []Remain, failure error) {
	listed, err := r.list(ctx, remains)
	if err != nil {
		return nil, fmt.Errorf("list the runs: %w", err)
	}
	for _, remain := range remains {
		found, err := r.deleteRuns(ctx, remain, listed[remain.Name])
		if err != nil {
			failure = fmt.Errorf("delete the runs of %s: %w", remain.Name, err)
		} else if !found && (!remain.Fresh || time.Since(remain.CreateTime) > listLag) {
			gone = append(gone, remain)
		}
	}
	return gone, failure
}

// list finds the runs of these workflows, by workflow id.
func (r runRemover) list(ctx context.Context, remains []Remain) (map[string][]*workflow.WorkflowExecutionInfo, error) {
	ids := make([]string, len(remains))
	for i, remain := range remains {
		ids[i] = remain.Name
	}
	// These ids are made of tenant codes, numbers and base32, so they need no escaping.
	request := &workflowservice.ListWorkflowExecutionsRequest{
		Namespace: r.namespace, Query: "WorkflowId IN ('" + strings.Join(ids, "','") + "')",
	}
	runs := map[string][]*workflow.WorkflowExecutionInfo{}
	for {
		page, err := r.temporal.ListWorkflow(ctx, request)
		for _, run := range page.GetExecutions() {
			id := run.GetExecution().GetWorkflowId()
			runs[id] = append(runs[id], run)
		}
		if request.NextPageToken = page.GetNextPageToken(); err != nil || len(request.NextPageToken) == 0 {
			return runs, err
		}
	}
}

func (r runRemover) deleteRuns(
	ctx context.Context, remain Remain, runs []*workflow.WorkflowExecutionInfo,
) (found bool, err error) {
	isListed, isPatient := len(runs) > 0, time.Since(remain.CreateTime) < listPatience
	// The latest run can be asked for without the list.
	if remain.Fresh && !isListed {
		latest, err := r.temporal.DescribeWorkflowExecution(ctx, remain.Name, "")
		if err == nil {
			runs = append(runs, latest.GetWorkflowExecutionInfo())
		} else if !isNotFound(err) {
			return false, err
		}
	}
	for _, run := range runs {
		if remain.Place == EarlierRuns && run.GetStartTime().AsTime().After(remain.CreateTime.Add(clockSkew)) {
			continue
		}
		// A run that is deleted while its end is being listed can stay in the list for good.
		remove := r.deleteRun
		if isPatient && (!isListed || run.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING) {
			remove = r.endRun
		}
		err := remove(ctx, run.GetExecution())
		if err != nil && !isNotFound(err) {
			return true, err
		}
		found = found || err == nil || isPatient
	}
	return found, nil
}

func (r runRemover) endRun(ctx context.Context, run *common.WorkflowExecution) error {
	return r.temporal.TerminateWorkflow(ctx, run.GetWorkflowId(), run.GetRunId(), "Its history is being erased")
}

func (r runRemover) deleteRun(ctx context.Context, run *common.WorkflowExecution) error {
	request := &workflowservice.DeleteWorkflowExecutionRequest{Namespace: r.namespace, WorkflowExecution: run}
	_, err := r.temporal.WorkflowService().DeleteWorkflowExecution(ctx, request)
	return err
}

func isNotFound(err error) bool {
	_, missing := errors.AsType[*serviceerror.NotFound](err)
	return missing
}
