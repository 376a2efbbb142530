package assist

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/approvers"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// filler gathers the values of one form that pass its checks.
type filler struct {
	caller      *auth.Caller
	graph       *definitions.Graph
	around      definitions.Surroundings
	description string
	form        definitions.Form
	problems    []FieldProblem
}

// take puts the model's value into the form, or notes why not.
func (f *filler) take(ctx context.Context, item definitions.FormItem, value string) error {
	switch item.Type {
	case definitions.ItemUser:
		return f.takePeople(ctx, item.Field, value)
	case definitions.ItemTable:
		return f.takeRows(ctx, item, value)
	default:
		// The form itself reads the other types from text.
		meant, err := withValues(ctx, f.caller.Tenant, item, value)
		if err != nil {
			return err
		}
		return f.set(ctx, item.Field, meant)
	}
}

func (f *filler) takePeople(ctx context.Context, field, value string) error {
	var names []string
	if problems := decodeText(value, &names); problems != nil {
		names = []string{value}
	}
	people, leftOut, err := lookUp(ctx, f.caller.Tenant, definitions.Users, names, f.description)
	for _, reason := range leftOut {
		f.note(field, reason)
	}
	if err != nil || len(people) == 0 {
		return err
	}
	var ids []string
	for _, person := range people {
		ids = append(ids, strconv.FormatInt(person.ID, 10))
	}
	return f.set(ctx, field, strings.Join(ids, ","))
}

func (f *filler) takeRows(ctx context.Context, table definitions.FormItem, value string) (err error) {
	var rows []definitions.Form
	if problems := decodeText(value, &rows); len(problems) > 0 {
		f.note(table.Field, text.Of("assist.unreadable_rows"))
		return nil
	}
	var kept []any
	for _, row := range rows {
		maps.DeleteFunc(row, func(column string, _ any) bool { return itemOf(table.Columns, column).Type == "" })
		for column, cell := range row {
			if row[column], err = withValues(ctx, f.caller.Tenant, *table.Column(column), cell); err != nil {
				return err
			}
		}
		kept = append(kept, map[string]any(row))
	}
	return f.set(ctx, table.Field, kept)
}

// decodeText reads the JSON that a value holds as text.
func decodeText(value string, into any) fault.Problems {
	if problems := document.Check([]byte(value), ""); problems != nil {
		return problems
	}
	return document.Decode([]byte(value), into, "")
}

// set keeps a value unless its own field refuses it. A computed field may only lack its other inputs yet.
func (f *filler) set(ctx context.Context, field string, value any) error {
	edit := func(around definitions.Surroundings) definitions.Filled {
		return f.graph.Edit(f.form, definitions.Form{field: value}, withoutOthers(around))
	}
	filled, err := approvers.Today(ctx, f.caller.Tenant).Fill(f.graph, f.around, edit)
	isOwn := func(p fault.Problem) bool {
		rest, within := strings.CutPrefix(p.Path, "formContent."+field)
		return p.Path == "formContent" || (within && (rest == "" || rest[0] == '[' || rest[0] == '.'))
	}
	if i := slices.IndexFunc(filled.Problems, isOwn); i >= 0 {
		f.note(field, filled.Problems[i].Message)
	} else {
		f.form = filled.Form
	}
	return err
}

// withoutOthers leaves totals and duplicates to the form's page.
func withoutOthers(around definitions.Surroundings) definitions.Surroundings {
	ask := around.Ask
	around.Ask = func(question definitions.Question) (fact definitions.Fact, known bool) {
		if question.Holding != "" {
			return fact, false
		}
		return ask(question)
	}
	return around
}

func (f *filler) note(field string, message text.Text) {
	f.problems = append(f.problems, FieldProblem{field, f.caller.Language.Pick(message)})
}

func (f *filler) hasProblem(field string) bool {
	return slices.ContainsFunc(f.problems, func(p FieldProblem) bool { return p.Field == field })
}
