package api

import (
	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/store"
)

// JobQuery is what every view of the ledger can be narrowed by.
type JobQuery struct {
	store.Paging
	InstanceID int64  `query:"instanceId"`
	Status     string `query:"status" enum:"pending,running,paused,succeeded,failed,dead,canceled" doc:"failed finds the jobs that wait for a retry."`
}

func (q JobQuery) list(c *call, filter store.JobFilter) (store.Page[store.Job], error) {
	filter.InstanceID, filter.Status = q.InstanceID, q.Status
	return c.Jobs(c, filter, q.Paging)
}

type ledgerQuery struct {
	JobQuery
	Kind       store.JobKind `query:"kind" enum:"node_webhook,automation_action,email,scheduled_start,ai_summary"`
	WebhookID  int64         `query:"webhookId"`
	RuleID     int64         `query:"ruleId"`
	ScheduleID int64         `query:"scheduleId"`
}

type resolution struct {
	Outcome store.JobOrder `json:"outcome" required:"true" enum:"succeeded,resend"`
}

func (s *Server) jobRoutes() {
	route(s, "GET /api/workflows/jobs", listDefinitions, "List jobs of every kind", func(c *call, in *ledgerQuery) (store.Page[store.Job], error) {
		return in.list(c, store.JobFilter{Kind: in.Kind, WebhookID: in.WebhookID, RuleID: in.RuleID, ScheduleID: in.ScheduleID})
	})
	route(s, "GET /api/workflows/jobs/{id}", listDefinitions, "Read a job with its attempts", func(c *call, in *ByID) (store.JobDetail, error) {
		return c.Job(c, in.ID, "")
	})
	for order, summary := range map[store.JobOrder]string{
		store.RetryJob: "Try a dead job once more", store.PauseJob: "Pause a job", store.ResumeJob: "Resume a paused job", store.CancelJob: "Cancel a job and what has not been queued behind it",
	} {
		route(s, "POST /api/workflows/jobs/{id}/"+string(order), access.EditDefinitions, summary, func(c *call, in *ByID) (store.JobDetail, error) {
			return c.OrderJob(c, in.ID, "", order)
		})
	}
	route(s, "POST /api/workflows/jobs/{id}/resolve", access.EditDefinitions, "Settle an uncertain outcome", func(c *call, in *idAndBody[resolution]) (store.JobDetail, error) {
		return c.OrderJob(c, in.ID, "", in.Body.Outcome)
	})
}
