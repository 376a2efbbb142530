package engine

import (
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/countersign/countersign/definitions"
)

func TestRandomVotesAgreeWithANaiveTally(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		percent := rapid.IntRange(1, 100).Draw(t, "percent")
		approvals := rapid.IntRange(0, 30).Draw(t, "approvals")
		rejections := rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "rejections")
		var tasks []*Task
		for range approvals {
			tasks = append(tasks, &Task{Status: Done, Vote: RecordApprove, Absorbed: rapid.IntRange(0, 1).Draw(t, "absorbed")})
		}
		for range rejections {
			tasks = append(tasks, &Task{Status: Done, Vote: RecordReject})
		}
		silent := 0
		for _, absorbed := range rapid.SliceOfN(rapid.IntRange(0, 2), 0, 30).Draw(t, "open tasks") {
			tasks, silent = append(tasks, &Task{Absorbed: absorbed}), silent+1+absorbed
		}
		tasks = rapid.Permutation(tasks).Draw(t, "order")

		for signType, enough := range []bool{
			definitions.OrSign:     true,
			definitions.AndSign:    silent == 0,
			definitions.Sequential: silent == 0,
			definitions.Ratio:      100*approvals >= percent*(approvals+silent),
		} {
			want := undecided
			if rejections > 0 {
				want = lost
			} else if approvals > 0 && enough {
				want = won
			}
			node := &definitions.Vertex{Node: definitions.Node{SignType: definitions.SignType(signType)}, Ratio: decimal.New(int64(percent), -2)}
			require.Equal(t, want, tally(node, tasks), "sign type %d", signType)
		}
	})
}
