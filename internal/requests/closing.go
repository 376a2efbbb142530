package requests

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
)

// Closing is the record of what decided a task, or made it needless.
type Closing struct {
	RecordID         int64               `json:"recordId"`
	Action           engine.RecordAction `json:"action" doc:"The record's action."`
	NodeName         string              `json:"nodeName"`
	OperatorNickName string              `json:"operatorNickName"`
	IsTimeout        bool                `json:"isTimeout"`
	Reason           engine.Reason       `json:"reason,omitempty" enum:"repeat,away,disabled"`
}

// closedWithout is SQL for the tasks "t" that the user ?1 held, and that closed without their decision. A task that
// was skipped as it was made, as a copy is, never asked them. Participants have the index to find them by.
const closedWithout = `
	t.instance_id IN (SELECT instance_id FROM participants WHERE tenant = ?0 AND user_id = ?1)
	AND ?1 IN (t.assignee_id, t.delegate_id) AND t.handler_id IS DISTINCT FROM ?1
	AND (t.status ` + db.DoneTask + ` OR t.handle_time > t.create_time)`

// ClosedWithout lists the caller's tasks, own or delegated, that someone else or the product decided, or that were
// no longer needed.
func ClosedWithout(ctx context.Context, c *auth.Caller, filter Filter, paging db.Paging) (db.Page[ListedTask], error) {
	query := WithInstance(c.Tenant, (*ListedTask)(nil)).Where(closedWithout, c.Code, c.ID)
	page, err := pageOf[ListedTask](ctx, c, query, filter, paging, byClosing)
	if err != nil || len(page.Result) == 0 {
		return page, err
	}
	ids := make([]int64, len(page.Result))
	for i, task := range page.Result {
		ids[i] = task.TaskID
	}
	var records []Record
	err = c.From(&records).ExcludeColumn("changes").Where(`(r.instance_id, r.create_time) IN (
		SELECT instance_id, handle_time FROM tasks WHERE tenant = ? AND task_id = ANY (?))`, c.Code, db.Array(ids)).
		Order("record_id").Scan(ctx)
	if err != nil {
		return page, fmt.Errorf("read what closed the tasks: %w", err)
	}
	steps := stepsOf(records)
	for i := range page.Result {
		task := &page.Result[i].Task
		task.show(c.ID)
		task.ClosedBy = steps.closing(task)
	}
	return page, nil
}

// moment names a step by its time, which it gives to its records and to the tasks that it closes.
type moment struct{ instanceID, microsecond int64 }

func momentOf(instanceID int64, at time.Time) moment { return moment{instanceID, at.UnixMicro()} }

// stepRecords holds the records of each step, oldest first.
type stepRecords map[moment][]*Record

func stepsOf(records []Record) stepRecords {
	steps := stepRecords{}
	for i, record := range records {
		if at := momentOf(record.InstanceID, record.CreateTime); !record.IsSystem {
			steps[at] = append(steps[at], &records[i])
		}
	}
	return steps
}

// closing finds the task's own vote, or else the action of the step that closed it. It is nil for a task that is
// open, or that never asked anyone.
func (s stepRecords) closing(task *Task) *Closing {
	if task.HandleTime == nil || (task.Status == engine.Skipped && task.HandleTime.Equal(task.CreateTime)) {
		return nil
	}
	records := s[momentOf(task.InstanceID, *task.HandleTime)]
	if len(records) == 0 {
		return nil
	}
	isOwn := func(r *Record) bool { return r.TaskID != nil && *r.TaskID == task.TaskID }
	record := records[max(0, slices.IndexFunc(records, isOwn))]
	return &Closing{
		RecordID: record.RecordID, Action: record.Action, NodeName: record.NodeName,
		OperatorNickName: record.OperatorNickName, IsTimeout: record.IsTimeout, Reason: record.Reason,
	}
}
