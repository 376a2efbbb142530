package roster

import (
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// Directory is a tenant's people, departments and roles. What a plan adds has no ID yet.
type Directory struct {
	People []*Person
	Depts  []*Dept
	Roles  []*Role
}

// Person is a user, as far as a file can describe them.
type Person struct {
	ID                                  int64
	UserName, NickName, Email, Language string
	Disabled                            bool
	Dept                                *Dept
	Manager                             *Person
	Roles                               []*Role
}

// Dept is a department.
type Dept struct {
	ID      int64
	Name    string
	Parent  *Dept
	Leaders []*Person
}

// Role is a role.
type Role struct {
	ID        int64
	Key, Name string
}

// Path names a department from the top. No department has the empty path.
func (d *Dept) Path() string {
	var names []string
	for ; d != nil; d = d.Parent {
		names = append(names, d.Name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// fold undoes case, and the full-width letters of an input method.
func fold(text string) string { return strings.ToLower(width.Fold.String(text)) }

// index finds things by a folded name.
type index[T any] map[string][]*T

func (x index[T]) add(name string, thing *T) {
	x[fold(name)] = append(x[fold(name)], thing)
}

// lookUp returns what the first index that knows the name has under it.
func lookUp[T any](name string, indexes ...index[T]) []*T {
	for _, x := range indexes {
		if found := x[fold(name)]; found != nil {
			return found
		}
	}
	return nil
}
