package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The flood is of reads that a lock keeps from ending, so nothing here depends on how long a call takes.
func TestAFloodWaitsOrIsRefusedWhileOthersReadAndVote(t *testing.T) {
	on := newRoles(t)
	s := start(t, on.args("serve", "--addr", "127.0.0.1:0", "--admin-password", password,
		"--metrics-addr", "127.0.0.1:0", "--request-timeout", "0",
		"--caller-share", "2", "--caller-queue", "3", "--database-connections", "6")...)
	w := worldOn(t, s)
	f := w.simpleFlow()
	single, batched := f.start(nil).task("ann"), f.start(nil).task("ann")
	ann, bob, eager := w.user("ann"), w.user("bob"), w.user("eager")
	line := func() []string {
		return s.metrics(t, `calls_waiting{class="light"}`, `calls_turned_away_total{class="light"}`)
	}
	const views = "/workflow/view/list"
	locked, release := on.lock("saved_views")
	replies := make(chan reply, 6)
	for range 5 {
		go func() { replies <- eager.call("GET", views, nil) }()
	}
	eventually(t, []string{"3", "0"}, line)
	eventually(t, 2, locked)

	refusal := eager.call("GET", "/workflow/task/todo", nil)
	refusal.refused(429, "too_busy", "2 seconds")
	require.Equal(t, "2", refusal.header.Get("Retry-After"))
	eager.call("POST", "/workflow/view", obj{}, "Accept-Language", "zh").refused(429, "too_busy", "2 秒")
	require.Equal(t, []string{"3", "2"}, line())
	// Searches and deep pages have a line of their own, and so has everyone else.
	eager.get("/workflow/task/todo?q=tickets")
	eager.get("/workflow/task/todo?pageNum=6&pageSize=200")
	require.Len(t, ann.column("taskId", "/workflow/task/todo"), 2)

	// With this call the readers hold every connection that they may have.
	go func() { replies <- bob.call("GET", views, nil) }()
	eventually(t, 3, locked)
	decided := ann.post("/workflow/task/approve", obj{"taskId": single})
	require.EqualValues(t, approved, decided.Get("status").Int())
	batch := ann.post("/workflow/task/batchApprove", obj{"taskIds": list{batched}})
	require.EqualValues(t, 1, batch.Get("success").Int())

	release()
	for range cap(replies) {
		(<-replies).data()
	}
	require.Equal(t, []string{"0", "2"}, line())
}

func TestABulkLoadByAKeyMeetsNoLimit(t *testing.T) {
	w := newWorld(t)
	f, key, applicant := w.simpleFlow(), w.admin.apiKey(mayStart, mayOnBehalf), w.user("bob")
	const atOnce = 64
	started := together(atOnce, func(i int) reply {
		file := key.upload("order.txt", fmt.Sprint("order ", i))
		if file.status != 200 {
			return file
		}
		return key.call("POST", "/workflow/instance/start", obj{
			"flowId": f.id, "title": "Order", "applyUserId": applicant.id, "attachment": list{file.data().Get("fileId").Int()},
		})
	})
	for _, start := range started {
		start.data()
	}
	require.EqualValues(t, atOnce, w.user("ann").get("/workflow/task/todo").Get("totalNum").Int())
}

func TestBodiesThatStallKeepNoPlace(t *testing.T) {
	on := newRoles(t)
	s := on.api("--caller-share", "2", "--request-timeout", "0")
	admin := login(t, s.url, "default", "admin")
	begun := strings.Repeat(" ", 100<<10)
	// One caller has two places for the first, and one for each of the others.
	stalls := []string{"/workflow/view", "/workflow/view", "/workflow/definition/check", "/system/directory/import"}
	for _, path := range stalls {
		conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		require.NoError(t, err)
		defer func() { _ = conn.Close() }()
		_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n"+
			"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n", path, admin.token, 2*len(begun))
		require.NoError(t, err)
		asked, err := bufio.NewReader(conn).ReadString('\n')
		require.NoError(t, err)
		require.Contains(t, asked, "100 Continue")
		_, err = io.WriteString(conn, begun)
		require.NoError(t, err)
		// Nothing that follows has waited for it to be given up.
		defer func() {
			require.NoError(t, conn.SetReadDeadline(time.Now().Add(10*time.Millisecond)))
			_, err := io.ReadAll(conn)
			require.ErrorIs(t, err, os.ErrDeadlineExceeded, path)
		}()
	}
	admin.get("/workflow/view/list")
	admin.get("/workflow/task/todo?q=tickets")
	admin.call("POST", "/system/directory/import", obj{}).refused(400, "no_header", "")
}
