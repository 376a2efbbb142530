package definitions

import "slices"

// reach marks the vertices that lie one or more steps from start, never stepping on a blocked one.
func (g *Graph) reach(start *Vertex, next func(*Vertex) []*Vertex, blocked func(*Vertex) bool) []bool {
	seen := make([]bool, len(g.vertices))
	for queue := []*Vertex{start}; len(queue) > 0; queue = queue[1:] {
		for _, vertex := range next(queue[0]) {
			if !seen[vertex.index] && (blocked == nil || !blocked(vertex)) {
				seen[vertex.index] = true
				queue = append(queue, vertex)
			}
		}
	}
	return seen
}

// analyse works out which vertices lie on cycles and whom each join waits for. It returns a node
// on a cycle that never waits for a person, if there is one.
func (g *Graph) analyse() *Vertex {
	after, before := make([][]*Vertex, len(g.vertices)), make([][]*Vertex, len(g.vertices))
	for _, vertex := range g.vertices {
		for _, exit := range vertex.Exits {
			for _, edge := range exit {
				after[vertex.index] = append(after[vertex.index], edge.To)
				before[edge.To.index] = append(before[edge.To.index], vertex)
			}
		}
	}
	forward := func(v *Vertex) []*Vertex { return after[v.index] }
	backward := func(v *Vertex) []*Vertex { return before[v.index] }

	for _, vertex := range g.vertices {
		vertex.OnCycle = g.reach(vertex, forward, nil)[vertex.index]
		if vertex.OnCycle && !vertex.IsImplied() && g.reach(vertex, forward, waitsForPeople)[vertex.index] {
			return vertex
		}
	}

	// A fork that lies on every way to a join opens a pass. Whoever would reach the join only
	// through such a fork belongs to a later pass.
	reachable := g.reach(g.Entry, forward, nil)
	avoiding := map[*Vertex][]bool{}
	for _, fork := range g.vertices {
		if fork.NodeType == Fork && !fork.IsImplied() && fork != g.Entry {
			avoiding[fork] = g.reach(g.Entry, forward, func(v *Vertex) bool { return v == fork })
		}
	}
	for _, join := range g.vertices {
		if join.NodeType != Join {
			continue
		}
		join.feeders = g.reach(join, backward, func(v *Vertex) bool {
			switch {
			case v == join || (join.Group != nil && v == join.Group.Fork):
				return true
			case v.NodeType != Fork || v.IsImplied() || join == g.Entry || !reachable[join.index]:
				return false
			}
			return v == g.Entry || !avoiding[v][join.index]
		})
	}
	return nil
}

func waitsForPeople(v *Vertex) bool {
	if v.Group != nil && v == v.Group.Join {
		return slices.ContainsFunc(v.Group.Members, waitsForPeople)
	}
	return v.NodeType == Approval
}
