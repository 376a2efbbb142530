package analysis

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// A firm of six. Role 1 is held by 2 and 3, and role 2 by 3, 4 and 5. Users 1 and 2 are in department 7.
var (
	holders  = map[int64][]int64{1: {2, 3}, 2: {3, 4, 5}}
	managers = map[int64]int64{1: 4, 2: 5, 3: 5, 4: 5}
	everyone = []int64{1, 2, 3, 4, 5, 6}
)

func positionOf(userID int64) (position definitions.Position) {
	for _, role := range []int64{1, 2} {
		if slices.Contains(holders[role], userID) {
			position.RoleIDs = append(position.RoleIDs, role)
		}
	}
	if userID < 6 {
		position.DeptIDs = []int64{7 + userID/3}
	}
	return position
}

func askFirm(query engine.Query) (answer engine.Answer, _ error) {
	ids, _ := definitions.ParseIDs(query.IDs)
	for _, id := range ids {
		found := map[definitions.ApproverType][]int64{
			definitions.Users: {id}, definitions.Roles: holders[id], definitions.Manager: {managers[id]},
		}
		for _, userID := range found[query.Type] {
			person := engine.Person{ID: userID, NickName: fmt.Sprint("User ", userID)}
			if slices.Contains(everyone, userID) && !slices.Contains(answer.People, person) {
				answer.People = append(answer.People, person)
			}
		}
		answer.Position = positionOf(id)
	}
	return answer, nil
}

func firmWith(controls ...definitions.Control) *Directory {
	return &Directory{
		Ask: askFirm, Controls: controls,
		Applicants: func() (all []Applicant, _ error) {
			for _, id := range everyone {
				all = append(all, Applicant{engine.Person{ID: id}, positionOf(id)})
			}
			return all, nil
		},
		Among: func(scope definitions.Scope, ids []int64) ([]int64, error) {
			return slices.DeleteFunc(slices.Clone(ids), func(id int64) bool { return !scope.Includes(id, positionOf(id)) }), nil
		},
		Superiors: func(definitions.ApproverType) ([]int64, error) { return []int64{4, 5}, nil },
	}
}

// control reads "when" as condition does.
func control(fields obj) (c definitions.Control) {
	if when, _ := fields["when"].(string); when != "" {
		fields["when"] = condition(when)
	} else {
		delete(fields, "when")
	}
	fields["name"], fields["flowCodes"] = "Rule", []string{"f"}
	data, _ := json.Marshal(fields)
	if err := json.Unmarshal(data, &c); err != nil {
		panic(err)
	}
	return c
}

func users(ids ...int64) obj { return obj{"userIds": ids} }

func byUsers(ids string, more ...obj) obj {
	settings := obj{"approverId": ids}
	for _, some := range more {
		for key, value := range some {
			settings[key] = value
		}
	}
	return settings
}

func TestControlFindings(t *testing.T) {
	const (
		amount   = `[{"field": "n", "type": "number", "required": true}, {"field": "u", "type": "user", "max": 1}]`
		optional = `[{"field": "n", "type": "number"}]`
		doubled  = `[{"field": "n", "type": "number", "required": true}, {"field": "d", "type": "number", "formula": "n * 2 - 999", "required": true}]`
	)
	large := func() obj { return obj{"when": "n > 1000", "needs": users(3)} }
	cfo, all := byUsers("3"), obj{"signType": 1}
	readOnly := []obj{{"permissionType": 1, "fieldKeys": "n"}, {"permissionType": 2, "fieldKeys": "u"}}
	for name, c := range map[string]struct {
		flow    definitions.Definition
		control obj
		// want are the beginnings of the findings, and says is in the first one's message.
		want []string
		says string
	}{
		"met": {flow: flow(amount, obj{"B": cfo}, "A>B if n > 1000", "A>E"), control: large()},
		"a limit that is too high": {
			flow(amount, obj{"B": cfo}, "A>B if n > 5000", "A>E"), large(), []string{`control A {"n":5000} [1 3]`}, "past nobody",
		},
		"an empty field": {
			flow(optional, obj{"B": cfo}, "A>B if n > 1000", "A>E"), large(), []string{`control A {} [1 3]`}, "is empty",
		},
		"an amount that an approver fills in": {
			flow(amount, obj{"B": cfo, "A": byUsers("2", edits("n"), obj{"requiredFields": "n"}), "applicantFieldPermissions": readOnly},
				"A>B if n > 5000", "A>E"), large(), []string{`control A {"n":5000}`}, "",
		},
		"a field that is gone": {flow(optional, nil, "A"), obj{"covers": []string{"x"}}, []string{"control"}, "does not fit"},
		"work is no approval":  {flow(amount, obj{"A": byUsers("3", obj{"nodeType": 12})}, "A>B"), large(), []string{"control"}, ""},
		"one person twice":     {flow(amount, nil, "A>B"), obj{"count": 2}, []string{"control"}, "at most 1"},
		"any one of two":       {flow(amount, obj{"A": byUsers("2,3")}, "A"), obj{"count": 2}, []string{"control"}, "at most 1"},
		"both of two":          {flow: flow(amount, obj{"A": byUsers("2,3", all)}, "A"), control: obj{"count": 2}},
		"two nodes with other people": {
			flow: flow(amount, obj{"A": byUsers("1,2"), "B": byUsers("3,4")}, "A>B"), control: obj{"count": 2},
		},
		"two nodes with the same people": {
			flow(amount, obj{"A": byUsers("2,3"), "B": byUsers("2,3")}, "A>B"), obj{"count": 2}, []string{"control_may_hold"}, "same person",
		},
		"someone else may be first": {flow(amount, obj{"A": byUsers("2,3")}, "A"), large(), []string{"control_may_hold A"}, "do not count"},
		"a manager who may count": {
			flow(amount, obj{"A": obj{"approverType": 5}}, "A"), obj{"needs": users(5)}, []string{"control_may_hold A"}, "whom",
		},
		"no manager counts": {flow(amount, obj{"A": obj{"approverType": 5}}, "A"), large(), []string{"control"}, ""},
		"a timeout": {
			flow(amount, obj{"A": byUsers("3", obj{"timeoutHours": 1, "timeoutAction": 1})}, "A"), large(),
			[]string{"control_may_hold A"}, "timeout",
		},
		"a barred applicant": {
			flow(amount, obj{"B": byUsers("3,4")}, "A>B"), obj{"bars": []string{"$applicant"}}, []string{"control_may_hold A"}, "only one",
		},
		"too many to bar": {flow: flow(amount, obj{"A": byUsers("2,3,4")}, "A"), control: obj{"bars": []string{"$applicant", "u"}}},
		"a department's control": {
			flow(amount, nil, "A"), obj{"when": "$applicant.deptId = 8", "needs": users(3)}, []string{`control {"n":1} by 3`}, "",
		},
		"a formula that it cannot steer": {
			flow(doubled, obj{"B": cfo}, "A>B if d > 5000", "A>E"), obj{"when": "d > 4999", "needs": users(3)},
			[]string{"control_may_hold"}, "cannot tell",
		},
		"an edit before the link": {
			flow: flow(amount, obj{"A": edits("n"), "B": cfo}, "A>B if n > 1000", "A>E"), control: large(),
		},
		"an edit after the approval": {
			flow(amount, obj{"A": cfo, "B": edits("n")}, "A>B"), large(), []string{"control_may_hold B"}, "old value",
		},
		"an edit that is approved again": {
			flow: flow(amount, obj{"A": cfo, "B": edits("n"), "reapproveFields": "n"}, "A>B"), control: large(),
		},
		"a late edit before the approval": {
			flow: flow(amount, obj{"B": edits("n"), "D": cfo}, "A>B if n > 5", "A>D", "B>D"), control: large(),
		},
		"an edit that the way taken demands": {
			flow(optional, obj{"A": byUsers("2", edits("n"), obj{"requiredFields": "n"}), "B": cfo}, "G>A if n empty", "G>B", "A>E"),
			obj{"needs": users(3)}, []string{"late_edit A", "control_may_hold A"}, "",
		},
		"a late edit that no control covers": {
			flow(amount, obj{"B": edits("n")}, "A>D if n > 5", "A>B"), obj{}, []string{"late_edit B"}, "at “A”",
		},
		"a late edit of a formula's input": {
			flow(doubled, obj{"B": edits("n")}, "A>D if d > 5", "A>B"), obj{}, []string{"late_edit B"}, "change “d”",
		},
		"a late edit that is approved again": {
			flow: flow(doubled, obj{"B": edits("n"), "reapproveFields": "d"}, "A>D if d > 5", "A>B"), control: obj{},
		},
		"an edit beside a link": {
			flow(amount, obj{"B": edits("n")}, "F>A", "F>B>J", "A>D if n > 5", "A>J", "D>J"), obj{}, []string{"late_edit B"}, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := Check(c.flow, firmWith(control(c.control)), english)
			require.NoError(t, err)
			report.Findings = slices.DeleteFunc(report.Findings, func(f Finding) bool {
				return !strings.HasPrefix(f.Rule, "control") && f.Rule != "late_edit" && f.Rule != "invalid"
			})
			require.Len(t, report.Findings, len(c.want), "%+v", report.Findings)
			for i, line := range brief(c.flow, report) {
				line = fmt.Sprint(line, " ", report.Findings[i].Path)
				require.True(t, strings.HasPrefix(line+" ", c.want[i]+" "), line)
				require.Contains(t, report.Findings[0].Message, c.says)
			}
		})
	}
}

func TestAPreviewMeetsAControlIfItCan(t *testing.T) {
	graph, _ := Lenient(flow(smallItems, obj{"A": byUsers("2,3"), "B": byUsers("2")}, "A>B").Flow)
	for count, want := range map[int]Outcome{2: Approved, 3: Held} {
		company := NewCompany(askFirm).Under(graph, []definitions.Control{control(obj{"count": count})})
		way, err := Preview(graph, company, Request{Applicant: engine.Person{ID: 1}}, english)
		require.NoError(t, err)
		require.Equal(t, want, way.Outcome)
		require.Len(t, way.Unmet, count-2)
	}
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}
