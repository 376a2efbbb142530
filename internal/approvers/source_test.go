package approvers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/approvers"
	"github.com/countersign/countersign/internal/directory"
	"github.com/countersign/countersign/internal/fixture"
	"github.com/countersign/countersign/internal/staff"
)

// question is what a source is asked, and whom it must find.
type question struct {
	id     int64
	levels int
	// name is that of the id, if approverId holds ids.
	name string
	want []string
}

// company has Ann, a buyer in Sales, who reports to Bob, who reports to Cat. Dan leads Sales.
func company(f *fixture.Fixture) map[definitions.ApproverType]question {
	ctx := f.T.Context()
	hire := func(user directory.User) int64 {
		user.Password = "a-password"
		user, err := directory.CreateUser(ctx, f.Caller, user)
		require.NoError(f.T, err)
		return user.UserID
	}
	cat, dan := hire(directory.User{UserName: "cat"}), hire(directory.User{UserName: "dan"})
	bob := hire(directory.User{UserName: "bob", LeaderID: &cat})
	sales, err := directory.CreateDept(ctx, f.Tenant, directory.Dept{DeptName: "Sales", LeaderIDs: []int64{dan}})
	require.NoError(f.T, err)
	buyer, err := directory.CreateRole(ctx, f.Caller, directory.Role{RoleKey: "buyer", RoleName: "Buyer"})
	require.NoError(f.T, err)
	ann := hire(directory.User{UserName: "ann", LeaderID: &bob, DeptID: &sales.DeptID, RoleIDs: []int64{buyer.RoleID}})
	return map[definitions.ApproverType]question{
		definitions.Users:          {id: cat, name: "CAT", want: []string{"cat"}},
		definitions.Roles:          {id: buyer.RoleID, name: "BUYER", want: []string{"ann"}},
		definitions.Depts:          {id: sales.DeptID, name: "sales", want: []string{"ann"}},
		definitions.DeptLeaders:    {id: sales.DeptID, name: "sales", want: []string{"dan"}},
		definitions.Manager:        {id: ann, want: []string{"bob"}},
		definitions.ManagerChain:   {id: ann, levels: 2, want: []string{"bob", "cat"}},
		definitions.OwnDeptLeaders: {id: ann, want: []string{"dan"}},
	}
}

func TestEveryApproverTypeHasASourceThatFindsItsPeople(t *testing.T) {
	f := fixture.New(t)
	questions := company(f)
	for _, kind := range definitions.ApproverTypes() {
		if kind == definitions.FormField {
			continue
		}
		t.Run(fmt.Sprint(kind), func(t *testing.T) {
			require.Contains(t, questions, kind, "add a question for the new type")
			asked := questions[kind]
			query := engine.Query{Type: kind, IDs: fmt.Sprint(asked.id), Levels: asked.levels}
			answer, err := approvers.Resolve(t.Context(), f.Tenant, query)
			require.NoError(t, err)
			var names []string
			for _, person := range answer.People {
				names = append(names, person.UserName)
			}
			require.Equal(t, asked.want, names)

			if kind.StartsFromPerson() {
				superiors, err := staff.Superiors(t.Context(), f.Tenant, kind)
				require.NoError(t, err)
				require.Contains(t, superiors, answer.People[0].ID)
				require.NotContains(t, superiors, asked.id)
			}

			// Finding nobody also runs the source's SQL for vacancies.
			answer, err = approvers.Resolve(t.Context(), f.Store.Tenant("another"), query)
			require.NoError(t, err)
			require.Zero(t, answer)

			named, err := staff.FindByName(t.Context(), f.Tenant, kind, asked.name)
			if kind.Referent() == "" {
				require.ErrorContains(t, err, "has no names")
				return
			}
			require.NoError(t, err)
			require.Len(t, named, 1)
			require.Equal(t, asked.id, named[0].ID)
		})
	}
}

func TestATypeWithoutASourceIsAnError(t *testing.T) {
	f := fixture.New(t)
	for _, kind := range []definitions.ApproverType{definitions.FormField, 99} {
		_, err := approvers.Resolve(t.Context(), f.Tenant, engine.Query{Type: kind, IDs: "1"})
		require.ErrorContains(t, err, "cannot be looked up")
	}
}
