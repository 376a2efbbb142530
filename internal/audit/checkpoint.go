package audit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A chain cannot show that its own end is missing. A checkpoint, kept outside the database, lists
// where each chain ended: one mark a line, by tenant and then by request.
type mark struct {
	Tenant     string `json:"tenant"`
	InstanceID int64  `json:"instanceId"`
	Step       int    `json:"step"`
	Hash       []byte `json:"hash"`
}

func markOf(request *Request, step Step) mark {
	var seal Seal
	_ = json.Unmarshal(step.Seal, &seal) // A step without a seal has no hash.
	return mark{request.Tenant, request.InstanceID, step.Step, seal.Hash}
}

// Mark writes a request's line of a checkpoint.
func Mark(to io.Writer, request *Request) error {
	if len(request.Steps) == 0 {
		return nil
	}
	return json.NewEncoder(to).Encode(markOf(request, request.Steps[len(request.Steps)-1]))
}

// Checkpoint is an earlier checkpoint, read alongside the requests.
type Checkpoint struct {
	lines *json.Decoder
	ahead *mark
}

// ReadCheckpoint starts to read what Mark wrote.
func ReadCheckpoint(from io.Reader) *Checkpoint { return &Checkpoint{lines: json.NewDecoder(from)} }

// Pass moves on to the next request, or with nil to the end, and returns what has gone missing on the way.
func (c *Checkpoint) Pass(request *Request) (findings []Finding, err error) {
	for ; ; c.ahead = nil {
		if c.ahead == nil {
			if err := c.lines.Decode(&c.ahead); errors.Is(err, io.EOF) {
				return findings, nil
			} else if err != nil || c.ahead == nil || c.ahead.InstanceID == 0 {
				return findings, fmt.Errorf("the checkpoint is damaged, or is no checkpoint (at byte %d)", c.lines.InputOffset())
			}
		}
		old, order := *c.ahead, -1
		if request != nil {
			order = cmp.Or(cmp.Compare(old.Tenant, request.Tenant), cmp.Compare(old.InstanceID, request.InstanceID))
		}
		switch {
		case order > 0:
			return findings, nil
		case order < 0:
			findings = append(findings, Finding{old.Tenant, old.InstanceID, 0, "the request was removed since the checkpoint"})
		case !slices.ContainsFunc(request.Steps, func(step Step) bool {
			return step.Step == old.Step && bytes.Equal(markOf(request, step).Hash, old.Hash)
		}):
			findings = append(findings, Finding{old.Tenant, old.InstanceID, old.Step, "the step was removed or replaced since the checkpoint"})
		}
	}
}
