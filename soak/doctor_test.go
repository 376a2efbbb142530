package soak

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// forgeries each break one promise in the evidence of a clean run, and name the complaint that must follow.
var forgeries = []struct {
	complaint string
	forge     func(e *evidence)
}{
	{"is recorded 2 times", func(e *evidence) { e.Records = append(e.Records, e.Records[0]) }},
	{"acknowledged and is not recorded", func(e *evidence) { e.Records = nil }},
	{"was refused [task_not_pending] and is recorded", func(e *evidence) {
		*e.firstAction() = action{Key: e.firstAction().Key, Refusals: []string{"task_not_pending"}, Unanswered: 1}
	}},
	{"both acknowledged and refused", func(e *evidence) {
		e.firstAction().Refusals, e.firstAction().MayLandLate = []string{"wrong_status"}, false
	}},
	{"met an internal error", func(e *evidence) { e.Faults = []string{"500"} }},
	{"refused for no race", func(e *evidence) { e.Actions[0].Refusals = []string{"instance_not_found"} }},
	{"got different replies", func(e *evidence) { e.firstAction().Replies = []reply{{Number: "other"}, {}} }},
	{"recorded on another request", func(e *evidence) { e.firstAction().Replies = []reply{{InstanceID: -1}} }},
	{"recorded and was never sent", func(e *evidence) { e.Actions = nil }},
	{"is stuck", func(e *evidence) { e.Instances[0].Status = running }},
	{"was started 2 times", func(e *evidence) { e.Instances = append(e.Instances, *e.approvedOrder()) }},
	{"N-00001 was left out", func(e *evidence) { e.numbered("N-00001").Number = "N-99999" }},
	{"N-00002 was given 2 times", func(e *evidence) { e.numbered("N-00001").Number = "N-00002" }},
	{"which its request does not have", func(e *evidence) {
		first, second := e.numbered("N-00001"), e.numbered("N-00002")
		first.Number, second.Number = second.Number, first.Number
	}},
	{"is overspent", func(e *evidence) { e.addOrders(1, 2, 3, 4, 5) }},
	{"computed without one before it", func(e *evidence) { e.addOrders(1, 1) }},
	{"the stored totals come to", func(e *evidence) { e.Spent++ }},
	{"runs are left open", func(e *evidence) { e.OpenRuns = []string{"approval/default/1"} }},
	{"against its votes", func(e *evidence) { e.approvedOrder().Status = rejected }},
	{"has 2 write-backs", func(e *evidence) { e.approvedOrder().WriteBacks++ }},
	{`the stamp ""`, func(e *evidence) { e.approvedOrder().Stamp = "" }},
	{"and 0 follow-ups", func(e *evidence) {
		e.Instances = slices.DeleteFunc(e.Instances, func(i instance) bool { return i.Flow != "order" })
	}},
	{"never fired", func(e *evidence) { e.Deadlines[0] = deadline{} }},
	{"1 votes and 1 timeouts", func(e *evidence) { e.Deadlines[0] = deadline{Votes: 1, Timeouts: 1} }},
	{"fired 1s early", func(e *evidence) { e.Deadlines[0].Late = -time.Second }},
	{"tasks have a deadline", func(e *evidence) { e.Deadlines = e.Deadlines[1:] }},
	{`Both node.leave" never arrived`, func(e *evidence) {
		e.Deliveries = slices.DeleteFunc(e.Deliveries, func(d delivery) bool {
			return d.NodeName == "Both" && d.EventType == "node.leave" && d.isTaken()
		})
	}},
	{"came under 2 event ids", func(e *evidence) {
		extra := delivery{InstanceID: e.approvedOrder().ID, NodeName: "Last", EventType: "node.enter", EventID: "other"}
		e.Deliveries = append(e.Deliveries, extra)
	}},
	{"sent again after status 0", resendAfter(noReply)},
	{"sent again after status 504", resendAfter(http.StatusGatewayTimeout)},
	{"sent again after status 200", resendAfter(http.StatusOK)},
	{"(due: true) has the deliveries [] and uncertain: false", func(e *evidence) { e.Deliveries, e.Jobs = nil, nil }},
	{"took 2 answers", func(e *evidence) { e.Taken[0].Times++ }},
	{"was acknowledged and is lost", func(e *evidence) { e.Taken = nil }},
	{"which nobody gave, or was refused", func(e *evidence) { e.Taken[0].Value = "made up" }},
	{"has the refusals [forbidden]", func(e *evidence) { e.Answers[0].Refusals = []string{"forbidden"} }},
	{"was called under 2", func(e *evidence) {
		e.Deliveries = append(e.Deliveries, delivery{Path: callPath, InstanceID: e.Supplies[0].ID, EventID: "other"})
	}},
	{"has sub-flows with the statuses", func(e *evidence) {
		e.Instances = append(e.Instances, instance{ParentID: e.Supplies[0].ID, Status: running})
	}},
	{"against its plan", func(e *evidence) { e.Supplies[0].Status = rejected }},
	{"differs from what a new reader gets", func(e *evidence) { e.FeedAfterwards = e.FeedAfterwards[1:] }},
	{"out of order, or twice", func(e *evidence) { e.Feed = append(e.Feed, e.FeedAfterwards[0]) }},
	{"the feed tells of request", func(e *evidence) { e.Feed, e.FeedAfterwards = nil, nil }},
	{"a job is left undone", func(e *evidence) { e.Jobs[0] = job{Status: "dead"} }},
	{"a job is left undone", func(e *evidence) { e.Jobs[0] = job{Status: "canceled", Kind: "email"} }},
	{`had the value "forged" at once`, shareValue(invoice{Status: approved, From: 1, Until: 2})},
	{`had the value "forged" at once`, shareValue(invoice{Status: rejected, From: 1, Until: 4})},
	{"refused although it was free", func(e *evidence) { e.Invoices = nil }},
	{"approved against its control", func(e *evidence) { e.Contracts[0] = contract{Status: approved, Counted: 1} }},
	{"held although it met", func(e *evidence) { e.Contracts[0] = contract{Status: terminated, Counted: 2} }},
	{"has 2 waivers", func(e *evidence) { e.Contracts[0] = contract{Status: approved, Waivers: 2} }},
	{"a migration has failed for no race", func(e *evidence) { e.ToldMoves[0] = toldMove{Outcome: "already_there"} }},
	{"was migrated 2 times", func(e *evidence) { e.Moves[0].Migrations = 2 }},
	{"has 0 migrations against what was told", func(e *evidence) {
		e.Moves[0].Migrations, e.ToldMoves = 0, []toldMove{{InstanceID: e.Moves[0].ID, Outcome: "moved"}}
	}},
	{"has 1 migrations against what was told", func(e *evidence) { e.Moves[0].Migrations, e.ToldMoves = 1, nil }},
	{"is on the wrong version", func(e *evidence) { e.Moves[0].Version = 3 - e.Moves[0].Version }},
	{"not by those of its version", func(e *evidence) { e.Moves[0].Migrations, e.Moves[0].Voters = 1, askedBefore }},
	{"were accepted 2 times", func(e *evidence) { e.Links[0].Accepted++ }},
	{"has 2 decisions by its links", func(e *evidence) { e.Decisions = append(e.Decisions, e.Decisions[0]) }},
	{"not decided by its reader's link", func(e *evidence) { e.Decisions[0].OperatorID++ }},
	{"has ended against its link", func(e *evidence) { e.Decisions[0].Followed = false }},
	// The first secret is erased, and the second held.
	{"both or neither of erased and held", func(e *evidence) { e.Secrets[0].Held = true }},
	{"was refused for no race: cannot_erase", func(e *evidence) { e.Secrets[0].Refusals = []string{"cannot_erase"} }},
	{"the words of the erased request", func(e *evidence) { e.Secrets[0].Word = e.Secrets[1].Word }},
	{"the file of the erased request", func(e *evidence) { e.Secrets[0].File = e.Secrets[1].File }},
	{"has lost its words or its file", func(e *evidence) { e.Sightings = nil }},
	{"has lost its words or its file", func(e *evidence) { e.Files = nil }},
	{"Erasures:2", func(e *evidence) { e.Fates[0].Erasures++ }},
	{"Remains:1", func(e *evidence) { e.Fates[0].Remains++ }},
	{"the fate of a secret", func(e *evidence) { e.Fates[1].Held = false }},
	{"still tells of an erased request", func(e *evidence) {
		e.FeedAfterwards = append(e.FeedAfterwards, feedEvent{InstanceID: e.Secrets[0].ID})
	}},
	{"or of none, are left", func(e *evidence) { e.LeftRuns = []string{"approval/default/1"} }},
	{"refused for a full disk, and is stored", func(e *evidence) { e.RefusedUploads = e.Files }},
}

// shareValue gives a request's value to another, whose first record has the id 3.
func shareValue(first invoice) func(*evidence) {
	first.Value = "forged"
	return func(e *evidence) { e.Invoices = append(e.Invoices, first, invoice{Value: first.Value, From: 3}) }
}

// firstAction is the first that was acknowledged and keeps its record.
func (e *evidence) firstAction() *action {
	return &e.Actions[slices.IndexFunc(e.Actions, func(a action) bool { return a.Replies != nil && !a.Erasable })]
}

func (e *evidence) approvedOrder() *instance {
	isApprovedOrder := func(i instance) bool { return i.Flow == "order" && i.Status == approved }
	return &e.Instances[slices.IndexFunc(e.Instances, isApprovedOrder)]
}

// addOrders adds approved orders of one budget, with these totals.
func (e *evidence) addOrders(totals ...int) {
	for _, spent := range totals {
		e.Instances = append(e.Instances, instance{Flow: "order", Status: approved, Pot: -1, Cost: 1, Spent: spent})
	}
}

func (e *evidence) numbered(number string) *instance {
	return &e.Instances[slices.IndexFunc(e.Instances, func(i instance) bool { return i.Number == number })]
}

func resendAfter(status int) func(*evidence) {
	return func(e *evidence) {
		path := fmt.Sprint("/approved/", e.approvedOrder().ID)
		first := delivery{Path: path, Status: status}
		e.Deliveries = append(e.Deliveries, first, delivery{Path: path, Status: http.StatusOK})
	}
}

// clone copies each list, but not the lists within it: a forgery replaces those.
func (e evidence) clone() evidence {
	whole := reflect.ValueOf(&e).Elem()
	for _, field := range reflect.VisibleFields(whole.Type()) {
		if list := whole.FieldByIndex(field.Index); list.Kind() == reflect.Slice {
			list.Set(reflect.AppendSlice(reflect.Zero(list.Type()), list))
		}
	}
	return e
}

func testForgeries(t *testing.T, clean evidence) {
	for _, forgery := range forgeries {
		forged := clean.clone()
		forgery.forge(&forged)
		complains := func(complaint string) bool { return strings.Contains(complaint, forgery.complaint) }
		assert.True(t, slices.ContainsFunc(forged.check(), complains), "no complaint has %q", forgery.complaint)
	}
	require.Empty(t, clean.clone().check(), "a forgery has outlasted its turn")
	t.Logf("%d forgeries were caught", len(forgeries))
}
