package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.temporal.io/api/enums/v1"
	temporal "go.temporal.io/sdk/client"
)

const schedulesPath = "/api/workflows/schedules"

func (f *flow) schedule(cron, zone string, fields ...obj) reply {
	body := obj{
		"definitionId":   f.id,
		"name":           "Report",
		"cronExpression": cron,
		"timezone":       zone,
		"initiatorId":    f.user("applicant").id,
	}
	return f.admin.call("POST", schedulesPath, with(body, fields...))
}

func (w *world) temporalSchedule(s *server, id int64) temporal.ScheduleHandle {
	return s.temporal(w.t).ScheduleClient().GetHandle(w.t.Context(), fmt.Sprintf("schedule/%s/%d", w.tenant, id))
}

// replayed has Temporal fire a schedule for a past period, twice over, and returns the requests' titles.
func replayed(w *world, cron, zone, from, until string, count int) []string {
	id := w.simpleFlow().schedule(cron, zone, obj{"titleTemplate": "{{datetime}}"}).data().Get("id").Int()
	period := temporal.ScheduleBackfill{Overlap: enums.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL}
	period.Start, _ = time.Parse(time.DateOnly, from)
	period.End, _ = time.Parse(time.DateOnly, until)
	handle := w.temporalSchedule(shared, id)
	past := func() (titles []string) {
		for _, run := range w.admin.get("%s", at(schedulesPath, id, "runs?status=succeeded")).Get("result").Array() {
			if run.Get("plannedAt").Time().Before(period.End) {
				titles = append(titles, run.Get("targetTitle").String())
			}
		}
		return titles
	}
	for round := 1; round <= 2; round++ {
		backfill := temporal.ScheduleBackfillOptions{Backfill: []temporal.ScheduleBackfill{period}}
		require.NoError(w.t, handle.Backfill(w.t.Context(), backfill))
		eventually(w.t, true, func() bool {
			described, err := handle.Describe(w.t.Context())
			return err == nil && described.Info.NumActions >= round*count
		})
		eventually(w.t, count, func() int { return len(past()) })
	}
	return past()
}

func TestEitherKindOfDayCountsAndEachTimeStartsOnce(t *testing.T) {
	require.ElementsMatch(t, []string{"2025-06-06 09:00", "2025-06-10 09:00", "2025-06-13 09:00"},
		replayed(newWorld(t), "0 9 10,13 * FRI", "Asia/Shanghai", "2025-06-01", "2025-06-15", 3))
}

func TestLIsTheLastDayOfEachMonth(t *testing.T) {
	require.ElementsMatch(t, []string{"2024-01-31 09:00", "2024-02-29 09:00", "2024-03-31 09:00", "2024-04-30 09:00"},
		replayed(newWorld(t), "0 9 L * *", "Asia/Shanghai", "2024-01-01", "2024-05-01", 4))
}

func TestATimeThatTheClockSkipsIsSkipped(t *testing.T) {
	fired := replayed(newWorld(t), "30 2 * * *", "America/New_York", "2025-03-08", "2025-03-11", 2)
	require.ElementsMatch(t, []string{"2025-03-08 02:30", "2025-03-10 02:30"}, fired)
}

func TestATimeThatTheClockRepeatsStartsOnce(t *testing.T) {
	fired := replayed(newWorld(t), "30 1 * * *", "America/New_York", "2025-11-01", "2025-11-04", 3)
	require.ElementsMatch(t, []string{"2025-11-01 01:30", "2025-11-02 01:30", "2025-11-03 01:30"}, fired)
}

func TestASchedulesLife(t *testing.T) {
	w := newWorld(t)
	f := w.flow(obj{"formItems": list{obj{"field": "n", "type": "number", "required": true}}}, w.node("A", "ann"))
	form := obj{"formData": obj{"n": "1,000"}}
	f.schedule("0 9 * * *", "UTC").refused(400, "invalid_form", "formData.n")
	f.schedule("0 9 * *", "UTC", form).refused(400, "invalid_input", "five fields")
	f.schedule("0 9 * * *", "Mars/Olympus", form).refused(400, "invalid_input", "timezone")
	f.schedule("0 9 * * *", "UTC", form, obj{"titleTemplate": "{{title}}"}).refused(400, "invalid_template", "date")

	id := f.schedule("0 9 1 1 *", "Asia/Shanghai", form).data().Get("id").Int()
	path, handle := at(schedulesPath, id), w.temporalSchedule(shared, id)
	next := w.admin.put(path, obj{"cronExpression": "15 8 29 2 *"}).Get("nextRunAt").Time()
	eventually(t, true, func() bool {
		described, err := handle.Describe(t.Context())
		return err == nil && next.Equal(described.Info.NextActionTimes[0])
	})
	require.Equal(t, "null", w.admin.put(path, obj{"status": "disabled"}).Get("nextRunAt").Raw)
	eventually(t, true, func() bool { _, err := handle.Describe(t.Context()); return err != nil })

	for range 2 {
		w.admin.call("POST", path+"/run", nil, "Idempotency-Key", "k").data()
	}
	eventually(t, succeeded(1), func() []string { return w.admin.column("status", "%s/runs", path) })
	started := &request{f, w.admin.get("%s/runs", path).Get("result.0.targetInstanceId").Int()}
	want := `["applicant",{"n":1000},"schedule"]`
	require.Equal(t, want, started.detail().Get("[applyUser,formContent,records.0.via]").Raw)
	w.admin.delete(path)
	require.Empty(t, w.admin.column("id", schedulesPath))
}

func TestAScheduleLeavesDefaultsAndComputedFieldsToEachStart(t *testing.T) {
	w := newWorld(t)
	w.admin.post("/workflow/datatable", obj{
		"code": "rates", "name": "Rates", "columns": list{field("rate", "number")}, "rows": list{obj{"rate": 3}},
	})
	f := w.flow(with(formOf(
		field("rate", "number", obj{"lookup": obj{"table": "rates", "take": "rate"}}),
		field("hours", "number", obj{"showWhen": obj{"field": "rate", "op": 3, "value": "0"}}),
		field("paid", "switch", obj{"default": false}), field("note", "input", obj{"default": "None"}),
	), obj{"applicantFieldPermissions": list{obj{"permissionType": 3, "fieldKeys": "paid"}}}), w.node("A", "ann"))
	id := f.schedule("0 9 1 1 *", "UTC", obj{"formData": obj{"hours": 8, "note": nil}}).data().Get("id").Int()
	w.admin.post(at(schedulesPath, id, "run"), nil)
	run := func() gjson.Result { return w.admin.get("%s", at(schedulesPath, id, "runs")).Get("result.0") }
	eventually(t, "succeeded", func() string { return run().Get("status").Str })
	require.JSONEq(t, `{"rate": 3, "hours": 8, "paid": false}`,
		w.admin.get("/workflow/instance/%d", run().Get("targetInstanceId").Int()).Get("formContent").Raw)
}
