package soak

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/operatorservice/v1"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/countersign/countersign/internal/rig"
	"github.com/countersign/countersign/internal/temporalclient"
)

// start repeats under a key, as a client of a server in trouble must.
func (s *site) start(flowCode, title string) int64 {
	return s.insist("applicant", "instance/start", title, obj{"flowCode": flowCode, "title": title}).InstanceID
}

func (s *site) approve(instanceID int64, who string) reply {
	return s.insist(who, "task/approve", fmt.Sprint("approve ", instanceID), obj{"taskId": s.task(instanceID, who)})
}

func (s *site) insist(who, path, key string, body obj) (answer reply) {
	var err error
	await(s.t.Context(), func() bool {
		request := rig.Request{Method: "POST", Path: "/workflow/" + path, Key: key, Body: body}
		answer, err = rig.Call[reply](s.t.Context(), s.person(who).Client, request)
		return err == nil
	})
	require.NoError(s.t, err)
	return answer
}

func (s *site) task(instanceID int64, who string) int64 {
	ofAssignee := "SELECT task_id FROM tasks WHERE instance_id = $1 AND assignee = $2"
	return query[struct{ ID int64 }](s, ofAssignee, instanceID, who)[0].ID
}

func (s *site) awaitApproved(instanceID int64) {
	s.t.Helper()
	s.awaitRow("instances WHERE instance_id = $1 AND status = 1", instanceID)
}

// unfinished is one of each thing that waits in Temporal.
type unfinished struct {
	*site
	waiting, timed int64
	// hookID is an endpoint that has been down so far.
	hookID int64
}

// leaveWork returns with the worker paused. If the deadline or the retries have passed by then, it
// begins another request.
func (s *site) leaveWork() unfinished {
	u, worker := unfinished{site: s}, s.addWorker("worker", "--retry-base", "5s")
	down := httptest.NewServer(http.NotFoundHandler())
	s.t.Cleanup(down.Close)
	u.hookID = s.create("/workflow/webhook", "webhookId", obj{"name": "Down", "url": down.URL})
	s.scheduleEachMinute(s.flow("two", []obj{s.node("A", 0, "ann"), s.node("B", 0, "bob")}))
	s.flow("timed", []obj{with(s.node("Silent", 5, silent), obj{"enterWebhookId": u.hookID})})
	u.waiting = s.start("two", "waiting")
	s.approve(u.waiting, "ann")
	for n := 0; ; n++ {
		u.timed = s.start("timed", fmt.Sprint("timed ", n))
		require.NoError(s.t, worker.Pause())
		retrying := "instances JOIN workflow_jobs j USING (tenant, instance_id) " +
			"WHERE instance_id = $1 AND instances.status = 0 AND j.attempts < 3"
		if s.count(retrying, u.timed) == 1 {
			return u
		}
		require.NoError(s.t, worker.Continue())
	}
}

// mendEndpoint points the endpoint at a receiver that is up.
func (u unfinished) mendEndpoint() *receiver {
	to := newReceiver(u.t)
	query[struct{}](u.site, "UPDATE webhooks SET url = $1 WHERE webhook_id = $2", to.URL+nodePath, u.hookID)
	return to
}

// carriesOn touches no request, so the product has to find each one by itself.
func (u unfinished) carriesOn(to *receiver) {
	ctx, since := u.t.Context(), time.Now()
	u.awaitApproved(u.timed)
	require.True(u.t, await(ctx, func() bool {
		return slices.ContainsFunc(to.got(), func(d delivery) bool { return d.InstanceID == u.timed && d.isTaken() })
	}), "the webhook never arrived")
	u.awaitRow("workflow_jobs WHERE planned_at > $1 AND target_instance_id IS NOT NULL", since)

	// Unlike a call of the API, a signal needs the run to be there.
	temporal, id := u.temporal(), temporalclient.Ref{Tenant: "default", ID: u.waiting}.ApprovalID()
	vote := obj{"taskId": u.task(u.waiting, "bob"), "operatorId": u.person("bob").id}
	signalled := func() bool { return temporal.SignalWorkflow(ctx, id, "", "approve", vote) == nil }
	require.True(u.t, await(ctx, signalled), "the request has no run")
	u.awaitApproved(u.waiting)
	require.Equal(u.t, 3, u.count("records WHERE instance_id = $1", u.waiting))
	require.Equal(u.t, running, u.approve(u.start("two", "new"), "ann").Status)
	_, err := u.verifyAudit()
	require.NoError(u.t, err)
}

// restoreAfter takes a backup, lets the work go on, and then puts the backup in the database's place.
func (u unfinished) restoreAfter(work func()) {
	dump := filepath.Join(u.Dir, "backup")
	require.NoError(u.t, u.Postgres.Tool(u.t.Context(), "pg_dump", "--format=custom", "--file", dump, u.DatabaseURL))
	work()
	u.kill(u.apis[0], u.workers[0])
	require.NoError(u.t, u.Postgres.Drop(u.t.Context(), "countersign"))
	_, err := u.Postgres.Database(u.t.Context(), "countersign")
	require.NoError(u.t, err)
	restoreErr := u.Postgres.Tool(u.t.Context(), "pg_restore", "--exit-on-error", "--dbname", u.DatabaseURL, dump)
	require.NoError(u.t, restoreErr)
}

func TestABackupCarriesOnWithAnEmptyTemporal(t *testing.T) {
	u := newSite(t).leaveWork()
	u.restoreAfter(func() {})
	require.NoError(t, u.EmptyTemporal(t.Context()))
	to := u.mendEndpoint()
	u.revive(u.apis[0], u.workers[0])
	u.carriesOn(to)
}

func TestABackupCarriesOnWithATemporalThatIsAheadOfIt(t *testing.T) {
	u := newSite(t).leaveWork()
	u.restoreAfter(func() {
		u.mendEndpoint()
		require.NoError(t, u.workers[0].Continue())
		u.approve(u.waiting, "bob")
		u.awaitApproved(u.timed)
		u.awaitRow("workflow_jobs WHERE instance_id = $1 AND status = 'succeeded'", u.timed)
		// These runs stay open, under ids that the restored database gives out again.
		for n := range 6 {
			u.approve(u.start("two", fmt.Sprint("forgotten ", n)), "ann")
		}
	})
	to := u.mendEndpoint()
	u.revive(u.apis[0], u.workers[0])
	u.carriesOn(to)
	require.Zero(t, u.count("instances WHERE title LIKE 'forgotten %'"))
}

func TestARunningWorkerRebuildsATemporalThatWasLost(t *testing.T) {
	u := newSite(t).leaveWork()
	require.NoError(t, u.EmptyTemporal(t.Context()))
	to := u.mendEndpoint()
	require.NoError(t, u.workers[0].Continue())
	u.carriesOn(to)
}

// lockRecords stops every commit in its midst, until the connection is closed.
func (s *site) lockRecords() *pgx.Conn {
	conn, err := pgx.Connect(s.t.Context(), s.DatabaseURL)
	require.NoError(s.t, err)
	_, err = conn.Exec(s.t.Context(), "BEGIN; LOCK TABLE records IN EXCLUSIVE MODE")
	require.NoError(s.t, err)
	return conn
}

func TestAWorkerThatFreezesInACommitDoesNotHoldItsRequest(t *testing.T) {
	s, ctx := newSite(t), t.Context()
	frozen := s.addWorker("frozen")
	s.flow("one", []obj{s.node("A", 0, "ann")})
	id := s.start("one", "held")

	// The lock stops the commit after it has locked its request.
	conn := s.lockRecords()
	vote := obj{"taskId": s.task(id, "ann"), "operatorId": s.person("ann").id}
	workflowID := temporalclient.Ref{Tenant: "default", ID: id}.ApprovalID()
	require.NoError(t, s.temporal().SignalWorkflow(ctx, workflowID, "", "approve", vote))
	s.awaitRow("pg_locks WHERE relation = 'records'::regclass AND NOT granted")
	require.NoError(t, frozen.Pause())
	require.NoError(t, conn.Close(ctx))

	other := s.addWorker("other")
	s.awaitApproved(id)
	require.NoError(t, frozen.Continue())
	s.kill(other)
	require.Equal(t, approved, s.approve(s.start("one", "next"), "ann").Status, "the worker serves again")
	require.Equal(t, 2, s.count("records WHERE instance_id = $1", id))
}

func TestActionsNeedNoRepeatWhileOneOfTwoWorkersIsFrozen(t *testing.T) {
	s := newSite(t)
	frozen := s.addWorker("frozen")
	s.flow("one", []obj{s.node("A", 0, "ann")})
	// The frozen worker has this run in its cache, and its polls are the first in line.
	vote := obj{"taskId": s.task(s.start("one", "cached"), "ann")}
	s.addWorker("other")
	require.NoError(t, frozen.Pause())

	var actions errgroup.Group
	once := func(who, path string, body obj) {
		client, request := s.person(who).Client, rig.Request{Method: "POST", Path: "/workflow/" + path, Body: body}
		actions.Go(func() error {
			since := time.Now()
			_, err := rig.Call[reply](t.Context(), client, request)
			t.Log(path, "took", time.Since(since))
			return err
		})
	}
	once("applicant", "instance/start", obj{"flowCode": "one", "title": "new"})
	once("ann", "task/approve", vote)
	require.NoError(t, actions.Wait())
	require.Equal(t, 1, s.count("instances WHERE title = 'new' AND status = 0"))
	require.Equal(t, 1, s.count("instances WHERE title = 'cached' AND status = 1"))
}

func TestStartsNeedNoRepeatWhenAWorkerFreezesWithAllOfThemInLineForTheCounter(t *testing.T) {
	s, ctx := newSite(t), t.Context()
	frozen := s.addWorker("frozen")
	s.flow("one", []obj{s.node("A", 0, "ann")})

	// The lock stops the first commit after it has drawn its number, and the others wait for the counter.
	conn := s.lockRecords()
	const crowd = 4
	var starts errgroup.Group
	client, body := s.person("applicant").Client, obj{"flowCode": "one", "title": "in line"}
	for range crowd {
		starts.Go(func() error {
			_, err := rig.Call[reply](ctx, client, rig.Request{Method: "POST", Path: "/workflow/instance/start", Body: body})
			return err
		})
	}
	s.awaitRow("(SELECT FROM pg_locks WHERE NOT granted HAVING count(*) = $1) line", crowd)
	require.NoError(t, frozen.Pause())
	require.NoError(t, conn.Close(ctx))

	s.addWorker("other")
	require.NoError(t, starts.Wait())
	require.Equal(t, crowd, s.count("instances"))
	require.Equal(t, 1, s.count("instances WHERE number = 'N-00004'"))
}

func TestAWorkerThatTemporalTurnsAwayForGoodExits(t *testing.T) {
	s := newSite(t)
	worker := s.addWorker("worker")
	deletion := &operatorservice.DeleteNamespaceRequest{Namespace: "default"}
	_, err := s.temporal().OperatorService().DeleteNamespace(t.Context(), deletion)
	require.NoError(t, err)
	// A restart ends the polls that are under way, which would last another minute.
	s.kill(s.Temporal)
	s.Temporal.Args = append(s.Temporal.Args, "--temporal-namespace", "another")
	s.revive(s.Temporal)
	// The SDK tries for two minutes, and then stops polling.
	stopped := func() bool { return !worker.Running() }
	require.True(t, await(t.Context(), stopped), "the process lives on, so nothing would restart it")
	require.Contains(t, worker.Output(), "can get no more work")
}

func TestTemporalComesUpAlthoughItsStartIsSlow(t *testing.T) {
	s := newSite(t)
	s.kill(s.Temporal)
	started := make(chan error, 1)
	go func() { started <- s.Temporal.Start(t.Context()) }()
	// Its first answer comes while its last service is still starting.
	plain := grpc.WithTransportCredentials(insecure.NewCredentials())
	conn, err := grpc.NewClient(s.TemporalAddress, plain, reconnectEvery(time.Millisecond))
	require.NoError(t, err)
	defer func() { _ = conn.Close() }()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	_, err = health.NewHealthClient(conn).Check(ctx, &health.HealthCheckRequest{}, grpc.WaitForReady(true))
	require.NoError(t, err)
	require.NoError(t, s.Temporal.Pause())
	sleep(t.Context(), 16*time.Second)
	require.NoError(t, s.Temporal.Continue())
	require.NoError(t, <-started)
}

// PostgreSQL logs a sequence once in 32 values, and gives out the next ones before that is on disk.
func TestAStartWhoseIDWasGivenOutTwiceDrawsAnother(t *testing.T) {
	s := newSite(t)
	s.addWorker("worker")
	s.flow("one", []obj{s.node("A", 0, "ann")})
	first, second := s.start("one", "first"), s.start("one", "second")
	query[struct{ Next int64 }](s, "SELECT setval('instance_ids', $1, false)", first)

	start := rig.Request{Method: "POST", Path: "/workflow/instance/start", Body: obj{"flowCode": "one", "title": "third"}}
	third, err := rig.Call[reply](t.Context(), s.person("applicant").Client, start)
	require.NoError(t, err)
	require.Equal(t, second+1, third.InstanceID)
	titles := query[struct{ Title string }](s, "SELECT title FROM instances ORDER BY instance_id")
	require.Equal(t, []struct{ Title string }{{"first"}, {"second"}, {"third"}}, titles)
}
