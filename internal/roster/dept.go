package roster

import (
	"slices"
	"strings"
)

const (
	pathSeparators = `/／\>`
	maxDepth       = 20
)

// pathKey spells a path one way. A stored name that holds a separator is cut like a path, and so is found.
func pathKey(path string) string { return strings.Join(split(path, pathSeparators), "/") }

func (p *planner) departments() {
	if !p.has(Department) {
		return
	}
	byPath, byName := index[Dept]{}, index[Dept]{}
	note := func(dept *Dept) {
		byPath.add(pathKey(dept.Path()), dept)
		byName.add(dept.Name, dept)
	}
	for _, dept := range p.directory.Depts {
		note(dept)
	}
	// place finds a path's longest known beginning, and adds the rest below it.
	var place func(entry *Entry, names []string, indexes ...index[Dept]) *Dept
	place = func(entry *Entry, names []string, indexes ...index[Dept]) *Dept {
		if len(names) == 0 {
			return nil
		}
		path := strings.Join(names, "/")
		found := lookUp(path, indexes...)
		if len(found) > 1 {
			p.Fault(entry.Row, Department, textf("%s could be %s or %s. Write the whole path, or rename one of them",
				"%s 可能是 %s 或 %s，请填写完整路径或修改其中一个部门的名称", quoted(path), quoted(found[0].Path()), quoted(found[1].Path())))
		}
		if found != nil {
			return found[0]
		}
		dept := &Dept{Name: names[len(names)-1], Parent: place(entry, names[:len(names)-1], byPath)}
		if p.checkName(entry.Row, Department, dept.Name, 100) && p.mayAdd(entry, Department, len(p.NewDepts)) {
			p.NewDepts = append(p.NewDepts, dept)
			note(dept)
		}
		return dept
	}
	// A name on its own may mean a department at any level. Paths go first, so that it finds the
	// same one in every import of the file.
	for _, alone := range []bool{false, true} {
		for _, entry := range p.Entries {
			text, _ := p.cell(entry.Row, Department)
			if names := split(text, pathSeparators); (len(names) == 1) != alone {
				continue
			} else if len(names) > maxDepth {
				p.Fault(entry.Row, Department, textf("a path may have at most %d levels", "部门路径最多 %d 级", maxDepth))
			} else if alone {
				entry.Dept = place(entry, names, byPath, byName)
			} else {
				entry.Dept = place(entry, names, byPath)
			}
		}
	}
}

const maxAdded = 10_000

func (p *planner) mayAdd(entry *Entry, field Field, added int) bool {
	if added >= maxAdded {
		p.Fault(entry.Row, field, textf("one file may add at most %d of these", "一个文件最多新增 %d 个", maxAdded))
	}
	return added < maxAdded
}

// leaders sets whether each person leads their own department. Others that they lead stay theirs.
func (p *planner) leaders() {
	if !p.has(DeptLeader) {
		return
	}
	changed := map[*Dept]bool{}
	for _, entry := range p.Entries {
		entry.isLeader, _ = p.choose(entry, DeptLeader, yesOrNo)
		dept := entry.Dept
		if dept == nil {
			if entry.isLeader {
				p.Fault(entry.Row, DeptLeader, textf("this person has no department to lead", "此人没有所属部门"))
			}
			continue
		}
		at := slices.Index(dept.Leaders, entry.Person)
		if entry.wasLeader = at >= 0; entry.wasLeader == entry.isLeader {
			continue
		}
		if entry.isLeader {
			dept.Leaders = append(dept.Leaders, entry.Person)
		} else {
			dept.Leaders = slices.DeleteFunc(dept.Leaders, func(leader *Person) bool { return leader == entry.Person })
		}
		if !changed[dept] {
			changed[dept], p.Led = true, append(p.Led, dept)
		}
	}
}
