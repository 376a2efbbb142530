package definitions

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/countersign/countersign/internal/formula"
)

// maxRelated bounds the requests that one field names, and the flows that it allows.
const maxRelated = 100

// RelatedSearch asks for other requests as one person sees them.
type RelatedSearch struct {
	ReaderID    int64  `json:"readerId"`
	InstanceIDs IDList `json:"instanceIds"`
	// Fields are those whose values are wanted.
	Fields []string `json:"fields,omitempty"`
}

// RelatedRequest is a request that the reader may see.
type RelatedRequest struct {
	InstanceID int64  `json:"instanceId"`
	FlowCode   string `json:"flowCode"`
	Title      string `json:"title"`
	Approved   bool   `json:"approved,omitempty"`
	// Form has the wanted fields that the reader may see, and Types the type of each.
	Form  Form                `json:"form,omitempty"`
	Types map[string]ItemType `json:"types,omitempty"`
}

func requestIDs(item *FormItem, value any) (any, *Text) {
	ids, problem := idArray(item, value)
	if list, _ := ids.([]any); len(list) > maxRelated {
		return nil, problemf("value.too_many_entries", strconv.Itoa(maxRelated))
	}
	return ids, problem
}

func (f *filling) writerID() int64 { return cmp.Or(f.around.WriterID, f.around.ApplicantID) }

// noteSetter keeps who chose a field's first request, since formulas read it with that person's eyes.
func (f *filling) noteSetter(field string) {
	before, _ := f.old.IDs(field)
	now, _ := f.form.IDs(field)
	if len(now) > 0 && (len(before) == 0 || before[0] != now[0]) {
		f.kept.SetBy = withEntry(maps.Clone(f.kept.SetBy), field, f.writerID())
	}
}

func (f *filling) checkRelated(p place, added []string) {
	ids, _ := parseIDs(added)
	fact, _ := f.ask(Question{Related: spell(RelatedSearch{ReaderID: f.writerID(), InstanceIDs: ids})})
	f.refuseLacking(p, fact.Lacking, func(id string) *Text { return problemf("value.unknown_request", id) })
	for _, other := range fact.Requests {
		var problem *Text
		switch title := quoted(other.Title); {
		case other.InstanceID == f.around.InstanceID:
			problem = problemf("value.own_request")
		case len(p.FlowCodes) > 0 && !slices.Contains(p.FlowCodes, other.FlowCode):
			problem = problemf("value.other_flow", title)
		case p.ApprovedOnly && !other.Approved:
			problem = problemf("value.not_approved", title)
		default:
			continue
		}
		f.problems.Addf(at(formPath, p.Field), "field.problem", p.title(), *problem)
	}
}

// related gives a field of the first request that a request field names, or nil if it is empty or unseen.
func (in inputs) related(ref formula.Ref) any {
	ids, _ := in.IDs(ref.Field)
	if len(ids) == 0 {
		return nil
	}
	f := in.filling
	search := RelatedSearch{ReaderID: cmp.Or(f.kept.SetBy[ref.Field], f.writerID()), InstanceIDs: ids[:1]}
	for _, read := range in.field.reads {
		if read.Field == ref.Field && read.Member != "" {
			search.Fields = append(search.Fields, read.Member)
		}
	}
	for _, other := range in.ask(Question{Related: spell(search)}).Requests {
		item := FormItem{Type: other.Types[ref.Member]}
		return item.forFormula(other.Form[ref.Member])
	}
	return nil
}

// RelatedReads lists the fields that the form's formulas read of the request that one field names.
func RelatedReads(items []FormItem, field string) (members []string) {
	for _, reader := range readFields(items, new(Problems)) {
		for _, ref := range reader.reads {
			if ref.Field == field && reader.named[ref].isRelated && !slices.Contains(members, ref.Member) {
				members = append(members, ref.Member)
			}
		}
	}
	return members
}

// Readable returns those of the fields that another request's formula can read, with their types.
func (g *Graph) Readable(form Form, fields []string) (values Form, types map[string]ItemType) {
	for _, field := range fields {
		kind := g.Item(field).Type
		if _, isNumber := form[field].(json.Number); kind == "" && isNumber {
			kind = ItemNumber
		} else if _, isText := form[field].(string); kind == "" && isText {
			kind = ItemInput
		}
		if as := fieldTypes[kind].kind; as != 0 && as != formula.List && !form.IsBlank(field) {
			values, types = withEntry(values, field, form[field]), withEntry(types, field, kind)
		}
	}
	return values, types
}
