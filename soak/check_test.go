package soak

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
)

// verdict lists the broken promises.
type verdict []string

func (v *verdict) need(holds bool, format string, args ...any) {
	if !holds {
		*v = append(*v, fmt.Sprintf(format, args...))
	}
}

// check works out what must have happened from the flows and the clients' own notes, not from the
// jobs that the product wrote.
func (e evidence) check() (v verdict) {
	checks := []func(*verdict){
		e.checkActions, e.checkRequests, e.checkDeadlines, e.checkNodeWebhooks, e.checkAutomationWebhooks, e.checkJobs,
		e.checkNumbers, e.checkBudgets, e.checkAnswers, e.checkSupplies, e.checkFeed,
		e.checkInvoices, e.checkContracts, e.checkMoves, e.checkLinks, e.checkSecrets,
	}
	for _, check := range checks {
		check(&v)
	}
	return v
}

func groupBy[T any, K comparable](items []T, key func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}

func (e evidence) orders() []instance {
	return groupBy(e.Instances, func(i instance) string { return i.Flow })["order"]
}

func (i instance) isErased() bool { return i.Erased }

func (e evidence) checkActions(v *verdict) {
	records := groupBy(e.Records, func(r record) string { return r.Key })
	for _, a := range e.Actions {
		found := records[a.Key]
		delete(records, a.Key)
		v.need(len(found) <= 1, "%q is recorded %d times", a.Key, len(found))
		v.need(a.Replies == nil || found != nil || a.Erasable, "%q was acknowledged and is not recorded", a.Key)
		v.need(!a.isRefused() || found == nil, "%q was refused %v and is recorded", a.Key, a.Refusals)
		consistent := a.Replies == nil || a.Refusals == nil || a.MayLandLate
		v.need(consistent, "%q was both acknowledged and refused %v", a.Key, a.Refusals)
		for _, name := range a.Refusals {
			isRace := name == "task_not_pending" || name == "wrong_status" || name == overBudget || name == a.Race
			v.need(isRace, "%q was refused for no race: %s", a.Key, name)
		}
		for _, answer := range a.Replies {
			v.need(reflect.DeepEqual(answer, a.Replies[0]), "%q got different replies: %v", a.Key, a.Replies)
			sameRequest := found == nil || found[0].InstanceID == answer.InstanceID
			v.need(sameRequest, "%q is recorded on another request than %d", a.Key, answer.InstanceID)
		}
	}
	for _, fault := range e.Faults {
		v.need(false, "a call met an internal error: %s", fault)
	}
	for key := range records {
		v.need(false, "%q is recorded and was never sent", key)
	}
}

func (e evidence) checkRequests(v *verdict) {
	// A sub-flow has its parent's title.
	own := groupBy(e.Instances, func(i instance) int64 { return i.ParentID })[0]
	titles := groupBy(own, func(i instance) string { return i.Title })
	for _, i := range e.Instances {
		v.need(i.Status != running && i.Status != suspended, "request %d is stuck", i.ID)
		v.need(len(titles[i.Title]) == 1 || i.Erased, "%q was started %d times", i.Title, len(titles[i.Title]))
	}
	v.need(e.OpenRuns == nil, "runs are left open: %v", e.OpenRuns)
	v.need(e.LeftRuns == nil, "runs of erased requests, or of none, are left: %v", e.LeftRuns)
	records := groupBy(e.Records, func(r record) int64 { return r.InstanceID })
	for _, i := range e.orders() {
		wasRejected := slices.ContainsFunc(records[i.ID], func(r record) bool { return r.Rejects })
		v.need(wasRejected == (i.Status == rejected), "request %d has status %d against its votes", i.ID, i.Status)
		stampedOnce := i.WriteBacks == 1 && i.Stamp == fmt.Sprint("stamp ", i.ID)
		v.need(stampedOnce, "request %d has %d write-backs and the stamp %q", i.ID, i.WriteBacks, i.Stamp)
		followUps := len(titles[fmt.Sprint("after ", i.ID)])
		followedUp := (followUps > 0) == (i.Status == approved)
		v.need(followedUp, "request %d has status %d and %d follow-ups", i.ID, i.Status, followUps)
	}
}

func (e evidence) checkDeadlines(v *verdict) {
	for _, d := range e.Deadlines {
		v.need(d.Votes+d.Timeouts > 0, "the deadline of task %d never fired", d.TaskID)
		v.need(d.Votes+d.Timeouts <= 1, "task %d has %d votes and %d timeouts", d.TaskID, d.Votes, d.Timeouts)
		v.need(d.Late >= 0, "the deadline of task %d fired %s early", d.TaskID, -d.Late)
	}
	wanted := 2*len(e.orders()) + countOf(e.Instances, func(i instance) bool { return i.Flow == "follow-up" })
	v.need(len(e.Deadlines) == wanted, "%d tasks have a deadline, not %d", len(e.Deadlines), wanted)
}

func (e evidence) checkNodeWebhooks(v *verdict) {
	events := groupBy(e.Deliveries, func(d delivery) string {
		return fmt.Sprint(d.InstanceID, " ", d.NodeName, " ", d.EventType)
	})
	for _, i := range e.orders() {
		for _, node := range orderNodes {
			for _, eventType := range []string{"node.enter", "node.leave"} {
				name := fmt.Sprint(i.ID, " ", node, " ", eventType)
				v.need(slices.ContainsFunc(events[name], delivery.isTaken), "the node webhook %q never arrived", name)
				ids := groupBy(events[name], func(d delivery) string { return d.EventID })
				v.need(len(ids) <= 1, "the node webhook %q came under %d event ids", name, len(ids))
			}
		}
	}
}

func (d delivery) isTaken() bool { return d.Status == http.StatusOK }

func (e evidence) checkAutomationWebhooks(v *verdict) {
	calls := groupBy(e.Deliveries, func(d delivery) string { return d.Path })
	jobs := groupBy(e.Jobs, func(j job) string { return fmt.Sprintf("%s /%s/%d", j.Type, j.Trigger, j.InstanceID) })
	for _, i := range e.orders() {
		for trigger, due := range map[string]bool{"created": true, "approved": i.Status == approved} {
			path := fmt.Sprintf("/%s/%d", trigger, i.ID)
			sent := calls[path]
			// Only a 500 tells the sender that nothing was done.
			for n := 1; n < len(sent); n++ {
				failed := sent[n-1].Status == http.StatusInternalServerError
				v.need(failed, "the automation webhook %s was sent again after status %d", path, sent[n-1].Status)
			}
			uncertain := slices.ContainsFunc(jobs["webhook "+path], func(j job) bool { return j.Uncertain })
			arrived := uncertain || slices.ContainsFunc(sent, delivery.isTaken)
			v.need(due == arrived, "the automation webhook %s (due: %t) has the deliveries %v and uncertain: %t",
				path, due, sent, uncertain)
		}
	}
}

func (e evidence) checkJobs(v *verdict) {
	for _, j := range e.Jobs {
		// A call needs no further attempt once its callback has come, and a letter none once its link has been used.
		isUsed := func(links usedLinks) bool { return links.InstanceID == j.InstanceID && links.Accepted > 0 }
		needless := j.Status == "canceled" &&
			(j.Trigger == "node.call" || (j.Kind == "email" && slices.ContainsFunc(e.Links, isUsed)))
		v.need(j.Status == "succeeded" || needless || (j.Uncertain && j.Type == "webhook"),
			"a job is left undone: %+v", j)
	}
}
