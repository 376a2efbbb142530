package requests

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
)

// Task is a task as people read it.
type Task struct {
	bun.BaseModel `bun:"tasks,alias:t" json:"-"`

	Tenant           string            `json:"-"`
	TaskID           int64             `json:"taskId"`
	InstanceID       int64             `json:"instanceId"`
	Round            int               `json:"round"`
	VisitID          int               `json:"visitId"`
	NodeID           int64             `json:"nodeId"`
	NodeName         string            `json:"nodeName"`
	TaskType         int               `json:"taskType" doc:"0 to be acted on, 1 CC."`
	IsWork           bool              `json:"isWork" doc:"It is finished with task/complete, and is no approval."`
	Status           engine.TaskStatus `json:"status" doc:"0 pending, 1 done, 2 skipped, 3 waiting for its turn, or while another has the claim."`
	AssigneeID       int64             `json:"assigneeId"`
	Assignee         string            `json:"assignee"`
	AssigneeNickName string            `json:"assigneeNickName"`
	DelegateID       *int64            `json:"delegateId"`
	DelegateName     string            `json:"delegateName"`
	HandlerID        *int64            `json:"handlerId" doc:"Who decided the task; null for a timeout or a repeated approval."`
	Action           *int              `json:"action" doc:"1 approved, 2 rejected, 19 work done."`
	Opinion          string            `json:"opinion"`
	IsRead           bool              `json:"isRead" doc:"The assignee and the delegate each have a mark of their own."`
	DelegateRead     bool              `json:"-"`
	DeadlineTime     *time.Time        `json:"deadlineTime"`
	HandleTime       *time.Time        `json:"handleTime"`
	CreateTime       time.Time         `json:"createTime"`
	Claimed          bool              `json:"claimed,omitempty" bun:"-" doc:"The task holds the claim of its visit. It is only in the request itself."`
	ClosedBy         *Closing          `json:"closedBy,omitempty" bun:"-" doc:"What closed the task. It is in the request itself and in task/closed."`
}

// copyTask is the TaskType of a CC.
const copyTask = 1

// show gives a task its reader's own mark. To others it is read once either of its people has read it.
func (t *Task) show(readerID int64) {
	switch {
	case t.DelegateID != nil && *t.DelegateID == readerID:
		t.IsRead = t.DelegateRead
	case t.AssigneeID != readerID:
		t.IsRead = t.IsRead || t.DelegateRead
	}
}

// ListedTask is a task in a list that spans instances.
type ListedTask struct {
	Task `bun:",extend"`
	About
	FormRevision int `json:"formRevision,omitempty" bun:",scanonly" doc:"In the to-do list: what to send back when approving."`
}

// These are SQL for the tasks "t" of the user ?0.
const (
	isTodo = "t.status " + db.PendingTask + " AND i.status " + db.RunningRequest +
		" AND (t.assignee_id = ?0 OR t.delegate_id = ?0)"
	// IsDecided leaves out a timeout and a repeated approval, which have no handler.
	IsDecided = "t.status " + db.DoneTask + " AND t.handler_id = ?0"
	isUnread  = "CASE t.assignee_id WHEN ?0 THEN NOT t.is_read ELSE NOT t.delegate_read END"
)

var (
	byArrival = sorting{"t.create_time", "t.create_time DESC, t.task_id DESC"}
	byClosing = sorting{"t.handle_time", "t.handle_time DESC, t.task_id DESC"}
)

// SelectTodo selects the caller's to-do list as ListedTask rows.
func SelectTodo(c *auth.Caller) *bun.SelectQuery {
	return WithInstance(c.Tenant, (*ListedTask)(nil)).ColumnExpr("i.form_revision").Where(isTodo, c.ID)
}

// selectWholeTodo is SelectTodo as a prepared query, which can get no further arguments.
func selectWholeTodo(c *auth.Caller) *bun.SelectQuery {
	return c.PreparedFrom((*ListedTask)(nil), c.ID).Apply(joinAbout).
		ColumnExpr("i.form_revision").Where(isTodo, bun.Safe("$2"))
}

// Todo lists the caller's Pending tasks, own or delegated, of running instances.
func Todo(ctx context.Context, c *auth.Caller, filter Filter, paging db.Paging) (db.Page[ListedTask], error) {
	query := selectWholeTodo(c)
	if filter != (Filter{}) {
		query = SelectTodo(c)
	}
	page, err := pageOf[ListedTask](ctx, c, query, filter, paging, byArrival)
	for i := range page.Result {
		page.Result[i].show(c.ID)
	}
	return page, err
}

// Decided lists the tasks that the caller decided in person, as assignee or as delegate.
func Decided(ctx context.Context, c *auth.Caller, filter Filter, paging db.Paging) (db.Page[ListedTask], error) {
	query := WithInstance(c.Tenant, (*ListedTask)(nil)).Where(IsDecided, c.ID)
	return pageOf[ListedTask](ctx, c, query, filter, paging, byClosing)
}

// UnreadTasks counts the unread tasks of Todo.
func UnreadTasks(ctx context.Context, c *auth.Caller) (int64, error) {
	return selectWholeTodo(c).Where(isUnread, bun.Safe("$2")).Count(ctx)
}

// ReadTasks marks those of the tasks that are the caller's as read, and returns how many were unread.
func ReadTasks(ctx context.Context, c *auth.Caller, ids []int64) (int64, error) {
	// A task that a commit has locked is changing anyway, and waiting for it could deadlock.
	return c.Exec(ctx, `
		UPDATE tasks SET is_read = is_read OR assignee_id = ?2, delegate_read = delegate_read OR assignee_id <> ?2
		WHERE tenant = ?0 AND task_id IN (
			SELECT task_id FROM tasks t
			WHERE tenant = ?0 AND task_id = ANY (?1) AND ?2 IN (assignee_id, delegate_id) AND ?3
			FOR UPDATE SKIP LOCKED)`, db.Array(ids), c.ID, bun.SafeQuery(isUnread, c.ID))
}

// TodoFlows lists the versions that the caller's to-do list has tasks of.
func TodoFlows(ctx context.Context, c *auth.Caller) ([]flows.FlowOption, error) {
	return flows.Options(ctx, c.Tenant, func(q *bun.SelectQuery) *bun.SelectQuery {
		return q.Where("d.flow_id IN (SELECT flow_id FROM (?) todo)", SelectTodo(c))
	})
}
