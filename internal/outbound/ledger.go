package outbound

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/jobs"
	"github.com/countersign/countersign/internal/notify"
	"github.com/countersign/countersign/internal/text"
	"github.com/countersign/countersign/internal/visibility"
)

var jobNoun = db.Noun{Name: "job", Key: "noun.job"}

// JobFilter narrows a list of jobs.
type JobFilter struct {
	Kind       jobs.Kind
	Status     string
	InstanceID int64
	WebhookID  int64
	RuleID     int64
	ScheduleID int64
}

// Execution is one attempt of a job, as the ledger shows it.
type Execution struct {
	bun.BaseModel `bun:"workflow_job_executions,alias:e" json:"-"`

	Attempt    int        `json:"attempt"`
	Status     string     `json:"status" enum:"running,succeeded,failed,interrupted"`
	HTTPStatus *int       `json:"httpStatus" bun:"http_status"`
	Response   string     `json:"response" doc:"The start of the receiver's reply."`
	Fault      *text.Text `json:"-" bun:"error,type:json"`
	Error      string     `json:"error" bun:"-"`
	StartTime  time.Time  `json:"startTime"`
	SendTime   *time.Time `json:"sendTime"`
	EndTime    *time.Time `json:"endTime"`
}

// JobDetail is a job with its attempts and receipts.
type JobDetail struct {
	jobs.Job
	Executions []Execution `json:"executions" nullable:"false"`
	Effects    []string    `json:"effects" nullable:"false"`
}

// These are SQL about the job "j". The argument says which requests "i" the reader may see.
const (
	endpointEnabled = `(
		SELECT enabled FROM webhooks w WHERE (w.tenant, w.webhook_id) = (j.tenant, j.webhook_id)
	) AS endpoint_enabled`
	targetTitle = `(
		SELECT ` + notify.NumberedTitle + ` FROM instances i
		WHERE (i.tenant, i.instance_id) = (j.tenant, j.target_instance_id) AND ?
	) AS target_title`
	ofSeenRequest = `j.instance_id IS NULL OR EXISTS (
		SELECT FROM instances i WHERE (i.tenant, i.instance_id) = (j.tenant, j.instance_id) AND ?)`
)

// ownJobs is SQL for the jobs "j" that the caller may also act on: those of instances that they may see.
// Whoever may edit rules decides what is sent about every request, and has to see how that went.
func ownJobs(c *auth.Caller) any {
	return bun.SafeQuery("(? OR "+ofSeenRequest+")", c.Can(access.EditDefinitions), visibility.Requests(c))
}

// selectJobs adds every delivery for those who look after the endpoints.
func selectJobs(c *auth.Caller) *bun.SelectQuery {
	return c.From((*jobs.Job)(nil)).
		ColumnExpr("?TableColumns").
		ColumnExpr(endpointEnabled).
		ColumnExpr(targetTitle, visibility.Requests(c)).
		ColumnExpr("NOT ("+ofSeenRequest+") AS request_hidden", visibility.Requests(c)).
		Where("(? AND j.kind = ?) OR ?", c.Can(access.EditWebhooks), jobs.Webhook, ownJobs(c))
}

// Jobs lists the ledger.
func Jobs(ctx context.Context, c *auth.Caller, filter JobFilter, paging db.Paging) (db.Page[jobs.Job], error) {
	query := selectJobs(c)
	db.WhereSet(query, "j.kind = ?", filter.Kind)
	if filter.Status == "failed" {
		query.Where("j.status = 'pending' AND j.error IS NOT NULL")
	} else {
		db.WhereSet(query, "j.status = ?", filter.Status)
	}
	db.WhereSet(query, "j.instance_id = ?", filter.InstanceID)
	db.WhereSet(query, "j.webhook_id = ?", filter.WebhookID)
	db.WhereSet(query, "j.rule_id = ?", filter.RuleID)
	db.WhereSet(query, "j.schedule_id = ?", filter.ScheduleID)
	page, err := db.PageOf[jobs.Job](ctx, query, paging, "j.id DESC")
	if err != nil {
		return page, err
	}
	for i := range page.Result {
		job := JobDetail{Job: page.Result[i]}
		if err := showJob(ctx, c, &job); err != nil {
			return page, err
		}
		page.Result[i] = job.Job
	}
	return page, nil
}

var withheldFault = text.Of("job.reason_hidden")

// showJob makes a job fit its reader. A receiver's reply can quote any field of the form, and so can an
// error, except that of a delivery.
func showJob(ctx context.Context, c *auth.Caller, d *JobDetail) (err error) {
	whole := d.InstanceID == nil || c.Can(access.EditDefinitions) || (d.Fault == nil && len(d.Executions) == 0)
	if !whole && !d.RequestHidden {
		if whole, err = visibility.SeesEveryField(ctx, c, *d.InstanceID); err != nil {
			return err
		}
	}
	explained := whole || (d.Kind == jobs.Webhook && c.Can(access.EditWebhooks))
	word := func(reason *text.Text) string {
		switch {
		case reason == nil:
			return ""
		case !explained:
			return c.Language.Pick(withheldFault)
		}
		return c.Language.Pick(*reason)
	}
	_, refusal := statusAfter(d.Job, RetryJob)
	d.CanRetry, d.Error = refusal == nil, word(d.Fault)
	for i := range d.Executions {
		d.Executions[i].Error = word(d.Executions[i].Fault)
		if !whole {
			d.Executions[i].Response = ""
		}
	}
	return nil
}

// ReadJob reads one job with its attempts. It must be of this kind, if one is given.
func ReadJob(ctx context.Context, c *auth.Caller, id int64, kind jobs.Kind) (JobDetail, error) {
	d := JobDetail{Executions: []Execution{}, Effects: []string{}}
	err := c.Transaction(ctx, db.Snapshot, func(t *db.Tenant) error {
		query := selectJobs(c.In(t)).Where("j.id = ?", id)
		db.WhereSet(query, "j.kind = ?", kind)
		if err := query.Scan(ctx, &d.Job); err != nil {
			return jobNoun.Found(id, err)
		}
		if err := t.From(&d.Executions).Where("job_id = ?", id).Order("attempt").Scan(ctx); err != nil {
			return fmt.Errorf("read the attempts of job %d: %w", id, err)
		}
		return t.Query(`
			SELECT effect FROM workflow_job_effects WHERE tenant = ?0 AND job_id = ?1
			ORDER BY create_time, effect`, id).Scan(ctx, &d.Effects)
	})
	if err == nil {
		err = showJob(ctx, c, &d)
	}
	return d, err
}

func jobOfEvent(ctx context.Context, c *auth.Caller, eventID string) (JobDetail, error) {
	var id int64
	const firstJob = "SELECT id FROM workflow_jobs WHERE tenant = ?0 AND event_id = ?1 AND position = 0"
	if err := c.Query(firstJob, eventID).Scan(ctx, &id); err != nil {
		return JobDetail{}, fmt.Errorf("find the job of event %s: %w", eventID, err)
	}
	return ReadJob(ctx, c, id, "")
}
