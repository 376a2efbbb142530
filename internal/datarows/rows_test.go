package datarows_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datarows"
)

// table reads columns such as "upTo:number", and rows whose cells have "|" between them.
func table(t testing.TB, header string, rows ...string) *datarows.Rows {
	var columns []datarows.DataColumn
	for declared := range strings.FieldsSeq(header) {
		field, kind, _ := strings.Cut(declared, ":")
		columns = append(columns, datarows.DataColumn{Field: field, Type: definitions.ItemType(kind)})
	}
	builder := datarows.NewBuilder(columns)
	for _, row := range rows {
		cells := strings.Split(row, "|")
		for i, cell := range cells {
			spelt, problem := columns[i].Spell(cell)
			require.Nil(t, problem)
			cells[i] = spelt
		}
		builder.Add(cells)
	}
	return builder.Finish()
}

func match(column string, op definitions.Operator, values ...string) definitions.RowMatch {
	return definitions.RowMatch{Column: column, Op: op, Values: values}
}

func TestWhichRowsMatch(t *testing.T) {
	rows := table(t, "n:input text:input amount:number day:date flag:switch who:user dept:dept",
		"1|Café|9|2027-01-01|yes|7|1", "2|lab|10.0|2027/2/1|no|17,8|2", "3|LAB b|100|2027-10-01||8|3", "4||||||")
	for want, matches := range map[string][]definitions.RowMatch{
		"1,4": {
			match("text", definitions.Eq, "CAFE\u0301"), match("amount", definitions.Lt, "10"),
			match("who", definitions.Eq, "7"), match("who", definitions.Ne, "8"),
		},
		"2,3,4": {
			match("amount", definitions.Ge, "10"), match("day", definitions.Gt, "2027-01-31"),
			match("text", definitions.Contains, "Lab"), match("dept", definitions.WithinDept, "3", "2"),
		},
		"1,2,4": {match("text", definitions.In, "Lab", "café"), match("amount", definitions.Le, "99.5")},
		"1,3,4": {match("amount", definitions.Ne, "10"), match("flag", definitions.Eq, "true")},
		"4":     {match("text", definitions.Ne), match("amount", definitions.Ge), match("amount", definitions.Ne, "ten")},
	} {
		for _, one := range matches {
			found := rows.Find(definitions.RowSearch{Where: []definitions.RowMatch{one}, Take: "n", All: true})
			assert.Equal(t, want, strings.Join(found.Values, ","), "%v", one)
		}
	}
	first := rows.Find(definitions.RowSearch{Where: []definitions.RowMatch{match("who", definitions.Eq, "8")}, Take: "who"})
	assert.Equal(t, &definitions.FoundRows{Rows: []int{2}, Values: []string{"17,8"}}, first)
	assert.Nil(t, rows.Find(definitions.RowSearch{Take: "gone"}))
}

// A value of few rows is found through the index, and one of many by looking at every row.
func TestALongTableIsSearchedInItsOrder(t *testing.T) {
	written := make([]string, 6000)
	for i := range written {
		written[i] = fmt.Sprintf("common|%d", i)
	}
	written[10], written[3000], written[5000] = "rare|10", "|3000", "RARE|5000"
	rows := table(t, "part:input upTo:number", written...)
	for _, c := range []struct {
		part, amount string
		want         []int
	}{
		{"Rare", "10", []int{11}}, {"rare", "11", []int{3001}}, {"rare", "3001", []int{5001}}, {"rare", "5001", nil},
		{"common", "10", []int{12}}, {"common", "3000", []int{3001}}, {"other", "1", []int{3001}},
	} {
		where := []definitions.RowMatch{match("upTo", definitions.Ge, c.amount), match("part", definitions.Eq, c.part)}
		assert.Equal(t, c.want, rows.Find(definitions.RowSearch{Where: where, Take: "upTo"}).Rows, "%v", c)
	}
}

func TestCompareCountsRowsInAnyOrder(t *testing.T) {
	old := table(t, "a:input b:input", "x|y", "x|y", "ab|c", "k|")
	added, removed := table(t, "a:input b:input", "k|", "|", "x|y", "a|bc").Compare(old)
	assert.Equal(t, [2]int{1, 2}, [2]int{added, removed})
}

// TestCoverAgreesWithTryingEveryForm has few enough forms to try them all on the rows as they are written.
func TestCoverAgreesWithTryingEveryForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	centre := &definitions.FormItem{Type: definitions.ItemSelect, Options: []string{"a", "b", "c"}}
	amount := &definitions.FormItem{Type: definitions.ItemNumber, Min: "0", Max: "6", Scale: new(1)}
	axes := []datarows.Axis{{Field: "centre", Item: centre}, {Field: "amount", Item: amount}}
	lookup := &definitions.Lookup{Take: "n", Where: []definitions.LookupMatch{
		{Column: "centre", Op: definitions.Eq, Field: "centre"},
		{Column: "over", Op: definitions.Lt, Field: "amount"}, {Column: "upTo", Op: definitions.Ge, Field: "amount"},
	}}
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	gaps, shadows := 0, 0
	for range 300 {
		written := make([]string, 1+random.IntN(6))
		for i := range written {
			written[i] = fmt.Sprint(i, "|", pick("", "", "a", "b"), "|", pick("", "", "1", "2.5"), "|", pick("", "1", "2.7", "9"))
		}
		matching := func(centre string, amount float64) (rows []int) {
			for i, row := range written {
				cells := strings.Split(row, "|")
				over, _ := strconv.ParseFloat(cells[2], 64)
				upTo, _ := strconv.ParseFloat(cells[3], 64)
				if (cells[1] == "" || cells[1] == centre) && (over == 0 || over < amount) && (upTo == 0 || upTo >= amount) {
					rows = append(rows, i+1)
				}
			}
			return rows
		}
		of := func(example datarows.Example) []int {
			amount, _ := example[1].Value.(json.Number).Float64()
			return matching(example[0].Shown, amount)
		}
		hasGap, matched, won := false, map[int]bool{}, map[int]bool{}
		for form := range 3 * 61 {
			rows := matching(centre.Options[form%3], float64(form/3)/10)
			hasGap = hasGap || rows == nil
			for i, row := range rows {
				matched[row], won[row] = true, won[row] || i == 0
			}
		}

		coverage := table(t, "n:input centre:input over:number upTo:number", written...).Cover(lookup, axes)
		require.True(t, coverage.Complete)
		require.Equal(t, hasGap, coverage.Gap != nil, written)
		if hasGap {
			require.Empty(t, of(coverage.Gap), written)
			gaps++
		}
		for row := range matched {
			i := slices.IndexFunc(coverage.Shadows, func(s datarows.Shadow) bool { return s.Row == row })
			require.Equal(t, !won[row], i >= 0, "row %d of %v", row, written)
			if i >= 0 {
				require.Contains(t, of(coverage.Shadows[i].Example), row)
				require.Equal(t, coverage.Shadows[i].Winner, of(coverage.Shadows[i].Example)[0])
				shadows++
			}
		}
	}
	require.Greater(t, min(gaps, shadows, 300-gaps), 50, "the tables should be of every kind")
}

func BenchmarkFindTheLastOfTheMostRows(b *testing.B) {
	written := make([]string, datarows.MaxRows)
	for i := range written {
		written[i] = fmt.Sprintf("part %d|%d", i, i)
	}
	rows, last := table(b, "part:input price:number", written...), strconv.Itoa(datarows.MaxRows-1)
	search := definitions.RowSearch{Take: "price", Where: []definitions.RowMatch{match("part", definitions.Eq, "part "+last)}}
	for b.Loop() {
		require.Equal(b, []string{last}, rows.Find(search).Values)
	}
}
