package holdings

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
)

// Past answers for a request from the ones before it, as its start was answered, and for a new one from all.
// It reads a flow's requests once a series and stores nothing.
type Past struct {
	tenant *db.Tenant
	graphs Graphs
	series map[pastKey]map[string]*timeline
}

type pastKey struct {
	flowID int64
	shape  string
}

// NewPast returns a Past that has read nothing yet.
func NewPast(t *db.Tenant, graphs Graphs) *Past {
	return &Past{t, graphs, map[pastKey]map[string]*timeline{}}
}

type entry struct {
	instanceID int64
	definitions.Holding
}

// timeline is the holdings of one key, oldest first. days sums the first summed of them, so a backtest, which
// asks about one request after its neighbour, pays for each holding once.
type timeline struct {
	entries []entry
	summed  int
	days    map[definitions.Day]decimal.Decimal
}

func byID(e entry, id int64) int { return cmp.Compare(e.instanceID, id) }

func (l *timeline) sum(count int, first, last definitions.Day) (sum decimal.Decimal) {
	for ; l.summed < count; l.summed++ {
		next := l.entries[l.summed]
		l.days[next.First] = l.days[next.First].Add(next.Amount)
	}
	for ; l.summed > count; l.summed-- {
		latest := l.entries[l.summed-1]
		l.days[latest.First] = l.days[latest.First].Sub(latest.Amount)
	}
	for day, amount := range l.days {
		if first <= day && day <= last {
			sum = sum.Add(amount)
		}
	}
	return sum
}

// Search is like the package's Search.
func (p *Past) Search(ctx context.Context, flowID int64, search definitions.HoldingSearch) (found Found, err error) {
	key := pastKey{flowID, db.JSON(search.Series)}
	if p.series[key] == nil {
		if p.series[key], err = p.read(ctx, flowID, search.Series); err != nil {
			return found, err
		}
	}
	overlaps := func(e entry) bool { return e.Last >= search.First && e.First <= search.Last }
	for _, wanted := range search.Keys {
		line := cmp.Or(p.series[key][wanted], &timeline{})
		count := len(line.entries)
		if search.InstanceID != 0 {
			count, _ = slices.BinarySearchFunc(line.entries, search.InstanceID, byID)
		}
		if !search.Series.Unique {
			found.Sum = line.sum(count, search.First, search.Last)
		} else if i := slices.IndexFunc(line.entries[:count], overlaps); i >= 0 {
			found.HolderID = line.entries[i].instanceID
		}
	}
	return found, nil
}

func (p *Past) read(ctx context.Context, flowID int64, series definitions.Series) (map[string]*timeline, error) {
	var code string
	lines := map[string]*timeline{}
	err := p.tenant.Query("SELECT flow_code FROM definitions WHERE tenant = ?0 AND flow_id = ?1", flowID).Scan(ctx, &code)
	if errors.Is(err, sql.ErrNoRows) {
		// A flow that was never saved has no requests.
		return lines, nil
	} else if err != nil {
		return nil, fmt.Errorf("read the code of flow %d: %w", flowID, err)
	}
	err = scan(ctx, p.tenant, p.graphs, code, func(requests []request) error {
		for _, r := range requests {
			for _, held := range r.holdings(series) {
				if lines[held.Key] == nil {
					lines[held.Key] = &timeline{days: map[definitions.Day]decimal.Decimal{}}
				}
				lines[held.Key].entries = append(lines[held.Key].entries, entry{r.state.InstanceID, held})
			}
		}
		return nil
	})
	for _, line := range lines {
		slices.SortFunc(line.entries, func(a, b entry) int { return byID(a, b.instanceID) })
	}
	return lines, err
}
