package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

// This keeps the benchmark working. Its sizes are too small for the figures to mean anything.
func TestEveryPartGivesItsFigures(t *testing.T) {
	tiny := settings{
		Clients:  2,
		Rounds:   1,
		Requests: 4,
		Few:      30,
		Many:     300,
		People:   5,
		Samples:  4,
		Voters:   10,
		Nodes:    10,
		Waiting:  5,
	}
	tiny.Rows, tiny.Large = 10, 3
	counts := map[string]int{"actions": 13, "reads": 4, "sizes": 2, "memory": 2, "forms": 7, "files": 3, "exports": 2}
	counts["search"], counts["totals"], tiny.Past = 3, 1, 460
	counts["receivers"], tiny.Backlog = 1, 6
	counts["feed"], counts["mail"], counts["chat"] = 2, 2, 2
	counts["directory"], tiny.Staff = 3, 100
	counts["calls"], counts["waits"] = 2, 1
	counts["tables"], tiny.Prices = 5, 100
	counts["controls"], counts["report"] = 2, 4
	counts["migration"], tiny.Moved = 3, 10
	counts["retention"], tiny.Erased = 3, 20
	counts["fair"], tiny.Flood = 27, 2
	for part, count := range counts {
		t.Run(part, func(t *testing.T) {
			figures, err := measure(t.Context(), tiny, part)
			require.NoError(t, err)
			require.Len(t, figures, count)
			for _, f := range figures {
				require.True(t, f.value > 0 && f.baseline > 0 && !math.IsInf(f.value, 0), f.String())
			}
		})
	}
}

func TestAFigureSaysWhetherItMeetsItsTarget(t *testing.T) {
	rate := figure{name: "Actions", unit: "/s", value: 69, baseline: 100, against: "the floor", atLeast: 0.7}
	require.Equal(t, "| Actions | 69 /s | 100 /s, the floor | 0.69 | ≥ 0.7 | **no** |", rate.String())
	wait := figure{name: "Detail", unit: "ms", value: 1234.5, baseline: 700, against: "few", atMost: 2}
	require.Equal(t, "| Detail | 1234 ms | 700 ms, few | 1.76 | ≤ 2 | yes |", wait.String())
}
