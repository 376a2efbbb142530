package engine

import (
	"slices"

	"github.com/countersign/countersign/definitions"
)

// PastRecord is a record of a request that ended before signatures were kept.
type PastRecord struct {
	Action RecordAction
	NodeID int64
	// Signature names the record's task and visit. It has a UserID if a person approved.
	Signature  Signature
	ReturnedTo int64
	// ReturnedToVisit is the latest visit to that node before the record's own.
	ReturnedToVisit int
	Changes         []FieldChange
}

// Recalled gives an ended request the signatures that its records tell of, for Judge. Its visits are forgotten, so
// recallSignatures has nothing to go by. The records do not show what a loop has cancelled on another branch.
func Recalled(graph *definitions.Graph, state *State, agentID int64, records []PastRecord) *State {
	signed, revision, nodes := Signatures{Whole: true}, 0, map[int]int64{}
	cancel := func(is func(Signature) bool) { signed.Approvals = slices.DeleteFunc(signed.Approvals, is) }
	rejectedVisit := 0
	for _, record := range records {
		for _, change := range record.Changes {
			digest := digestOf(definitions.Form{change.Field: change.Old}, change.Field)
			signed.Former = append(signed.Former, FormerValue{change.Field, revision, digest})
		}
		revision++
		signature := record.Signature
		switch target := graph.Vertex(record.ReturnedTo); {
		case signature.UserID != 0:
			// One that was given since the upgrade knows where its giver stood.
			isKept := func(kept Signature) bool { return kept.TaskID == signature.TaskID }
			if i := slices.IndexFunc(state.Signatures.Approvals, isKept); i >= 0 {
				signature = state.Signatures.Approvals[i]
			}
			signature.FormRevision, nodes[signature.VisitID] = revision, record.NodeID
			signed.Approvals = append(signed.Approvals, signature)
		case record.Action == RecordTakeBack:
			cancel(func(s Signature) bool { return s.TaskID == signature.TaskID })
		case record.Action == RecordResubmit && target != nil:
			cancel(func(s Signature) bool { return s.VisitID == rejectedVisit })
		case record.Action == RecordResubmit || record.Action == RecordReapprove:
			signed.Approvals = nil
		case target != nil:
			follows := graph.After(target)
			cancel(func(s Signature) bool {
				node := graph.Vertex(nodes[s.VisitID])
				return s.VisitID == record.ReturnedToVisit || (s.VisitID > record.ReturnedToVisit && follows(node))
			})
		case record.Action == RecordReject:
			rejectedVisit = signature.VisitID
		}
	}
	recalled := *state
	recalled.Signatures, recalled.AgentID = signed, agentID
	return &recalled
}
