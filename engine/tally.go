package engine

import (
	"github.com/shopspring/decimal"

	"github.com/countersign/countersign/definitions"
)

type verdict int

const (
	undecided verdict = iota
	won
	lost
)

// tally counts a visit's votes. One rejection rejects under every sign type.
func tally(node *definitions.Vertex, tasks []*Task) verdict {
	approvals, voters := 0, 0
	for _, task := range tasks {
		voters++
		switch task.Vote {
		case RecordReject:
			return lost
		case RecordApprove:
			approvals++
		default:
			voters += task.Absorbed
		}
	}
	needed := voters
	switch node.SignType {
	case definitions.OrSign:
		needed = 1
	case definitions.Ratio:
		needed = int(node.Ratio.Mul(decimal.NewFromInt(int64(voters))).Ceil().IntPart())
	}
	if approvals >= max(needed, 1) {
		return won
	}
	return undecided
}
