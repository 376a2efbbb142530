package workflows

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"go.temporal.io/sdk/workflow"

	"github.com/countersign/countersign/activities"
	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

// verdict is all that the history keeps of a decision. The decision itself goes from memory to the
// commit, so a step's history is small however large its state, and no later version has to read it.
type verdict struct {
	NeedsState bool            `json:"needsState,omitempty"`
	NeedsFlow  int64           `json:"needsFlow,omitempty"`
	Needs      []engine.Query  `json:"needs,omitempty"`
	Refusal    *engine.Refusal `json:"refusal,omitempty"`
	Accepted   bool            `json:"accepted,omitempty"`
}

// memory is a run's copy of what the database holds at its head. Any part may be missing, as after
// a replay, and a verdict then asks for it. No part is ever out of date.
type memory struct {
	stored     json.RawMessage
	state      *engine.State
	revisionID int64
	flow       json.RawMessage
	graph      *definitions.Graph
	decision   *engine.Decision
}

func (m *memory) setState(stored json.RawMessage) { m.stored, m.state = stored, nil }

func (m *memory) setFlow(revisionID int64, flow json.RawMessage) {
	m.revisionID, m.flow, m.graph = revisionID, flow, nil
}

func (m *memory) takeStep() activities.Step {
	step := activities.Step{Graph: m.graph, Decision: m.decision}
	m.decision = nil
	return step
}

func (m *memory) advance(committed *engine.Decision) {
	if m.stored, m.state = nil, nil; committed != nil {
		m.state = committed.State
	}
}

// decide asks the engine inside a side effect, so that a change of the rules cannot break the
// replay of an old run.
func (a *approval) decide(ctx workflow.Context, request activities.Request, directory engine.Directory) verdict {
	now, logger := workflow.Now(ctx), workflow.GetLogger(ctx)
	return record(ctx, "Decide: "+definitions.Clip(string(request.Command.Action), 40), func() (v verdict) {
		var err error
		// A fault in the rules must cost one command, not wedge the queue behind it.
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("%v\n%s", fault, debug.Stack())
			}
			if err != nil {
				logger.Error("the engine failed", "error", err)
				v = verdict{Refusal: engine.Refuse(engine.Conflict, "engine_fault", "This step could not be worked out, and nothing has changed. The server's log has the cause.", "无法处理此操作，数据未改变，原因见服务端日志。")}
			}
		}()
		v, err = a.consult(request.Command, now, directory)
		return v
	})
}

func (a *approval) consult(command engine.Command, now time.Time, directory engine.Directory) (v verdict, err error) {
	m := &a.memory
	state := m.state
	switch {
	case a.head == "" && command.Action != engine.Start:
		return verdict{Refusal: engine.UnknownInstance()}, nil
	case a.head == "":
		state = &engine.State{InstanceID: a.ref.ID, RevisionID: command.RevisionID}
	case state == nil && m.stored == nil:
		return verdict{NeedsState: true}, nil
	case state == nil:
		if state, err = engine.LoadState(m.stored); err != nil {
			return v, err
		}
		m.stored, m.state = nil, state
	}
	if state.RevisionID == 0 {
		return verdict{Refusal: engine.UnknownInstance()}, nil
	}
	if m.revisionID != state.RevisionID || (m.flow == nil && m.graph == nil) {
		return verdict{NeedsFlow: state.RevisionID}, nil
	}
	if m.graph == nil {
		if m.graph, err = compile(m.flow); err != nil {
			return v, err
		}
		m.flow = nil
	}
	result := engine.Decide(m.graph, state, command, now, directory)
	m.decision = result.Decision
	return verdict{Needs: result.Needs, Refusal: result.Refusal, Accepted: result.Decision != nil}, nil
}

// graphs lets the runs of one flow share its compiled graph. The size is valid, so there is no error.
var graphs, _ = lru.New[[sha256.Size]byte, *definitions.Graph](128)

func compile(stored json.RawMessage) (*definitions.Graph, error) {
	key := sha256.Sum256(stored)
	if graph, ok := graphs.Get(key); ok {
		return graph, nil
	}
	var flow definitions.Flow
	if err := json.Unmarshal(stored, &flow); err != nil {
		return nil, err
	}
	graph, problems := definitions.Compile(flow)
	if problems != nil {
		return nil, problems
	}
	graphs.Add(key, graph)
	return graph, nil
}
