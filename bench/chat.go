package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/countersign/countersign/internal/rig"
)

const sendsCard = "/chat.postMessage"

var slackAnswers = map[string]string{
	"/auth.test":           `{"ok": true, "team_id": "T1"}`,
	"/users.lookupByEmail": `{"ok": true, "user": {"id": "U1", "is_email_confirmed": true}}`,
	sendsCard:              `{"ok": true, "channel": "D1", "ts": "1.1"}`,
}

// measureChat times votes that each send a card to Slack.
func measureChat(ctx context.Context, s settings, r *rig.Rig) ([]figure, error) {
	o := outage{service: "the chat platform"}
	slack := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		if request.URL.Path == sendsCard && o.holds() {
			<-request.Context().Done()
		}
		_, _ = io.WriteString(w, slackAnswers[request.URL.Path])
	}))
	o.shutDown = func() { _ = slack.Config.Close() }
	defer o.shutDown()
	_, c, err := serve(ctx, r, "--outbound-allow", "127.0.0.1")
	if err != nil {
		return nil, err
	}
	app := map[string]string{"apiUrl": slack.URL, "secret": "made-up", "signingSecret": "made-up"}
	setUp := rig.Request{Method: http.MethodPut, Path: "/system/chat/slack", Body: app}
	if _, err := rig.Call[struct{}](ctx, c.Client, setUp); err != nil {
		return nil, err
	}
	return o.measure(ctx, s, r, c)
}
