package definitions

import (
	"encoding/json"
	"sync"
)

// maxMemoBytes bounds the text of the conditions that one graph remembers, since controls change and it does not.
const maxMemoBytes = 32 << 10

// guardMemo spares each step the reading of its controls' conditions, which costs more than judging them.
type guardMemo struct {
	mutex sync.Mutex
	read  map[string]readCondition
	bytes int
}

// readCondition is shared between steps, so nothing may change it.
type readCondition struct {
	condition *Condition
	problem   *Text
}

// conditionOf is parseCondition against the graph's form.
func (g *Graph) conditionOf(when json.RawMessage) (*Condition, *Text) {
	m := &g.memo
	m.mutex.Lock()
	defer m.mutex.Unlock()
	read, known := m.read[string(when)]
	if !known {
		if m.read == nil || m.bytes+len(when) > maxMemoBytes {
			m.read, m.bytes = map[string]readCondition{}, 0
		}
		read.condition, read.problem = parseCondition(when, g.Items)
		m.read[string(when)], m.bytes = read, m.bytes+len(when)
	}
	return read.condition, read.problem
}
