package engine

import (
	"slices"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

const urgeInterval = 24 * time.Hour

// NextUrge is when a request that was urged at this time can be urged again.
func NextUrge(urgedAt time.Time) time.Time { return urgedAt.Add(urgeInterval) }

// AlreadyStarted names the refusal of a start under the id of another request.
const AlreadyStarted = "already_started"

// Permit says whether this person may take this action now, whatever else the command holds. It
// serves both Decide and a reader's buttons.
func Permit(graph *definitions.Graph, state *State, command Command, now time.Time) *Refusal {
	rule, _ := ruleOf(command.Action)
	switch started := state.Round > 0; {
	case command.Action == Start && started:
		return fault.Conflict.New(AlreadyStarted)
	case command.Action != Start && !started:
		return UnknownInstance()
	case state.Erased:
		return RequestErased()
	}
	var operator int64
	if command.Operator != nil {
		operator = command.Operator.ID
	}
	if rule.actor == applicant && operator != state.Applicant.ID {
		return fault.Forbidden.New("not_applicant")
	}
	if parent := state.Parent.InstanceID; parent != 0 && (command.Action == Withdraw || command.Action == Resubmit) {
		return fault.Conflict.New("is_subflow", parent)
	}
	if rule.actor == outsider && slices.Contains(state.submitters(), operator) {
		return fault.Forbidden.New("own_request")
	}
	// An action on a task concerns its visit, and any other action concerns all.
	visits := state.liveVisits()
	if rule.onTask {
		visit, refusal := permitTask(graph, state, rule, command.TaskID, operator)
		if refusal != nil {
			return refusal
		}
		visits = []*Visit{visit}
	}
	if !slices.Contains(rule.from, state.Status) {
		return fault.Conflict.New("wrong_status", state.Status.Text())
	}
	// The nodes are still those of the version before.
	if command.Action == Migrate {
		return nil
	}
	for _, visit := range visits {
		if node := graph.Vertex(visit.NodeID); slices.Contains(node.DisabledActions, string(command.Action)) {
			return actionDisabled(command.Action, node)
		}
	}
	switch {
	case command.Action == Withdraw && slices.ContainsFunc(visits, (*Visit).hasApproval):
		return fault.Conflict.New("already_approved")
	case command.Action == Urge && !state.UrgedAt.IsZero() && now.Before(NextUrge(state.UrgedAt)):
		return fault.Conflict.New("urged_recently", NextUrge(state.UrgedAt).Format(time.RFC3339))
	}
	return nil
}

func actionDisabled(action Action, node *definitions.Vertex) *Refusal {
	return fault.Forbidden.New("action_disabled", text.Named("action", string(action)), node.NodeName)
}

func permitTask(graph *definitions.Graph, state *State, rule rule, taskID, operator int64) (*Visit, *Refusal) {
	visit, task := state.findTask(taskID)
	if task == nil && rule.action == TakeBack {
		visit, task = state.findUndo(taskID)
	}
	switch {
	case !state.HasIssued(taskID):
		return nil, UnknownTask()
	case task != nil && rule.actor != product && !task.isFor(operator):
		return nil, fault.Forbidden.New("not_your_task.action")
	case task != nil && rule.actor == assignee && task.Assignee.ID != operator:
		return nil, fault.Forbidden.New("delegate_only_decides")
	case rule.action == TakeBack && (task == nil || visit.Undo == nil || visit.Undo.TaskID != taskID):
		return nil, cannotTakeBack()
	case task == nil:
	// Not even by removing its holder can someone take work that is being done.
	case rule.action != TakeBack && visit.isClaimedFrom(task):
		return nil, fault.Conflict.New("task_not_pending.claimed", visit.claimed().Assignee.NickName)
	case task.Status == Pending && rule.fits != nil:
		return visit, rule.fits(graph.Vertex(visit.NodeID), task)
	case task.Status == Pending || rule.action == RemoveSign || rule.action == TakeBack:
		return visit, nil
	case task.Status == Waiting:
		return nil, fault.Conflict.New("task_not_pending.waiting")
	}
	return nil, fault.Conflict.New("task_not_pending.closed")
}

// UnknownInstance is the answer for an instance that does not exist or that the caller may not see.
func UnknownInstance() *Refusal {
	return fault.NotFound.New("instance_not_found")
}

// UnknownTask is the same for a task.
func UnknownTask() *Refusal {
	return fault.NotFound.New("task_not_found")
}
