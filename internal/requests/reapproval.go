package requests

import (
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// Reapproval says which of the caller's edits would send a request back to its entry.
type Reapproval struct {
	Fields      []string `json:"fields" nullable:"false" doc:"A change to one of these editable fields starts a new round."`
	MaybeFields []string `json:"maybeFields" nullable:"false" doc:"A change to one of these does if it changes the way taken, or a field in reapproveFields that is computed from it."`
}

func (d *Detail) addReapproval(graph *definitions.Graph, state *engine.State, callerID int64) {
	d.Reapproval = Reapproval{[]string{}, []string{}}
	if !state.Status.IsLive() {
		return
	}
	byOther := func(signature engine.Signature) bool { return signature.UserID != callerID }
	for _, field := range d.EditableFields {
		isWatched := slices.Contains(graph.ReapproveFields, field)
		reads := func(watched string) bool { return slices.Contains(graph.Inputs(watched), field) }
		if isWatched && slices.ContainsFunc(state.Signatures.Approvals, byOther) {
			d.Reapproval.Fields = append(d.Reapproval.Fields, field)
		} else if isWatched || slices.ContainsFunc(graph.ReapproveFields, reads) {
			d.Reapproval.MaybeFields = append(d.Reapproval.MaybeFields, field)
		}
	}
}
