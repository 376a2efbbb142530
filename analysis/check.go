package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// Finding is something wrong with a flow.
type Finding struct {
	Rule         string `json:"rule" required:"true" enum:"invalid,no_route,no_human,unreachable,shadowed_link,dead_link,unmerged_branches,empty_approver,may_be_skipped,incomplete,unresolved_name,missing_reference,lookup_gap,shadowed_row,no_effect,not_a_user_field,never_shown,never_filled,may_be_omitted,key_reused,field_in_use"`
	Severity     string `json:"severity" required:"true" enum:"error,warning,info" doc:"Only an error stops a flow from being published."`
	NodeID       *int64 `json:"nodeId" required:"true" doc:"The node, or a link's source; null for the whole flow."`
	TargetNodeID int64  `json:"targetNodeId,omitempty" doc:"Where the link leads."`
	Message      string `json:"message" required:"true"`

	Example   definitions.Form `json:"example,omitzero" doc:"A form that shows the fault. The engine has been run on it."`
	Edits     []Edit           `json:"edits,omitempty" doc:"What approvers must change, in this order, for the example to do that."`
	Applicant *engine.Person   `json:"applicant,omitempty" doc:"Who must submit the example, if conditions look at the applicant."`
}

// Report is the result of a check.
type Report struct {
	Findings []Finding `json:"findings" required:"true" nullable:"false"`
	Complete bool      `json:"complete" required:"true" doc:"If false, there may be more than was found, and a finding says why."`
}

// Directory is today's company, as a check needs it.
type Directory struct {
	Ask func(engine.Query) (engine.Answer, error)
	// Now is the moment of the check.
	Now time.Time
	// Applicants returns one person for each position that people have.
	Applicants func() ([]Applicant, error)
	// Lapsed, if set, finds those of the references that cannot be used.
	Lapsed func([]definitions.Reference) ([]Lapsed, error)
}

type checker struct {
	Report
	pick     Pick
	graph    *definitions.Graph
	trial    *definitions.Graph
	vertices []*vertex
	// nobody marks the nodes whose fixed approvers do not exist.
	nobody region
	// company is today's, or nil.
	company *Company
	// decisions is what is left for trying examples on the engine.
	decisions int
	// external says that only programs start the flow. omissible are the switches noted as such.
	external  bool
	omissible []string
}

// Check examines a definition as if it were being published. Without a directory, it takes everyone
// whom the flow names to exist.
func Check(d definitions.Definition, today *Directory, pick Pick) (Report, error) {
	c := &checker{Report: Report{Findings: []Finding{}, Complete: true}, pick: pick, nobody: region{}, decisions: 4000}
	d.IsDraft, c.external = 0, d.FormType == definitions.FormExternal
	if problems := d.Validate(); problems != nil {
		c.invalid(d, problems)
		return c.Report, nil
	}
	blocked, err := c.lapsedReferences(&d, today)
	if blocked || err != nil {
		c.Complete = false
		return c.Report, err
	}
	c.graph, _ = definitions.Compile(d.Flow)
	c.idleSettings()
	c.misusedFields()
	c.idleCorrections()
	c.neverShown()
	c.vertices = inOrder(c.graph)
	applicants := namedPositions(c.vertices)
	if today != nil {
		c.company = NewCompany(today.Ask)
		c.company.Now = today.Now
		if err := c.findPeople(c.company); err != nil {
			return c.Report, err
		}
		if c.graph.ReadsApplicant {
			applicants, err = today.Applicants()
			if err != nil {
				return c.Report, err
			}
		}
	} else if c.graph.ReadsApplicant {
		c.cutShort(text.Of("check.needs_directory"))
	}
	c.trial = c.forTrials(d.Flow)
	c.search(newSpace(c.graph, c.vertices, applicants))
	rank := []string{"no_human", "no_route", "empty_approver"}
	slices.SortStableFunc(c.Findings, func(a, b Finding) int {
		return cmp.Compare(uint(slices.Index(rank, a.Rule)), uint(slices.Index(rank, b.Rule)))
	})
	return c.Report, nil
}

func (c *checker) invalid(d definitions.Definition, problems fault.Problems) {
	for _, problem := range problems {
		finding := Finding{Rule: "invalid", Severity: "error", Message: c.pick(problem.Message)}
		if i := indexIn(problem.Path, "nodes"); i >= 0 && i < len(d.Nodes) {
			finding.NodeID = &d.Nodes[i].NodeID
		} else if i := indexIn(problem.Path, "nodeLinks"); i >= 0 && i < len(d.NodeLinks) {
			finding.NodeID, finding.TargetNodeID = &d.NodeLinks[i].SourceNodeID, d.NodeLinks[i].TargetNodeID
		}
		c.Findings = append(c.Findings, finding)
	}
	c.Complete = false
}

// indexIn gives the element of this list that a path such as "nodes[2].signType" starts at, or -1.
func indexIn(path, list string) (i int) {
	if _, err := fmt.Sscanf(path, list+"[%d]", &i); err != nil {
		return -1
	}
	return i
}

// warn adds a finding about a node, whose name is the message's first argument.
func (c *checker) warn(rule string, node *vertex, key text.Key, args ...any) *Finding {
	node = node.Shown()
	message := c.pick(text.Of(key, append([]any{node.NodeName}, args...)...))
	c.Findings = append(c.Findings, Finding{Rule: rule, Severity: "warning", NodeID: &node.NodeID, Message: message})
	return &c.Findings[len(c.Findings)-1]
}

func (c *checker) cutShort(why text.Text) {
	c.Findings = append(c.Findings, Finding{Rule: "incomplete", Severity: "info", Message: c.pick(why)})
	c.Complete = false
}

func (c *checker) findPeople(company *Company) error {
	for _, node := range c.graph.Nodes() {
		if !node.AsksPeople() {
			continue
		}
		fallback, err := company.answer(engine.Query{IDs: fmt.Sprint(node.DefaultApproverID)})
		if err != nil {
			return err
		} else if node.EmptyApproverStrategy == definitions.AskDefault && len(fallback.People) > 0 {
			continue
		}
		skips := node.WaitsForPeople() && node.EmptyApproverStrategy == definitions.SkipEmpty
		if node.ApproverType.StartsFromPerson() && skips {
			c.warn("may_be_skipped", node, "check.may_skip").Severity = "info"
		}
		if node.ApproverType.StartsFromPerson() || node.ApproverType == definitions.FormField {
			continue
		}
		named, err := company.answer(engine.Query{Type: node.ApproverType, IDs: string(node.ApproverID)})
		c.nobody[node] = len(named.People) == 0
		switch {
		case err != nil:
			return err
		case !c.nobody[node]:
		case skips || node.NodeType == definitions.CC:
			c.warn("empty_approver", node, "check.nobody_skips")
		default:
			c.warn("empty_approver", node, "check.nobody_holds")
		}
	}
	return nil
}

// namedPositions makes up an applicant for each department and role that a condition names.
func namedPositions(vertices []*vertex) []Applicant {
	all := []Applicant{{}}
	note := func(condition *definitions.Condition) {
		for _, c := range condition.Comparisons() {
			ids, _ := definitions.Form{"": string(c.Value)}.IDs("")
			for _, id := range ids {
				if readsPosition(c.Field) {
					inDept := Applicant{Position: definitions.Position{DeptIDs: []int64{id}}}
					withRole := Applicant{Position: definitions.Position{RoleIDs: []int64{id}}}
					all = append(all, inDept, withRole)
				}
			}
		}
	}
	for _, v := range vertices {
		note(v.When)
		for _, exit := range v.Exits {
			for _, edge := range exit {
				note(edge.When)
			}
		}
	}
	return all
}

func (c *checker) search(s *space) {
	skips := map[*vertex]set{}
	for _, node := range c.vertices {
		if !node.WaitsForPeople() || node.EmptyApproverStrategy != definitions.SkipEmpty {
			continue
		}
		fields := node.PeopleFields()
		if (fields != nil || c.nobody[node]) && !c.graph.ComputesPeople(node) {
			skips[node] = anyForm
			for _, field := range fields {
				skips[node] = s.and(skips[node], s.absent(field))
			}
		}
	}
	plain := s.sweep(c.vertices, skips, false)
	if !s.spent() {
		c.unattended(plain, skips)
	}
	edited := s.sweep(c.vertices, skips, true)
	if !s.spent() {
		c.unrouted(plain, edited)
		c.unmerged(edited)
	}
	sure := len(c.Findings)
	c.deadEnds(edited)
	// That something never happens is known only if everything was tried.
	if s.spent() || s.inexact != nil || (c.graph.ReadsApplicant && s.applicants[0].ID == 0) {
		c.Findings = c.Findings[:sure]
	}
	switch {
	case s.spent():
		c.cutShort(text.Of("check.cut_short"))
	case s.inexact != nil:
		names := make([]string, len(s.inexact))
		for i, field := range s.inexact {
			names[i] = c.graph.Item(field).Name()
		}
		c.cutShort(text.Of("check.not_all_tried", strings.Join(names, ", ")))
	}
	for _, node := range c.graph.Nodes() {
		if !slices.Contains(c.vertices, node) && node.NodeType != definitions.End {
			c.warn("unreachable", node, "check.unlinked")
		}
	}
}
