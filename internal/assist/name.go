package assist

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/directory"
	"github.com/countersign/countersign/internal/staff"
	"github.com/countersign/countersign/internal/text"
)

const maxNames = 50

// namedKinds are the approver types that list entries of the directory.
var namedKinds = map[definitions.ApproverType]text.Text{
	definitions.Users:       text.Of("noun.user"),
	definitions.Roles:       text.Of("noun.role"),
	definitions.Depts:       text.Of("noun.department"),
	definitions.DeptLeaders: text.Of("noun.department"),
}

func fold(s string) string { return strings.ToLower(norm.NFC.String(s)) }

// lookUp turns a model's names into entries of the directory, and says why it left any out. A name
// counts only if exactly one entry has it; a person's must also stand in the caller's description.
func lookUp(
	ctx context.Context, t *db.Tenant, kind definitions.ApproverType, names []string, description string,
) (entries []directory.Named, leftOut []text.Text, err error) {
	for i, name := range names {
		name = tidy(name, 100)
		if i == maxNames {
			return entries, append(leftOut, text.Of("assist.too_many_names", maxNames)), nil
		}
		if kind == definitions.Users && !strings.Contains(fold(description), fold(name)) {
			leftOut = append(leftOut, text.Of("assist.name_invented", name))
			continue
		}
		matches, err := staff.FindByName(ctx, t, kind, name)
		if err != nil {
			return nil, nil, err
		}
		switch {
		case len(matches) == 0:
			leftOut = append(leftOut, text.Of("assist.name_unknown", namedKinds[kind], name))
		case len(matches) > 1:
			leftOut = append(leftOut, text.Of("assist.name_ambiguous", namedKinds[kind], name))
		case !slices.Contains(entries, matches[0]):
			entries = append(entries, matches[0])
		}
	}
	return entries, leftOut, nil
}
