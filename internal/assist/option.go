package assist

import (
	"context"
	"slices"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datatables"
	"github.com/countersign/countersign/internal/db"
)

// maxCandidates is how many of a table's options that hold a text are compared with it.
const maxCandidates = 200

// withValues puts the values of options in place of the labels that a model wrote. Anything else stays
// as it is, for the form to judge.
func withValues(ctx context.Context, t *db.Tenant, item definitions.FormItem, written any) (any, error) {
	if len(item.Options) == 0 && item.OptionsFrom == nil {
		return written, nil
	}
	var entries []any
	switch written := written.(type) {
	case []any:
		entries = written
	case string:
		if item.Type != definitions.ItemCheckbox || decodeText(written, &entries) != nil {
			return optionMeant(ctx, t, item, written)
		}
	default:
		return written, nil
	}
	for i, entry := range entries {
		if words, isText := entry.(string); isText {
			var err error
			if entries[i], err = optionMeant(ctx, t, item, words); err != nil {
				return nil, err
			}
		}
	}
	return entries, nil
}

// optionMeant takes a value before a label, and a label only if one option has it. The model never sees
// a table's rows, so there a part of one option's text will do.
func optionMeant(ctx context.Context, t *db.Tenant, item definitions.FormItem, words string) (string, error) {
	words = strings.TrimSpace(words)
	var candidates []definitions.Option
	for _, value := range item.Options {
		candidates = append(candidates, definitions.Option{Value: value, Label: item.OptionLabel(value)})
	}
	if item.OptionsFrom != nil && words != "" {
		options, err := datatables.Options(ctx, t, *item.OptionsFrom)
		if err != nil || options.Check([]string{words}).Lacking == nil {
			return words, err
		}
		if candidates, _ = options.Search(words, 0, maxCandidates); len(candidates) == 1 {
			return candidates[0].Value, nil
		}
	}
	labelled := slices.DeleteFunc(candidates, func(o definitions.Option) bool { return fold(o.Label) != fold(words) })
	if len(labelled) == 1 && !slices.Contains(item.Options, words) {
		return labelled[0].Value, nil
	}
	return words, nil
}

// withLabels puts what people read in place of the values of options, also in a table's rows.
func withLabels(item definitions.FormItem, value any) any {
	switch value := value.(type) {
	case string:
		return item.OptionLabel(value)
	case []any:
		entries := make([]any, len(value))
		for i, entry := range value {
			entries[i] = withLabels(item, entry)
		}
		return entries
	case map[string]any:
		row := make(map[string]any, len(value))
		for column, cell := range value {
			row[column] = withLabels(*item.Column(column), cell)
		}
		return row
	}
	return value
}
