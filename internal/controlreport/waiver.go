package controlreport

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/visibility"
)

const waiverPage = 500

// RecordedWaiver is a waiver as the request's history has it.
type RecordedWaiver struct {
	ReportedRequest
	RecordID         int64     `json:"recordId"`
	OperatorID       int64     `json:"operatorId" doc:"Who waived the control."`
	Operator         string    `json:"operator"`
	OperatorNickName string    `json:"operatorNickName"`
	Opinion          string    `json:"opinion" doc:"The reason."`
	CreateTime       time.Time `json:"createTime" doc:"When it was waived."`
}

// eachWaiver visits the control's waivers on the instances "i" that some SQL keeps, newest first. Those that the
// caller may not see are not even counted: a waiver tells that the control applied.
func (w *walk) eachWaiver(ctx context.Context, keeps any, visit func(RecordedWaiver) error) error {
	for below := int64(math.MaxInt64); ; {
		var rows []struct {
			listed
			RecordID, OperatorID                int64
			Operator, OperatorNickName, Opinion string
			CreateTime                          time.Time
			Control                             engine.ControlName `bun:",type:json"`
		}
		err := w.Query(`
			SELECT ?1, record_id, operator_id, operator, operator_nick_name, opinion, r.create_time, r.control
			FROM records r JOIN instances i USING (tenant, instance_id)
			WHERE tenant = ?0 AND r.control IS NOT NULL AND (r.control ->> 'controlId')::bigint = ?2
				AND record_id < ?3 AND ?4 AND ?5
			ORDER BY record_id DESC LIMIT ?6`,
			listedColumns(w.Caller), w.control.ControlID, below, keeps, visibility.Requests(w.Caller), waiverPage,
		).Scan(ctx, &rows)
		if err != nil {
			return fmt.Errorf("read the waivers of control %d: %w", w.control.ControlID, err)
		}
		for _, row := range rows {
			below = row.RecordID
			graph, err := flows.Graph(ctx, w.Tenant, row.RevisionID)
			if err == nil && row.Control.IsShown(row.sight(w.Caller, graph)) {
				err = visit(RecordedWaiver{
					ReportedRequest: row.ReportedRequest, RecordID: row.RecordID, OperatorID: row.OperatorID,
					Operator: row.Operator, OperatorNickName: row.OperatorNickName, Opinion: row.Opinion,
					CreateTime: row.CreateTime,
				})
			}
			if err != nil {
				return err
			}
		}
		if len(rows) < waiverPage {
			return nil
		}
	}
}
