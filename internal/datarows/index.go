package datarows

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/countersign/countersign/definitions"
)

// mostPicked is the number of rows from which looking at all in turn is as quick as picking them out.
const mostPicked = 2000

// index has a column's rows in the order of their values. It is made when a lookup first needs it.
type index struct {
	once sync.Once
	rows []uint32
}

// rowsWith gives the rows whose codes lie in a range.
func (c *Cells) rowsWith(from, to int) []uint32 {
	c.index.once.Do(func() {
		c.index.rows = make([]uint32, len(c.Codes))
		for row := range c.index.rows {
			c.index.rows[row] = uint32(row)
		}
		slices.SortFunc(c.index.rows, func(a, b uint32) int { return cmp.Compare(c.Codes[a], c.Codes[b]) })
	})
	rows := c.index.rows
	first := func(code int) int {
		return sort.Search(len(rows), func(i int) bool { return int(c.Codes[rows[i]]) >= code })
	}
	return rows[first(from):first(to)]
}

// pick gives in order the rows that a test for equality matches, unless they are many.
func (r *Rows) pick(index int, match definitions.RowMatch) (picked []uint32, ok bool) {
	column, cells := r.Columns[index], r.Cells[index]
	if cells == nil || column.HoldsIDs() || (match.Op != definitions.Eq && match.Op != definitions.In) {
		return nil, false
	}
	groups := [][]uint32{cells.rowsWith(0, 1)}
	for _, value := range match.Values {
		if spelt, problem := column.Spell(value); problem == nil && spelt != "" {
			from, to := column.equalTo(cells.Values[1:], spelt)
			groups = append(groups, cells.rowsWith(1+from, 1+to))
		}
	}
	for _, group := range groups {
		if len(picked)+len(group) > mostPicked {
			return nil, false
		}
		picked = append(picked, group...)
	}
	slices.Sort(picked)
	return slices.Compact(picked), true
}
