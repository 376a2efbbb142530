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

// memory is a run's copy of what the database holds at its head. Any part may be missing, as after
// a replay, and a verdict then asks for it. No part is ever out of date.
type memory struct {
	stored     json.RawMessage
	state      *engine.State
	revisionID int64
	flow       json.RawMessage
	graph      *definitions.Graph
}

func (m *memory) setState(stored json.RawMessage) { m.stored, m.state = stored, nil }

func (m *memory) setFlow(revisionID int64, flow json.RawMessage) {
	m.revisionID, m.flow, m.graph = revisionID, flow, nil
}

// advance takes the state that has been committed. A replay has no step.
func (m *memory) advance(committed *activities.Step) {
	if m.stored, m.state = nil, nil; committed != nil {
		m.state = committed.Decision.State
	}
}

// decide asks the engine. The verdict goes only to Advance, whose result is what the history keeps
// and the workflow goes by. So a replay skips the engine, and a change of the rules cannot break an
// old run. A side effect would do the same, for twice the markers.
func (a *approval) decide(ctx workflow.Context, request activities.Request, directory engine.Directory) (v activities.Verdict) {
	if !a.loaded || workflow.IsReplaying(ctx) {
		return v
	}
	var err error
	// A fault in the rules must cost one command, not wedge the queue behind it.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v\n%s", fault, debug.Stack())
		}
		if err != nil {
			workflow.GetLogger(ctx).Error("the engine failed", "error", err)
			v = activities.Verdict{Refusal: engine.Refuse(engine.Conflict, "engine_fault", "This step could not be worked out, and nothing has changed. The server's log has the cause.", "无法处理此操作，数据未改变，原因见服务端日志。")}
		}
	}()
	v, err = a.consult(request, workflow.Now(ctx), directory)
	return v
}

func (a *approval) consult(request activities.Request, now time.Time, directory engine.Directory) (v activities.Verdict, err error) {
	m, command := &a.memory, request.Command
	state := m.state
	switch {
	case a.head == "" && command.Action != engine.Start:
		return activities.Verdict{Refusal: engine.UnknownInstance()}, nil
	case a.head == "":
		state = &engine.State{InstanceID: a.ref.ID, RevisionID: command.RevisionID}
	case state == nil && m.stored == nil:
		return v, nil
	case state == nil:
		if state, err = engine.LoadState(m.stored); err != nil {
			return v, err
		}
		m.stored, m.state = nil, state
	}
	if state.RevisionID == 0 {
		return activities.Verdict{Refusal: engine.UnknownInstance()}, nil
	}
	if m.revisionID != state.RevisionID || (m.flow == nil && m.graph == nil) {
		return activities.Verdict{NeedsFlow: state.RevisionID}, nil
	}
	if m.graph == nil {
		if m.graph, err = compile(m.flow); err != nil {
			return v, err
		}
		m.flow = nil
	}
	result := engine.Decide(m.graph, state, command, now, directory)
	if v.Needs, v.Refusal = result.Needs, result.Refusal; result.Decision != nil {
		v.Step = &activities.Step{Head: a.head, Key: request.Key, Via: request.Via, Origin: request.Origin, Command: command, Graph: m.graph, Decision: result.Decision}
	}
	return v, nil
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
