package engine

import (
	"cmp"
	"slices"

	"github.com/countersign/countersign/definitions"
)

// Rejection is where a request stood when it was rejected, so that a corrected one can go on from
// there. It is never changed in place.
type Rejection struct {
	NodeID int64 `json:"node"`
	// Visits are those that were live, on every branch, and the way to each. They hold no tasks.
	Visits []Visit `json:"visits"`
}

// Correction says what a resubmit may change, and still go straight back to the node that rejected.
type Correction struct {
	NodeRef
	Fields []string `json:"fields" nullable:"false" doc:"They may include $title and $attachment."`
}

func (s *State) correction(graph *definitions.Graph) *Correction {
	if s.Rejection == nil {
		return nil
	}
	node, shown := graph.Vertex(s.Rejection.NodeID), graph.SightFrom([]int64{0})
	isHidden := func(field string) bool { return !FieldChange{Field: field}.IsShown(shown) }
	fields := slices.DeleteFunc(append([]string{}, node.CorrectableFields...), isHidden)
	return &Correction{NodeRef{node.NodeID, node.NodeName}, fields}
}

// notePassed keeps the nodes whose choices a correction must not change. The way here would not do:
// it forgets a branch that has ended.
func (s *step) notePassed(nodes ...*definitions.Vertex) {
	if s.graph.ResubmitTo != definitions.ResubmitToRejecter && len(s.graph.ReapproveFields) == 0 {
		return
	}
	for _, node := range nodes {
		if i, found := slices.BinarySearch(s.state.Passed, node.NodeID); !found {
			// Clipped, so that the state which the step found is left alone.
			s.state.Passed = slices.Insert(slices.Clip(s.state.Passed), i, node.NodeID)
		}
	}
}

// noteRejection must come before the visits are closed. A branch that has no route has nowhere to go on from.
func (s *step) noteRejection(rejected *Visit) {
	live := s.state.liveVisits()
	isStranded := func(v *Visit) bool { return v.Stranded }
	if s.graph.ResubmitTo != definitions.ResubmitToRejecter || slices.ContainsFunc(live, isStranded) {
		return
	}
	rejection := &Rejection{NodeID: rejected.NodeID}
	for _, visit := range s.state.Visits {
		kept := Visit{
			ID: visit.ID, NodeID: visit.NodeID, From: slices.Clone(visit.From), Repeats: visit.Repeats,
			Live: visit.Live, Asked: visit.Asked,
		}
		for _, approval := range visit.Approvals {
			// It stands, but one from an earlier round is never repeated.
			approval.Void = true
			kept.Approvals = append(kept.Approvals, approval)
		}
		rejection.Visits = append(rejection.Visits, kept)
	}
	s.state.Rejection = rejection
}

// judgeCorrection says whether the approvals from before a rejection can stand after these changes.
func (s *step) judgeCorrection(rejection *Rejection, changes []FieldChange) WhyKind {
	correctable := s.graph.Vertex(rejection.NodeID).CorrectableFields
	for _, change := range changes {
		if !slices.Contains(correctable, change.Field) || slices.Contains(s.graph.ReapproveFields, change.Field) {
			return WhyOtherChange
		}
	}
	before := s.out.Before
	old, now := definitions.NewEvaluator(before.Form).Of(before.Position), s.form()
	for _, visit := range rejection.Visits {
		if when := s.graph.Vertex(visit.NodeID).When; old.Holds(when) != now.Holds(when) {
			return WhyOtherWay
		}
	}
	if s.wayDiffers(changes) {
		return WhyOtherWay
	}
	return WhyCorrected
}

// wayDiffers reports whether a node that has been passed would have chosen otherwise on the changed form.
func (s *step) wayDiffers(changes []FieldChange) bool {
	before := s.out.Before
	old, now := definitions.NewEvaluator(before.Form).Of(before.Position), s.form()
	isChanged := func(field string) bool {
		return slices.ContainsFunc(changes, func(change FieldChange) bool { return change.Field == field })
	}
	return slices.ContainsFunc(s.state.Passed, func(id int64) bool {
		node := s.graph.Vertex(id)
		return old.Holds(node.When) != now.Holds(node.When) ||
			slices.ContainsFunc(node.Exits, func(x definitions.Exit) bool { return x.Choose(old) != x.Choose(now) }) ||
			slices.ContainsFunc(node.PeopleFields(), isChanged) ||
			(s.graph.Unfilled(node, before.Form) == nil && s.graph.Unfilled(node, s.state.Form) != nil)
	})
}

// backToRejecter opens again whatever the rejection ended. Each is a new visit, as after a return: it
// asks all its people, and holds if it finds none.
func (s *step) backToRejecter(rejection *Rejection) {
	s.out.Records[0].ReturnedTo = rejection.NodeID
	s.state.StandsSince = cmp.Or(s.state.StandsSince, s.state.Round-1)
	for _, was := range rejection.Visits {
		was.Live = false
		s.state.Visits = append(s.state.Visits, &was)
	}
	for _, was := range rejection.Visits {
		if was.Live {
			s.reviseSignatures(func(signature *Signature) bool { return signature.VisitID != was.ID })
			node := s.graph.Vertex(was.NodeID)
			again := s.newVisit(node, nil)
			again.From, again.Repeats, again.Cause = slices.Clone(was.From), was.Repeats, returned
			s.enter(node, again)
		}
	}
}
