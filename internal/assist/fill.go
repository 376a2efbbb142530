package assist

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/approvers"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/flows"
)

// fillAnswer has text for every value, because a strict schema cannot have keys of the author's choosing.
type fillAnswer struct {
	Values []filledValue `json:"values" nullable:"false"`
}

func (f *fillAnswer) Usable() bool { return f.Values != nil }

// valueOf finds the first value for a field that is not blank.
func (f *fillAnswer) valueOf(field string) (value string, given bool) {
	for _, filled := range f.Values {
		if filled.Field == field && hasText(string(filled.Value)) {
			return string(filled.Value), true
		}
	}
	return "", false
}

type filledValue struct {
	Field string   `json:"field"`
	Value jsonText `json:"value" doc:"Text. A list or a table is JSON inside the text."`
}

// jsonText also takes the bare number or array that a model in JSON mode tends to write.
type jsonText string

func (t *jsonText) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*string)(t)); err != nil {
		*t = jsonText(data)
	}
	return nil
}

func (a *Assistant) fill(
	ctx context.Context, c *auth.Caller, flow *flows.FlowOption, description string, today time.Time,
) (definitions.Form, []FieldProblem, error) {
	graph, err := flows.Graph(ctx, c.Tenant, flow.RevisionID)
	if err != nil {
		return nil, nil, err
	}
	isWritable := func(field string) bool { return graph.ApplicantWrites(field) && !graph.IsComputed(field) }
	items := definitions.Sight(isWritable).Items(graph.Items)
	data := struct {
		Description string                 `json:"description"`
		Today       string                 `json:"today"`
		Flow        string                 `json:"flow"`
		Fields      []definitions.FormItem `json:"fields"`
	}{description, today.Format("Monday 2006-01-02"), flow.FlowName, fillable(graph, items)}
	var answer fillAnswer
	if len(data.Fields) > 0 {
		if err := a.ask(ctx, c, promptFill, data, &answer); err != nil {
			return nil, nil, err
		}
	}
	f := filler{caller: c, graph: graph, description: description, form: definitions.Form{}, problems: []FieldProblem{}}
	if f.around, err = approvers.Submitting(ctx, c.Tenant, graph, &engine.State{Applicant: c.Person}); err != nil {
		return nil, nil, err
	}
	for _, item := range data.Fields {
		value, given := answer.valueOf(item.Field)
		if !given {
			continue
		}
		if err := f.take(ctx, item, value); err != nil {
			return nil, nil, err
		}
	}
	for _, item := range items {
		// Clearing a field fails if it is required. A start fills in one that has a default.
		if f.form[item.Field] == nil && item.Default == nil && !f.hasProblem(item.Field) {
			if err := f.set(ctx, item.Field, nil); err != nil {
				return nil, nil, err
			}
		}
	}
	// The form now holds computed fields too, and some may be hidden from the applicant.
	return definitions.Sight(isWritable).Form(f.form), f.problems, nil
}

// fillable leaves out computed columns, and wherever the model could only guess an id: files, requests,
// and people inside tables. A field that names approvers holds people, whatever its type.
func fillable(graph *definitions.Graph, items []definitions.FormItem) (offered []definitions.FormItem) {
	isLeftOut := func(column definitions.FormItem) bool { return holdsIDs(column) || column.IsComputed() }
	for _, item := range items {
		if namesApprovers(graph, item.Field) {
			item.Type = definitions.ItemUser
		}
		item.Columns = slices.DeleteFunc(slices.Clone(item.Columns), isLeftOut)
		isEmptyTable := item.Type == definitions.ItemTable && len(item.Columns) == 0
		if item.Type == definitions.ItemUser || (!holdsIDs(item) && !isEmptyTable) {
			offered = append(offered, item)
		}
	}
	return offered
}

func namesApprovers(graph *definitions.Graph, field string) bool {
	return slices.ContainsFunc(graph.Nodes(), func(node *definitions.Vertex) bool {
		return node.ApproverType == definitions.FormField && slices.Contains(node.ApproverID.Words(), field)
	})
}
