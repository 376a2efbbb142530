package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/countersign/countersign/definitions"
)

// Query asks the directory for enabled users: these users, the members of these roles or
// departments, these departments' leaders, or these users' managers.
type Query struct {
	Type definitions.ApproverType `json:"type"`
	// IDs is a comma string, so that a Query can be a map key.
	IDs string `json:"ids"`
}

// Directory holds the answers gathered for one command. Each lists a person once, in the order of
// the query's ids and then by user id.
type Directory map[Query][]Person

// lookUp returns the directory's answer. If it has none yet, the question is noted, and the step
// will be thrown away and decided again.
func (s *step) lookUp(kind definitions.ApproverType, ids ...int64) (people []Person, known bool) {
	if len(ids) == 0 {
		return nil, true
	}
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = strconv.FormatInt(id, 10)
	}
	query := Query{Type: kind, IDs: strings.Join(words, ",")}
	people, known = s.directory[query]
	if !known && !slices.Contains(s.needs, query) {
		s.needs = append(s.needs, query)
	}
	return people, known
}

// approvers resolves a node's people on arrival.
func (s *step) approvers(node *definitions.Vertex) (people []Person, known bool) {
	kind, ids := node.ApproverType, node.ApproverIDs
	switch kind {
	case definitions.Manager:
		ids = []int64{s.state.Applicant.ID}
	case definitions.FormField:
		kind = definitions.Users
		for _, field := range node.ApproverID.Words() {
			named, _ := s.state.Form.IDs(field)
			ids = append(ids, named...)
		}
	}
	people, known = s.lookUp(kind, ids...)
	if known && len(people) == 0 && node.EmptyApproverStrategy == definitions.AskDefault && node.DefaultApproverID > 0 {
		return s.lookUp(definitions.Users, node.DefaultApproverID)
	}
	return people, known
}

// targets resolves people whom the command names. It returns nil if the step cannot go on.
func (s *step) targets(path string, ids ...int64) []Person {
	people, known := s.lookUp(definitions.Users, ids...)
	if !known {
		return nil
	}
	for _, id := range ids {
		if !slices.ContainsFunc(people, func(p Person) bool { return p.ID == id }) {
			s.refuse(Refuse(Invalid, "unknown_user", "User %d does not exist or is disabled. Choose someone else.", "用户 %d 不存在或已停用，请选择其他人。", id).At(path))
			return nil
		}
	}
	return people
}
