package engine

import (
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/fault"
)

// A work node finds and counts its people as an approval node does. Their vote is RecordComplete,
// which is no Approval: it is never repeated, returned to as the last approval, or taken back.

// assentAt is the vote that moves the node on.
func assentAt(node *definitions.Vertex) RecordAction {
	if node.NodeType == definitions.Work {
		return RecordComplete
	}
	return RecordApprove
}

func askingNotice(node *definitions.Vertex) NoticeKind {
	if node.NodeType == definitions.Work {
		return NoticeWork
	}
	return NoticeTask
}

func isApproval(node *definitions.Vertex, _ *Task) *Refusal {
	if node.NodeType != definitions.Approval {
		return fault.Conflict.New("not_an_approval", node.NodeName)
	}
	return nil
}

func isWork(node *definitions.Vertex, _ *Task) *Refusal {
	if node.NodeType != definitions.Work {
		return fault.Conflict.New("not_work", node.NodeName)
	}
	return nil
}

func (s *step) completeWork() {
	s.requireReadForm()
	if s.refusal != nil {
		return
	}
	changes := s.editForm()
	if s.refusal == nil {
		s.vote(RecordComplete, changes)
	}
}
