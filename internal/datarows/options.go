package datarows

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/width"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/text"
)

// OptionsMisfit says why a table with these columns cannot give a field's options, or gives nil.
func OptionsMisfit(columns []DataColumn, source definitions.OptionSource) *text.Text {
	for _, key := range []string{source.Value, cmp.Or(source.Label, source.Value)} {
		i := indexOf(columns, key)
		if i < 0 {
			return new(text.Of("lookup.unknown_column", text.Quote(source.Table), text.Quote(key)))
		}
		if !definitions.ItemSelect.IsFedBy(columns[i].Type) {
			return new(text.Of("lookup.other_type", text.Quote(columns[i].Name())))
		}
	}
	return nil
}

// OptionColumns are the cells that give options. Columns never change, so equal ones have equal Options.
type OptionColumns struct {
	column         DataColumn
	values, labels *Cells
}

// OptionColumns gives none that have a value if the table does not fit.
func (r *Rows) OptionColumns(source definitions.OptionSource) OptionColumns {
	if r == nil || OptionsMisfit(r.Columns, source) != nil {
		return OptionColumns{}
	}
	value := indexOf(r.Columns, source.Value)
	return OptionColumns{r.Columns[value], r.Cells[value], r.Cells[indexOf(r.Columns, cmp.Or(source.Label, source.Value))]}
}

// Options are a column's values, each once and in the table's order, with the label of its first row.
type Options struct {
	OptionColumns
	// rows has each option's first row, and rowOf that of each value.
	rows, rowOf []uint32
	// searched is the options' text in one piece, which one pass searches. starts says where each begins.
	searched string
	starts   []int
	// frequency counts each byte of searched.
	frequency [256]int
}

func searchable(written string) string {
	return strings.ReplaceAll(Fold(width.Fold.String(written)), "\n", " ")
}

// Index prepares the options for searches.
func (c OptionColumns) Index() *Options {
	o := &Options{OptionColumns: c}
	if c.values == nil {
		return o
	}
	var searched strings.Builder
	met := make([]bool, len(c.values.Values))
	met[0], o.rowOf = true, make([]uint32, len(met))
	for row, code := range c.values.Codes {
		if met[code] {
			continue
		}
		met[code], o.rowOf[code] = true, uint32(row)
		o.rows, o.starts = append(o.rows, uint32(row)), append(o.starts, searched.Len())
		option := o.option(uint32(row))
		searched.WriteString(searchable(option.Value) + "\n")
		if option.Label != option.Value {
			searched.WriteString(searchable(option.Label) + "\n")
		}
	}
	o.searched = searched.String()
	for _, b := range []byte(o.searched) {
		o.frequency[b]++
	}
	return o
}

// Weight is about the bytes that the options keep alive, their columns' included.
func (o *Options) Weight() int { return 2*len(o.searched) + 64*len(o.rows) }

func (o *Options) option(row uint32) definitions.Option {
	value, label := o.values.Values[o.values.Codes[row]], ""
	if o.labels != nil {
		label = o.labels.Values[o.labels.Codes[row]]
	}
	return definitions.Option{Value: value, Label: cmp.Or(label, value)}
}

// Check says which option each text means, and which texts mean none.
func (o *Options) Check(texts []string) definitions.Fact {
	fact := definitions.Fact{Options: map[string]definitions.Option{}}
	for _, written := range texts {
		if option, found := o.meant(written); found {
			fact.Options[written] = option
		} else {
			fact.Lacking = append(fact.Lacking, written)
		}
	}
	return fact
}

// meant finds the option that a text means: the one spelt so, or else one that differs only in case.
func (o *Options) meant(written string) (option definitions.Option, found bool) {
	spelt, problem := o.column.Spell(written)
	if o.values == nil || problem != nil || spelt == "" {
		return option, false
	}
	from, to := o.column.equalTo(o.values.Values[1:], spelt)
	if from == to {
		return option, false
	}
	exact := max(slices.Index(o.values.Values[1+from:1+to], spelt), 0)
	return o.option(o.rowOf[1+from+exact]), true
}

// countedAhead is how many matches past a page are counted. Counting all would cost more than finding the page.
const countedAhead = 1000

// Search returns up to size options whose value or label holds the text, after skipping some, and how many
// there are.
func (o *Options) Search(sought string, skipped, size int) (page []definitions.Option, count int) {
	sought = searchable(strings.TrimSpace(sought))
	if sought == "" {
		for _, row := range o.rows[min(skipped, len(o.rows)):min(skipped+size, len(o.rows))] {
			page = append(page, o.option(row))
		}
		return page, len(o.rows)
	}
	for next := 0; next < len(o.starts) && count < skipped+size+countedAhead; count++ {
		at := o.find(sought, o.starts[next])
		if at < 0 {
			break
		}
		next = sort.SearchInts(o.starts, at+1)
		if count >= skipped && len(page) < size {
			page = append(page, o.option(o.rows[next-1]))
		}
	}
	return page, count
}

// find returns where the text next occurs, or -1. It looks for the part from the rarest byte on, since
// strings.Index is several times slower if the first byte is common, as it is among options that begin alike.
func (o *Options) find(sought string, from int) int {
	rarest := 0
	for i, b := range []byte(sought) {
		if o.frequency[b] < o.frequency[sought[rarest]] {
			rarest = i
		}
	}
	for ; from+len(sought) <= len(o.searched); from++ {
		skipped := strings.Index(o.searched[from+rarest:], sought[rarest:])
		if skipped < 0 {
			break
		}
		if from += skipped; strings.HasPrefix(o.searched[from:], sought) {
			return from
		}
	}
	return -1
}
