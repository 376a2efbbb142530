// Package analysis answers questions about flows by running the real engine: who would be asked,
// which forms slip through, and why a request went as it did. It writes nothing.
package analysis

import (
	"slices"
	"strconv"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/fault"
)

// Company answers the engine's questions, each once.
type Company struct {
	// Now is when requests are played, for forms that read $today.
	Now   time.Time
	ask   func(engine.Query) (engine.Answer, error)
	known engine.Directory
}

// NewCompany wraps a directory.
func NewCompany(ask func(engine.Query) (engine.Answer, error)) *Company {
	return &Company{Now: time.Unix(0, 0), ask: ask, known: engine.Directory{}}
}

// Under puts the requests that are played on a graph, and on any other with its FlowID, under these controls.
func (c *Company) Under(graph *definitions.Graph, controls []definitions.Control) *Company {
	c.known[engine.ControlsQuery(graph)] = engine.Answer{Controls: controls}
	return c
}

func (c *Company) answer(query engine.Query) (engine.Answer, error) {
	if answer, known := c.known[query]; known {
		return answer, nil
	}
	answer, err := c.ask(query)
	if err == nil {
		c.known[query] = answer
	}
	return answer, err
}

// Lenient compiles a flow for forms that are not finished, and approvers who fill nothing in.
func Lenient(flow definitions.Flow) (*definitions.Graph, fault.Problems) {
	flow.FormItems, flow.Nodes = optional(flow.FormItems), slices.Clone(flow.Nodes)
	for i := range flow.Nodes {
		flow.Nodes[i].RequiredFields, flow.Nodes[i].CalendarID = nil, 0
	}
	return definitions.Compile(flow)
}

func optional(items []definitions.FormItem) []definitions.FormItem {
	items = slices.Clone(items)
	for i := range items {
		item := &items[i]
		item.Required, item.Columns = false, optional(item.Columns)
		if item.IsComputed() {
			item.Min = ""
		}
	}
	return items
}

// Edit is what an approver changes in the form.
type Edit struct {
	NodeID      int64            `json:"nodeId"`
	FormContent definitions.Form `json:"formContent"`
}

// Request is a request to play.
type Request struct {
	Applicant engine.Person
	Form      definitions.Form
	// Later are the values of fields that the applicant may not write.
	Later definitions.Form
	// Edits are made in turn, each at the first approval of its node after the one before.
	Edits []Edit
	// InstanceID and SubmittedAt are set for a request of the past.
	InstanceID  int64
	SubmittedAt time.Time
	// Shows is what the reader may see, which decides the controls that are named. Nil is the applicant's sight.
	Shows definitions.Sight
	// fromLast has the last of the people who are equally good for the controls approve, not the first.
	fromLast bool
}

// Outcome is how a played request ends.
type Outcome string

// The outcomes.
const (
	Approved Outcome = "approved"
	// Held waits for an administrator.
	Held Outcome = "held"
	// Loops comes back to a node again and again, until someone edits or rejects.
	Loops Outcome = "loops"
)

// run is a request that everyone approves.
type run struct {
	whys      []engine.Why
	outcome   Outcome
	decisions int
	// form is as it stood last.
	form definitions.Form
}

// maxVisits is how often a node may be asked with one form before the request counts as looping.
// Branches that meet without a join ask a node once each.
const maxVisits = 3

// play runs a request until it ends, or until it has made a choice that satisfies until. A refusal
// is returned as the error.
func play(graph *definitions.Graph, company *Company, request Request, until func(engine.Why) bool) (r run, err error) {
	state := &engine.State{InstanceID: request.InstanceID, Form: request.Later, SubmittedAt: request.SubmittedAt}
	command := engine.Command{
		Action: engine.Start, Operator: &request.Applicant, Title: new("Preview"), Form: request.Form,
	}
	visits := map[int64]int{}
	for {
		result := engine.Decide(graph, state, command, company.Now, company.known)
		r.decisions++
		for _, query := range result.Needs {
			if _, err := company.answer(query); err != nil {
				return r, err
			}
		}
		if result.Needs != nil {
			continue
		} else if result.Refusal != nil && result.Refusal.Name == "routing_loop" {
			r.outcome = Loops
			return r, nil
		} else if result.Refusal != nil {
			return r, result.Refusal
		}
		for _, why := range result.Decision.Whys {
			if staffs(why) {
				visits[why.NodeID]++
			}
			if visits[why.NodeID] > maxVisits {
				r.outcome = Loops
				return r, nil
			}
			r.whys = append(r.whys, why)
			if until != nil && until(why) {
				return r, nil
			}
		}
		state = result.Decision.State
		r.form = state.Form
		nodeID, tasks := nextTasks(state, request.Edits)
		if tasks == nil {
			r.outcome = Approved
			if state.Status.IsLive() {
				r.outcome = Held
			}
			return r, nil
		}
		if request.fromLast {
			slices.Reverse(tasks)
		}
		if command, err = company.approval(graph, state, tasks); err != nil {
			return r, err
		}
		if graph.Vertex(nodeID).NodeType == definitions.Work {
			command.Action = engine.Complete
		}
		if len(request.Edits) > 0 && request.Edits[0].NodeID == nodeID {
			command.Form, request.Edits = request.Edits[0].FormContent, request.Edits[1:]
			clear(visits)
		}
	}
}

// nextTasks are the Pending tasks of the oldest visit that has any, unless the node of the next edit has.
func nextTasks(state *engine.State, edits []Edit) (nodeID int64, next []*engine.Task) {
	isNotPending := func(t *engine.Task) bool { return t.Status != engine.Pending }
	for _, visit := range state.Visits {
		pending := slices.DeleteFunc(slices.Clone(visit.Tasks), isNotPending)
		if len(pending) > 0 && (next == nil || (len(edits) > 0 && edits[0].NodeID == visit.NodeID)) {
			nodeID, next = visit.NodeID, pending
		}
	}
	return nodeID, next
}

// approval decides the first of these tasks whose person does most for the controls.
func (c *Company) approval(
	graph *definitions.Graph, state *engine.State, tasks []*engine.Task,
) (engine.Command, error) {
	command := engine.Command{Action: engine.Approve, Operator: &tasks[0].Assignee, TaskID: tasks[0].ID}
	controls, best := c.known[engine.ControlsQuery(graph)].Controls, -1
	for _, task := range tasks {
		userID := task.Assignee.ID
		if best == len(controls) || len(controls) == 0 {
			break
		}
		answer, err := c.answer(engine.Query{Topic: engine.AboutPosition, IDs: strconv.FormatInt(userID, 10)})
		if err != nil {
			return command, err
		}
		isNew := !slices.ContainsFunc(state.Signatures.Approvals, func(s engine.Signature) bool { return s.UserID == userID })
		worth := 0
		for _, control := range controls {
			if isNew && control.Needs.Includes(userID, answer.Position) {
				worth++
			}
		}
		if worth > best {
			best, command.Operator, command.TaskID, command.InPerson = worth, &task.Assignee, task.ID, &answer.Position
		}
	}
	return command, nil
}

var staffingKinds = []engine.WhyKind{
	engine.WhyNamed, engine.WhyDefault, engine.WhyManager, engine.WhySkipped, engine.WhyHeld,
}

// staffs reports whether this is the Why that says whom a visit asks or tells.
func staffs(why engine.Why) bool { return slices.Contains(staffingKinds, why.Kind) }
