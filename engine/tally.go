package engine

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/countersign/countersign/definitions"
)

type verdict int

const (
	undecided verdict = iota
	won
	lost
)

// ballots holds a visit's tasks by the task that they help decide. Its voters are under 0.
type ballots map[int64][]*Task

func ballotsOf(tasks []*Task) ballots {
	b := ballots{}
	for _, task := range tasks {
		b[task.Helps] = append(b[task.Helps], task)
	}
	return b
}

// verdict is what a task comes to: an approval needs those of all its helpers, and their
// rejection is its own.
func (b ballots) verdict(task *Task) verdict {
	switch helped := b.helpers(task); {
	case helped == lost || task.Vote == RecordReject:
		return lost
	case task.Vote == RecordApprove || task.Vote == RecordComplete:
		return helped
	}
	return undecided
}

// helpers is the joint verdict of a task's helpers. Having none counts as won.
func (b ballots) helpers(task *Task) verdict {
	joint := won
	for _, helper := range b[task.ID] {
		switch b.verdict(helper) {
		case lost:
			return lost
		case undecided:
			joint = undecided
		case won:
			// The others decide.
		}
	}
	return joint
}

// under lists the helpers of a task, and theirs.
func (b ballots) under(task *Task) (helpers []*Task) {
	helpers = slices.Clone(b[task.ID])
	for i := 0; i < len(helpers); i++ {
		helpers = append(helpers, b[helpers[i].ID]...)
	}
	return helpers
}

// tally counts a visit's votes.
func tally(node *definitions.Vertex, tasks []*Task) verdict {
	b := ballotsOf(tasks)
	// Tasks that were merged into another count as voters until that one approves.
	var count, absorbed [3]int
	for _, voter := range b[0] {
		vote := b.verdict(voter)
		count[vote]++
		absorbed[vote] += voter.Absorbed
	}
	voters := len(b[0]) + absorbed[lost]
	switch {
	case count[lost] > 0 && node.VetoRule == definitions.OneRejects:
		return lost
	case count[won] >= Needed(node, voters+absorbed[undecided]):
		return won
	case count[won]+count[undecided] < Needed(node, voters):
		return lost
	}
	return undecided
}

// Needed is how many of a node's voters must approve.
func Needed(node *definitions.Vertex, voters int) int {
	switch node.SignType {
	case definitions.OrSign:
		voters = 1
	case definitions.Ratio:
		voters = int(node.Ratio.Mul(decimal.NewFromInt(int64(voters))).Ceil().IntPart())
	case definitions.AndSign, definitions.Sequential:
		// Everyone is needed.
	}
	return max(voters, 1)
}

// due lists the Waiting tasks whose turn has come.
func (v *Visit) due(node *definitions.Vertex) (due []*Task) {
	b, claimed := ballotsOf(v.Tasks), v.claimed()
	turn := slices.IndexFunc(v.Tasks, func(t *Task) bool { return t.Helps == 0 && b.verdict(t) == undecided })
	for i, task := range v.Tasks {
		inTurn := task.Helps != 0 || node.SignType != definitions.Sequential || i == turn
		if claimed != nil {
			inTurn = v.voterOf(task) == claimed
		}
		if task.Status == Waiting && inTurn && b.helpers(task) == won {
			due = append(due, task)
		}
	}
	return due
}
