package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const maySendEvents = "workflow:instance:event"

func waitFor(event string, results obj) obj {
	return obj{"nodeName": "Wait", "nodeType": 10, "wait": obj{"event": event, "results": results}}
}

// goodsFlow asks ann at "A", waits for the event "received", and asks bob at "B".
func (w *world) goodsFlow() *flow {
	settings := with(formOf(field("count", "number")), obj{"flowCode": "goods"})
	return w.flow(settings, w.node("A", "ann"), waitFor("received", obj{"count": "count"}), w.node("B", "bob"))
}

func (c *client) tell(to obj, count any, headers ...string) reply {
	event := with(obj{"name": "received", "data": obj{"count": count}}, to)
	return c.call("POST", "/workflow/instance/event", event, headers...)
}

func TestAFailureQuotesNoComputedValueToAnEventsSender(t *testing.T) {
	w := newWorld(t)
	due := field("due", "number", obj{"formula": "count * price", "max": 1000})
	form := formOf(field("price", "number"), field("count", "number"), due)
	r := w.flow(form, waitFor("received", obj{"count": "count"}), w.node("B", "bob")).start(obj{"price": 731})
	told := w.admin.apiKey(maySendEvents).tell(obj{"instanceId": r.id}, 10).data()
	require.Equal(t, `Field "due": it must be at most 1000.`, told.Get("failure").Str)
}

func TestAnEventFindsItsRequest(t *testing.T) {
	w := newWorld(t)
	f, key := w.goodsFlow(), w.admin.apiKey(maySendEvents)
	r := f.start(nil, obj{"businessKey": "PO-1"})
	byKey, byID := obj{"flowCode": "goods", "businessKey": "PO-1"}, obj{"instanceId": r.id}
	r.act("ann", "approve")

	foreigner := worldOn(t, shared).admin
	require.Equal(t, []int{404, 404}, []int{foreigner.tell(byKey, 1).status, foreigner.tell(byID, 1).status})
	w.admin.apiKey(mayStart).tell(byID, 1).refused(403, "permission_denied")
	key.tell(with(byID, obj{"name": "receive"}), 1).refused(400, "unknown_event", "received")
	key.tell(with(byID, byKey), 1).refused(400, "invalid_input")
	require.Equal(t, []string{"0", "1"}, r.actions())

	require.Contains(t, key.tell(byKey, "many").data().Get("failure").Str, `"many"`)
	r.holds(`"many"`, 1)
	first := key.tell(byKey, 8, "Idempotency-Key", "k").data()
	r.is(running, "B:bob")
	require.Equal(t, "8", r.value("count"))
	key.tell(byKey, 9).refused(409, "not_awaited")

	// The repeat goes to no other request, although the business key now would.
	r.act("bob", "approve")
	next := f.start(nil, obj{"businessKey": "PO-1"})
	require.Equal(t, first.Raw, key.tell(byKey, 8, "Idempotency-Key", "k").data().Raw)
	require.Equal(t, []string{"0"}, next.actions())

	key.tell(byKey, 3).data()
	next.act("ann", "approve")
	next.becomes(running, "B:bob")
	require.Equal(t, "3", next.value("count"))

	f.start(nil, obj{"businessKey": "PO-1"})
	key.tell(byKey, 1).refused(409, "ambiguous_business_key")
}

func TestWaitsAreEndedBySignals(t *testing.T) {
	w := newWorld(t)
	hours := obj{"nodeName": "Pause", "nodeType": 10, "wait": obj{"hours": second}}
	f := w.flow(formOf(field("count", "number")), waitFor("received", obj{"count": "count"}), hours, waitFor("paid", nil))
	o := operator{f.start(nil), shared.temporal(t)}
	require.Contains(t, o.query("__temporal_workflow_metadata").Get("currentDetails").Str, "waits for the event received")
	o.signal("event", obj{"name": "received"})
	o.holds(`"count"`, 1)
	o.signal("retry", obj{"nodeId": o.detail().Get("waits.0.nodeId").Int()})
	o.signal("event", obj{"name": "received", "data": obj{"count": 8}})
	eventually(t, "paid", func() string { return o.detail().Get("waits.0.event").Str })
	o.signal("answer", obj{"nodeId": o.detail().Get("waits.0.nodeId").Int(), "opinion": "Seen on the statement"})
	o.keep(o.workflowID(), "waits")
	o.is(approved)
	require.Equal(t, []string{"0", "27", "30", "31", "26", "28", "29"}, o.actions())
}

func TestADateIsWaitedForInTheFlowsTimeZone(t *testing.T) {
	w := newWorld(t)
	until := obj{"nodeName": "Due", "nodeType": 10, "wait": obj{"untilField": "due"}}
	f := w.flow(with(formOf(field("due", "date")), obj{"timezone": "Asia/Shanghai"}), until, w.node("A", "ann"))
	require.Equal(t, "2099-03-09T16:00:00Z", f.start(obj{"due": "2099-03-10"}).detail().Get("waits.0.until").Str)
	f.start(obj{"due": "2020-01-01"}).becomes(running, "A:ann")
	f.start(nil).holds("no date", 1)
}
