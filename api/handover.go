package api

import (
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/store"
)

type handOverBody struct {
	FromUserID   int64 `json:"fromUserId" required:"true"`
	TargetUserID int64 `json:"targetUserId" required:"true"`
	OpinionBody
}

type handedOver struct {
	BatchResult
	Definitions []store.Mention `json:"definitions" nullable:"false" doc:"These still name the leaver, and need an edit."`
}

func (s *Server) handOverRoutes() {
	route(s, "GET /workflow/handover/{id}", engine.Reassign.Permission(), "List a user's open tasks, and the definitions that name them", func(c *call, in *ByID) (store.Legacy, error) {
		return c.Legacy(c, in.ID)
	})
	route(s, "POST /workflow/handover", engine.Reassign.Permission(), "Move all of a user's open tasks to a successor, each on its own", s.handOver)
}

func (s *Server) handOver(c *call, in *keyedBody[handOverBody]) (result handedOver, err error) {
	key := c.key(in.Keyed)
	if found, err := c.Recall(c, key, &result); found || err != nil {
		return result, err
	}
	reassign := func(nodeID int64) engine.Command {
		return engine.Command{Action: engine.Reassign, NodeID: nodeID, FromUserID: in.Body.FromUserID, TargetUserID: in.Body.TargetUserID, Opinion: in.Body.Opinion}
	}
	if refusal := new(reassign(1)).Check(); refusal != nil {
		return result, refusal
	}
	if in.Body.TargetUserID == in.Body.FromUserID {
		return result, invalid("targetUserId", "The successor must be someone else.", "接手人须为其他人。")
	}
	if _, err := c.As(c, in.Body.TargetUserID); err != nil {
		return result, err
	}
	legacy, err := c.Legacy(c, in.Body.FromUserID)
	if err != nil {
		return result, err
	}
	if found, err := c.Claim(c, key, &result); found || err != nil {
		return result, err
	}
	ids := make([]int64, len(legacy.Tasks))
	for i, task := range legacy.Tasks {
		ids[i] = task.TaskID
	}
	result.Definitions = legacy.Definitions
	if result.BatchResult, err = s.actOnEach(c, key, ids, func(i int) engine.Command { return reassign(legacy.Tasks[i].NodeID) }); err != nil {
		return result, err
	}
	return result, c.Answer(c, key, result)
}
