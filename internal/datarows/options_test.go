package datarows_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datarows"
)

func optionsOf(valueType definitions.ItemType, rows ...[]string) *datarows.Options {
	builder := datarows.NewBuilder([]datarows.DataColumn{{Field: "v", Type: valueType}, {Field: "l", Type: "input"}})
	for _, row := range rows {
		builder.Add(row)
	}
	return builder.Finish().OptionColumns(definitions.OptionSource{Value: "v", Label: "l"}).Index()
}

func TestASearchOfOptionsAgreesWithANaiveOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(most int) (word string) {
		for range random.IntN(most + 1) {
			word += []string{"a", "B", "海"}[random.IntN(3)]
		}
		return word
	}
	for range 300 {
		sought, skipped := word(2), random.IntN(4)
		var rows [][]string
		var wanted []definitions.Option
		met := map[string]bool{"": true}
		for range random.IntN(30) {
			value, label := word(3), word(3)
			rows = append(rows, []string{value, label})
			if label == "" {
				label = value
			}
			if !met[value] && (strings.Contains(value, sought) || strings.Contains(label, sought)) {
				wanted = append(wanted, definitions.Option{Value: value, Label: label})
			}
			met[value] = true
		}
		page, count := optionsOf("input", rows...).Search(strings.ToUpper(sought), skipped, 3)
		require.Equal(t, fmt.Sprint(len(wanted), wanted[min(skipped, len(wanted)):min(skipped+3, len(wanted))]),
			fmt.Sprint(count, page), "%q in %q", sought, rows)
	}
}

func TestATextMeansTheOptionThatIsSpeltSo(t *testing.T) {
	fact := optionsOf("input", []string{"LAB", "Upper"}, []string{"lab", "Lower"}, []string{"Sales", ""}).
		Check([]string{"lab", "LAB", "sales", "Upper"})
	require.Equal(t, "map[LAB:{LAB Upper} lab:{lab Lower} sales:{Sales Sales}] [Upper]", fmt.Sprint(fact.Options, fact.Lacking))

	fact = optionsOf("number", []string{"1000", "Plant"}).Check([]string{"1,000", "x"})
	require.Equal(t, "map[1,000:{1000 Plant}] [x]", fmt.Sprint(fact.Options, fact.Lacking))

	gone := (*datarows.Rows)(nil).OptionColumns(definitions.OptionSource{Value: "v"}).Index()
	require.Equal(t, []string{"a"}, gone.Check([]string{"a"}).Lacking)
}
