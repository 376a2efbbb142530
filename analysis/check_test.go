package analysis

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/definitions/examples"
	"github.com/countersign/countersign/engine"
)

func english(text definitions.Text) string { return text.EN }

type obj = map[string]any

var ops = []string{"", "<", "<=", ">", ">=", "=", "!=", "in", "has", "empty", "within"}

// condition reads "a > 1", or several with " & " or " | " between them.
func condition(text string) obj {
	for logic, mark := range []string{" & ", " | "} {
		if strings.Contains(text, mark) {
			var parts []obj
			for part := range strings.SplitSeq(text, mark) {
				parts = append(parts, condition(part))
			}
			return obj{"logicType": logic, "conditions": parts}
		}
	}
	words := append(strings.SplitN(text, " ", 3), "")
	return obj{"field": words[0], "op": slices.Index(ops, words[1]), "value": words[2]}
}

// flow reads links such as "G>A if a > 1". A node's first letter is its type: Gateway, Fork, Join,
// End, Copy, or else an approval by user 2. more adds settings, by node name or to the definition.
func flow(items string, more obj, links ...string) definitions.Definition {
	document, ids := obj{"flowCode": "f", "flowName": "F", "formItems": items}, map[string]int{}
	nodes, edges := []obj{}, []obj{}
	for sort, text := range links {
		path, when, conditional := strings.Cut(text, " if ")
		names := strings.Split(path, ">")
		for i, name := range names {
			if ids[name] == 0 {
				ids[name] = len(ids) + 1
				nodeType := max(1, map[byte]int{'C': 2, 'E': 3, 'G': 4, 'F': 7, 'J': 8}[name[0]])
				node := obj{"nodeId": ids[name], "nodeName": name, "nodeOrder": ids[name], "nodeType": nodeType}
				if !strings.Contains("EGFJ", name[:1]) {
					node["approverId"] = "2"
				}
				settings, _ := more[name].(obj)
				for key, value := range settings {
					node[key] = value
				}
				nodes = append(nodes, node)
			}
			if i > 0 {
				edges = append(edges, obj{"sourceNodeId": ids[names[i-1]], "targetNodeId": ids[name], "sort": sort})
			}
		}
		if conditional {
			edges[len(edges)-1]["conditionJson"] = condition(when)
		}
	}
	for key, value := range more {
		if key[0] >= 'a' {
			document[key] = value
		}
	}
	document["nodes"], document["nodeLinks"] = nodes, edges
	data, _ := json.Marshal(document)
	d := definitions.New()
	if problems := d.Read(data); problems != nil {
		panic(problems)
	}
	return d
}

// Users 1 to 5 exist. User 1 is in department 7, below 6; user 3 has role 4.
var today = &Directory{
	Ask: func(query engine.Query) (answer engine.Answer, _ error) {
		ids, _ := definitions.ParseIDs(query.IDs)
		for _, id := range ids {
			if id <= 5 && query.Type == definitions.Users {
				answer.People = append(answer.People, engine.Person{ID: id, NickName: fmt.Sprint("User ", id)})
			}
		}
		return answer, nil
	},
	Applicants: func() ([]Applicant, error) {
		return []Applicant{
			{engine.Person{ID: 1}, definitions.Position{DeptIDs: []int64{7, 6}}},
			{engine.Person{ID: 3}, definitions.Position{RoleIDs: []int64{4}}},
		}, nil
	},
}

func brief(d definitions.Definition, report Report) (lines []string) {
	for _, finding := range report.Findings {
		line := finding.Rule
		if finding.NodeID != nil {
			line += " " + d.Nodes[*finding.NodeID-1].NodeName
		}
		for _, part := range []any{finding.Example, finding.Edits} {
			if data, _ := json.Marshal(part); string(data) != "null" {
				line += " " + string(data)
			}
		}
		if finding.Applicant != nil {
			line += fmt.Sprint(" by ", finding.Applicant.ID)
		}
		lines = append(lines, line)
	}
	return lines
}

func edits(fields string) obj {
	return obj{"fieldPermissions": []obj{{"permissionType": 2, "fieldKeys": fields}}}
}

func TestFindings(t *testing.T) {
	const (
		optionAndDate = `[{"field": "k", "type": "select", "options": "a,b,c", "required": true},
			{"field": "d", "type": "date", "required": true}]`
		summed = `[{"field": "t", "type": "table", "columns": [{"field": "x", "type": "number"}]},
			{"field": "n", "type": "number", "sumOf": "t.x"}]`
		switched = `[{"field": "s", "type": "switch", "required": true},
			{"field": "n", "type": "number", "required": true, "showWhen": {"field": "s", "op": 5, "value": true}}]`
	)
	const amount = `[{"field": "n", "type": "number", "required": true}]`
	hold := obj{"onNoRoute": "hold"}
	for name, c := range map[string]struct {
		flow definitions.Definition
		want []string
	}{
		"a gap of one value": {
			flow(amount, nil, "G>A if n < 1000", "G>B if n > 1000"),
			[]string{`no_human G {"n":1000}`, `no_route G {"n":1000}`},
		},
		"no gap": {flow(amount, nil, "G>A if n < 1000", "G>B if n >= 1000"), nil},
		"a gap between whole numbers": {
			flow(amount, hold, "G>A if n <= 3", "G>B if n >= 4"),
			[]string{`no_route G {"n":3.5}`},
		},
		"a gap outside min": {
			flow(`[{"field": "n", "type": "number", "required": true, "min": 1}]`, nil, "A>B if n > 0"),
			nil,
		},
		"an optional field": {
			flow(`[{"field": "n", "type": "number"}]`, hold, "G>A if n < 5", "G>B if n >= 5"),
			[]string{`no_route G {}`},
		},
		"a forgotten option": {flow(optionAndDate, hold, "G>A if k = a", "G>B if k in b,x"),
			[]string{`no_route G {"d":"2030-01-07","k":"c"}`}},
		"no day between two dates": {
			flow(`[{"field": "d", "type": "date", "required": true}]`,
				nil, "G>A if d <= 2026-03-07", "G>B if d >= 2026-03-08"),
			nil,
		},
		"two boxes ticked": {
			flow(`[{"field": "k", "type": "checkbox", "options": "a,b", "required": true}]`,
				nil, "G>E if k has a & k has b", "G>A"),
			[]string{`no_human G {"k":["b","a"]}`},
		},
		"a sum": {flow(summed, hold, "G>A if n < 9", "G>B if n > 9"),
			[]string{`no_route G {"t":[{"x":9}]}`}},
		"a field that applies only sometimes": {flow(switched, hold,
			"G>A if n < 5", "G>B if n >= 5"), []string{`no_route G {"s":false}`}},
		"a shadowed link": {
			flow(amount, nil, "G>A if n > 10", "G>B if n > 100", "G>D"),
			[]string{"shadowed_link G", "unreachable B"},
		},
		"an impossible way": {
			flow(amount, nil, "G>A if n > 10", "G>B", "A>D if n < 5", "A>E"),
			[]string{"dead_link A", "unreachable D"},
		},
		"an edit makes it possible": {
			flow(amount, obj{"A": edits("n")}, "G>A if n > 10", "G>B", "A>D if n < 5", "A>E"),
			[]string{"late_edit A"},
		},
		"an edit leaves no route": {
			flow(amount, obj{"A": edits("n")}, "G>A if n > 10", "G>B", "A>D if n > 10"),
			[]string{`no_route A {"n":11} [{"nodeId":2,"formContent":{"n":1}}]`, "late_edit A"},
		},
		"an edit in another branch": {
			flow(amount, obj{"B": edits("n")}, "G>F if n > 10", "G>D", "F>A", "F>B>J", "A>J if n > 10"),
			[]string{`no_route A {"n":11} [{"nodeId":5,"formContent":{"n":1}}]`, "late_edit B"},
		},
		"branches without a join":       {flow(amount, nil, "F>A>D>H", "F>B>D"), []string{"unmerged_branches D"}},
		"branches that exclude another": {flow(amount, nil, "F>A if n > 1", "F>B if n <= 1", "A>D", "B>D"), nil},
		"a join, and rework": {
			flow(amount, obj{"A": edits("n")}, "R>F>A", "A>R if n > 1", "A>J", "F>B", "B>R if n > 2", "B>J>D"),
			[]string{"late_edit A"},
		},
		"an approver who has left": {
			flow(amount, obj{"A": obj{"approverId": "9"}}, "A>C"),
			[]string{`no_human A {"n":1}`, "empty_approver A"},
		},
		"the same, but it holds": {
			flow(amount, obj{"A": obj{"approverId": "9", "emptyApproverStrategy": 2}}, "A>C"),
			[]string{"empty_approver A"},
		},
		"an approver field left empty": {
			flow(`[{"field": "who", "type": "user"}]`, obj{"A": obj{"approverType": 3, "approverId": "who"}}, "A"),
			[]string{`no_human A {}`},
		},
		"a manager who may be missing": {
			flow(amount, obj{"A": obj{"approverType": 5, "approverId": ""}}, "A"),
			[]string{"may_be_skipped A"},
		},
		"an applicant outside": {
			flow(amount, nil, "A>B if $applicant.deptId within 6"),
			[]string{`no_route A {"n":1} by 3`},
		},
		"values that cannot be listed": {flow(amount, nil, "G>A if n has 7 & n > 100", "G>B"), []string{"incomplete"}},
		"an invalid flow":              {flow(amount, nil, "G>A", "G>B"), []string{"invalid G"}},
	} {
		report, err := Check(c.flow, today, english)
		require.NoError(t, err)
		require.Equal(t, c.want, brief(c.flow, report), name)
	}
}

func TestTheExamplesAreSound(t *testing.T) {
	names, err := fs.Glob(examples.Files, "*.json")
	require.NoError(t, err)
	for _, name := range names {
		data, err := examples.Files.ReadFile(name)
		require.NoError(t, err)
		d := definitions.New()
		require.Empty(t, d.Read(data))
		report, err := Check(d, nil, english)
		require.NoError(t, err)
		require.Equal(t, Report{Findings: []Finding{}, Complete: true}, report, name)
	}
}

// large has 66 choices in a row, which is about 200 nodes, over 30 fields. Its last choice has a gap.
func large(tangled bool) definitions.Definition {
	var items, links []string
	for i := range 30 {
		items = append(items, fmt.Sprintf(`{"field": "f%d", "type": "number", "required": true}`, i))
	}
	for i := range 66 {
		when := fmt.Sprintf("f%d > %d & f%d < %d", i%30, i, (i*7+11)%30, 3*i)
		otherwise := fmt.Sprintf("G%d>B%d>G%d", i, i, i+1)
		if tangled {
			otherwise, when = fmt.Sprintf("G%d>B%d>E", i, i), strings.Replace(when, "&", "|", 1)
		}
		links = append(links, fmt.Sprintf("G%d>A%d if %s", i, i, when), fmt.Sprintf("A%d>G%d", i, i+1), otherwise)
	}
	return flow("["+strings.Join(items, ",")+"]", nil, append(links, "G66>A66 if f0 > 7", "G66>B66 if f0 < 7")...)
}

func TestALargeFlowIsSearchedOrSaysThatItWasNot(t *testing.T) {
	report, err := Check(large(false), today, english)
	require.NoError(t, err)
	require.True(t, report.Complete)
	require.Len(t, report.Findings, 1)
	require.Equal(t, json.Number("7"), report.Findings[0].Example["f0"])

	report, err = Check(large(true), today, english)
	require.NoError(t, err)
	require.False(t, report.Complete)
	require.Equal(t, []string{"incomplete"}, brief(large(true), report))
}

func BenchmarkCheck(b *testing.B) {
	flows := map[string]definitions.Definition{"200 nodes": large(false), "200 nodes, cut short": large(true)}
	for name, d := range flows {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := Check(d, today, english)
				require.NoError(b, err)
			}
		})
	}
}
