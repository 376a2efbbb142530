package engine_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// This file reads a request's history as an auditor would. It uses nothing of the gate: no Judge, Guard,
// Signatures or Verdicts.

// policy is a control in the auditor's own terms. It applies if its field is empty or above the threshold.
type policy struct {
	name          string
	field         string
	above         string
	clerksOnly    bool
	only          []int64
	count         int
	covers        []string
	barsApplicant bool
	barsPayee     bool
}

// entry is an approval or a waiver.
type entry struct {
	userID  int64
	isClerk bool
	form    definitions.Form
	taskID  int64
	visitID int
	waives  int64
	// doubtful marks one of which a naive reading cannot tell whether it stands.
	doubtful bool
}

type auditor struct {
	r       *request
	entries []*entry
	// from and nodeOf remember the visits that the state forgets.
	from   map[int][]int
	nodeOf map[int]int64
	// openAtRejection are the visits that the last rejection ended.
	openAtRejection []int
}

func newAuditor(r *request) *auditor {
	return &auditor{r: r, from: map[int][]int{}, nodeOf: map[int]int64{}}
}

// wayTo lists a visit and all that led to it, latest first.
func (a *auditor) wayTo(visitID int) []int {
	way := []int{visitID}
	for i := 0; i < len(way); i++ {
		for _, id := range a.from[way[i]] {
			if !slices.Contains(way, id) {
				way = append(way, id)
			}
		}
	}
	slices.Sort(way)
	slices.Reverse(way)
	return way
}

func (a *auditor) visitOf(taskID int64) int {
	if i := slices.IndexFunc(a.r.rows, func(row *taskRow) bool { return row.ID == taskID }); i >= 0 {
		return a.r.rows[i].visitID
	}
	return 0
}

func (a *auditor) strike(goes func(*entry) bool) { a.entries = slices.DeleteFunc(a.entries, goes) }

// read takes in one step.
func (a *auditor) read(step *engine.Decision, inPerson bool) {
	acting := 0
	for _, record := range step.Records {
		if acting == 0 {
			acting = a.visitOf(record.TaskID)
		}
		a.readRecord(step, record, inPerson)
	}
	for _, visit := range step.State.Visits {
		a.from[visit.ID], a.nodeOf[visit.ID] = slices.Clone(visit.From), visit.NodeID
	}
	if step.State.Status == engine.Rejected && step.Before.Status.IsLive() {
		a.openAtRejection = openVisits(step.Before)
	}
	a.readRework(step, acting)
}

func openVisits(state *engine.State) (ids []int) {
	for _, visit := range state.Visits {
		if visit.Live {
			ids = append(ids, visit.ID)
		}
	}
	return ids
}

func (a *auditor) readRecord(step *engine.Decision, record engine.Record, inPerson bool) {
	visitID := a.visitOf(record.TaskID)
	approves := record.Action == engine.RecordApprove || (record.Action == engine.RecordAddSign &&
		record.Position == engine.After && a.r.graph.Vertex(record.NodeID).NodeType == definitions.Approval)
	switch {
	case (approves || record.Action == engine.RecordWaive) && record.Operator != nil && inPerson:
		e := &entry{userID: record.Operator.ID, form: maps.Clone(step.State.Form), taskID: record.TaskID, visitID: visitID}
		e.isClerk = slices.Contains(a.r.company.members[unit{definitions.Roles, a.r.company.unitID("clerks")}], e.userID)
		// It is given on condition that those who were added agree.
		e.doubtful = record.Action == engine.RecordAddSign
		if record.Control != nil {
			e.waives = record.Control.ControlID
		}
		a.entries = append(a.entries, e)
	case record.Action == engine.RecordTakeBack:
		a.strike(func(e *entry) bool { return e.taskID == record.TaskID })
	case record.Action == engine.RecordResubmit && record.ReturnedTo != 0:
		a.strike(func(e *entry) bool { return slices.Contains(a.openAtRejection, e.visitID) })
	case record.Action == engine.RecordResubmit || record.Action == engine.RecordReapprove:
		a.entries = nil
	}
	if record.ReturnedTo != 0 && record.Action != engine.RecordResubmit {
		way := a.wayTo(visitID)[1:]
		target := way[slices.IndexFunc(way, func(id int) bool { return a.nodeOf[id] == record.ReturnedTo })]
		a.strike(func(e *entry) bool {
			stillOpen := slices.Contains(openVisits(step.State), e.visitID)
			return slices.Contains(a.wayTo(e.visitID), target) && !stillOpen
		})
	}
}

// readRework strikes the approvals on the other branches of a fork that the step has come back to.
func (a *auditor) readRework(step *engine.Decision, acting int) {
	way := a.wayTo(acting)
	for _, event := range step.Events {
		i := slices.IndexFunc(way, func(id int) bool { return a.nodeOf[id] == event.NodeID })
		if i < 0 || event.Kind == engine.Left || step.Records[0].ReturnedTo != 0 {
			continue
		}
		newWay := a.wayTo(event.VisitID)
		a.strike(func(e *entry) bool {
			if slices.Contains(way, e.visitID) || !slices.Contains(a.wayTo(e.visitID), way[i]) {
				return false
			}
			e.doubtful = true
			isFork := a.r.graph.Vertex(event.NodeID).NodeType == definitions.Fork
			return isFork && slices.Contains(newWay, way[i]) && a.comesOnlyFrom(e.visitID, way[i]) &&
				!slices.Contains(newWay, e.visitID)
		})
	}
}

func (a *auditor) comesOnlyFrom(visitID, root int) bool {
	strays := func(id int) bool { return !a.comesOnlyFrom(id, root) }
	return visitID == root || (len(a.from[visitID]) > 0 && !slices.ContainsFunc(a.from[visitID], strays))
}

func (p policy) appliesTo(form definitions.Form) bool {
	return p.field == "" || form[p.field] == nil || fmt.Sprint(form[p.field]) > p.above
}

func (p policy) bars(form definitions.Form, userID int64) bool {
	isPayee := fmt.Sprint(form["payee"]) == fmt.Sprint(userID)
	return p.appliesTo(form) && ((p.barsApplicant && userID == 1) || (p.barsPayee && isPayee))
}

// isMet gives the doubtful entries the benefit of the doubt, or not.
func (a *auditor) isMet(p policy, lenient bool) bool {
	form, people := a.r.state.Form, map[int64]bool{}
	for _, e := range a.entries {
		differs := func(field string) bool { return fmt.Sprint(e.form[field]) != fmt.Sprint(form[field]) }
		switch {
		case differs(p.field) || slices.ContainsFunc(p.covers, differs) || (e.doubtful && !lenient):
		case e.waives == a.r.company.unitID(p.name):
			return true
		case e.waives != 0 || p.bars(form, e.userID):
		case (p.clerksOnly && !e.isClerk) || (p.only != nil && !slices.Contains(p.only, e.userID)):
		default:
			people[e.userID] = true
		}
	}
	return !p.appliesTo(form) || len(people) >= p.count
}
