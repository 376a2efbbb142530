package engine_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// staff have the ids 1, 2 and so on. The crowd, p1 and up, follows from crowdBase.
var staff = []string{"ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "admin", "ghost"}

const (
	crowdBase = 100
	// ghostID is a user whom the directory does not know.
	ghostID = 10
)

func person(id int64) engine.Person {
	name := fmt.Sprintf("p%d", id-crowdBase)
	if id <= int64(len(staff)) {
		name = staff[id-1]
	}
	return engine.Person{ID: id, UserName: name, NickName: name}
}

func personNamed(t require.TestingT, name string) engine.Person {
	if i := slices.Index(staff, name); i >= 0 {
		return person(int64(i + 1))
	}
	number, err := strconv.ParseInt(strings.TrimPrefix(name, "p"), 10, 64)
	require.NoError(t, err, "nobody is named %q", name)
	return person(crowdBase + number)
}

// idsNamed reads a list such as "bob,cat,p1-p25".
func idsNamed(t require.TestingT, names string) (ids []int64) {
	for name := range strings.SplitSeq(names, ",") {
		first, last, isRange := strings.Cut(name, "-")
		if !isRange {
			last = first
		}
		for id, end := personNamed(t, first).ID, personNamed(t, last).ID; id <= end; id++ {
			ids = append(ids, id)
		}
	}
	return ids
}

var mention = regexp.MustCompile(`@\w+`)

func replaceMentions(t require.TestingT, text string) string {
	return mention.ReplaceAllStringFunc(text, func(name string) string { return fmt.Sprint(personNamed(t, name[1:]).ID) })
}

var approverTypes = map[string]definitions.ApproverType{
	"role": definitions.Roles, "dept": definitions.Depts, "leaders": definitions.DeptLeaders,
	"manager": definitions.Manager, "field": definitions.FormField,
}

// company answers the engine's questions as the user directory does.
type company struct {
	units    []string
	members  map[unit][]int64
	disabled map[int64]bool
}

type unit struct {
	kind definitions.ApproverType
	id   int64
}

func newCompany() *company {
	return &company{members: map[unit][]int64{}, disabled: map[int64]bool{ghostID: true}}
}

func (c *company) unitID(name string) int64 {
	if !slices.Contains(c.units, name) {
		c.units = append(c.units, name)
	}
	return int64(slices.Index(c.units, name) + 1)
}

// describe reads a line such as "role finance: bob,cat" or "manager ann: bob".
func (c *company) describe(t require.TestingT, line string) {
	words := strings.Fields(strings.Replace(line, ":", "", 1))
	require.Len(t, words, 3)
	require.Contains(t, approverTypes, words[0])
	key := unit{approverTypes[words[0]], c.unitID(words[1])}
	if key.kind == definitions.Manager {
		key.id = personNamed(t, words[1]).ID
	}
	c.members[key] = slices.Sorted(slices.Values(idsNamed(t, words[2])))
}

func (c *company) answer(query engine.Query) (people []engine.Person) {
	ids, _ := definitions.ParseIDs(query.IDs)
	seen := map[int64]bool{}
	for _, id := range ids {
		members := []int64{id}
		if query.Type != definitions.Users {
			members = c.members[unit{query.Type, id}]
		}
		for _, member := range members {
			if !c.disabled[member] && !seen[member] {
				seen[member] = true
				people = append(people, person(member))
			}
		}
	}
	return people
}
