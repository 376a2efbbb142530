package engine

import (
	"slices"
	"time"

	"github.com/countersign/countersign/definitions"
)

// actor says who may take an action.
type actor int

const (
	anyone actor = iota
	applicant
	assignee
	assigneeOrDelegate
	anyAdmin
	product
)

// rule says when an action is legal and what it does.
type rule struct {
	action     Action
	permission string
	actor      actor
	onTask     bool
	from       []Status
	apply      func(*step)
}

var (
	whileRunning = []Status{Running}
	whileLive    = []Status{Running, Suspended}

	rules = []rule{
		{Start, "workflow:instance:start", anyone, false, whileRunning, (*step).start},
		{Approve, "workflow:task:approve", assigneeOrDelegate, true, whileRunning, (*step).approve},
		{Reject, "workflow:task:reject", assigneeOrDelegate, true, whileRunning, (*step).reject},
		{Transfer, "workflow:task:transfer", assignee, true, whileRunning, (*step).transfer},
		{Delegate, "workflow:task:delegate", assignee, true, whileRunning, (*step).delegate},
		{AddSign, "workflow:task:addsign", assignee, true, whileRunning, (*step).addSign},
		{RemoveSign, "workflow:task:removesign", assignee, true, whileRunning, (*step).removeSign},
		{TakeBack, "workflow:task:takeback", assignee, true, whileRunning, (*step).takeBack},
		{Withdraw, "workflow:instance:withdraw", applicant, false, whileRunning, (*step).withdraw},
		{Resubmit, "workflow:instance:start", applicant, false, []Status{Rejected, Withdrawn}, (*step).resubmit},
		{Urge, "workflow:task:urge", applicant, false, whileRunning, (*step).urge},
		{Suspend, "workflow:instance:suspend", anyAdmin, false, whileRunning, (*step).suspend},
		{Resume, "workflow:instance:resume", anyAdmin, false, []Status{Suspended}, (*step).resume},
		{Terminate, "workflow:instance:terminate", anyAdmin, false, []Status{Running, Suspended, Rejected, Withdrawn}, (*step).terminate},
		{Reassign, "workflow:instance:reassign", anyAdmin, false, whileLive, (*step).reassign},
		{Jump, "workflow:instance:jump", anyAdmin, false, whileLive, (*step).jump},
		{Timeout, "", product, true, whileRunning, (*step).timeout},
		{DropDeadline, "", product, true, whileRunning, (*step).dropDeadline},
		{Remind, "", product, true, whileRunning, (*step).remind},
		{WriteBack, "", product, false, []Status{Running, Approved, Rejected, Withdrawn, Suspended, Terminated}, (*step).writeBack},
	}
)

func ruleOf(action Action) (rule, bool) {
	if i := slices.IndexFunc(rules, func(r rule) bool { return r.action == action }); i >= 0 {
		return rules[i], true
	}
	return rule{}, false
}

// Permission is the key that a person needs for the action. The engine does not know who holds it.
func (a Action) Permission() string {
	rule, _ := ruleOf(a)
	return rule.permission
}

const urgeInterval = 24 * time.Hour

// Permit says whether this person may take this action now, whatever else the command holds. It
// serves both Decide and a reader's buttons.
func Permit(graph *definitions.Graph, state *State, command Command, now time.Time) *Refusal {
	rule, _ := ruleOf(command.Action)
	switch started := state.Round > 0; {
	case command.Action == Start && started:
		return Refuse(Conflict, "already_started", "This request has been started already.", "该申请已经发起。")
	case command.Action != Start && !started:
		return UnknownInstance()
	}
	var operator int64
	if command.Operator != nil {
		operator = command.Operator.ID
	}
	if rule.actor == applicant && operator != state.Applicant.ID {
		return Refuse(Forbidden, "not_applicant", "Only the applicant can do this.", "只有申请人可以执行此操作。")
	}
	// An action on a task concerns its visit, and any other action concerns all.
	visits := state.liveVisits()
	if rule.onTask {
		visit, refusal := permitTask(state, rule, command.TaskID, operator)
		if refusal != nil {
			return refusal
		}
		visits = []*Visit{visit}
	}
	if !slices.Contains(rule.from, state.Status) {
		return Refuse(Conflict, "wrong_status", "The request is %s, so this cannot be done.", "申请%s，无法执行此操作。", state.Status.Text())
	}
	for _, visit := range visits {
		if node := graph.Vertex(visit.NodeID); slices.Contains(node.DisabledActions, string(command.Action)) {
			return Refuse(Forbidden, "action_disabled", "The flow does not allow %s at %q.", "流程不允许执行 %s（节点 %q）。", command.Action, node.NodeName)
		}
	}
	switch {
	case command.Action == Withdraw && slices.ContainsFunc(visits, (*Visit).hasApproval):
		return Refuse(Conflict, "already_approved", "Someone has approved the current step already. Ask an approver to reject the request.", "当前节点已有人通过，无法撤回。可请审批人驳回。")
	case command.Action == Urge && !state.UrgedAt.IsZero() && now.Sub(state.UrgedAt) < urgeInterval:
		return Refuse(Conflict, "urged_recently", "A request can be urged once in 24 hours. Try again after %s.", "24 小时内只能催办一次，请在 %s 之后再试。", state.UrgedAt.Add(urgeInterval).Format(time.RFC3339))
	}
	return nil
}

func permitTask(state *State, rule rule, taskID, operator int64) (*Visit, *Refusal) {
	visit, task := state.findTask(taskID)
	if task == nil && rule.action == TakeBack {
		visit, task = state.findUndo(taskID)
	}
	switch {
	case !state.hasIssued(taskID):
		return nil, UnknownTask()
	case task != nil && rule.actor != product && !task.isFor(operator):
		return nil, Refuse(Forbidden, "not_your_task", "This task belongs to someone else.", "这不是你的任务。")
	case task != nil && rule.actor == assignee && task.Assignee.ID != operator:
		return nil, Refuse(Forbidden, "delegate_only_decides", "A delegate can only approve or reject.", "代审人只能通过或驳回。")
	case rule.action == TakeBack && (task == nil || visit.Undo == nil || visit.Undo.TaskID != taskID):
		return nil, cannotTakeBack()
	case task == nil:
	case task.Status == Pending || rule.action == RemoveSign || rule.action == TakeBack:
		return visit, nil
	case task.Status == Waiting:
		return nil, Refuse(Conflict, "task_not_pending", "It is not this task's turn yet.", "还未轮到该任务审批。")
	}
	return nil, Refuse(Conflict, "task_not_pending", "This task has been handled or is no longer needed. Reload the request.", "该任务已处理或已失效，请刷新。")
}

// UnknownInstance is the answer for an instance that does not exist or that the caller may not see.
func UnknownInstance() *Refusal {
	return Refuse(NotFound, "instance_not_found", "There is no such request, or you may not see it.", "申请不存在或无权查看。")
}

// UnknownTask is the same for a task.
func UnknownTask() *Refusal {
	return Refuse(NotFound, "task_not_found", "There is no such task, or you may not see it.", "任务不存在或无权查看。")
}
