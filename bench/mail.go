package main

import (
	"context"

	"github.com/countersign/countersign/internal/mail/mailtest"
	"github.com/countersign/countersign/internal/rig"
)

// measureMail times votes that each send a letter.
func measureMail(ctx context.Context, s settings, r *rig.Rig) ([]figure, error) {
	o, closed := outage{service: "the mail server"}, make(chan struct{})
	defer close(closed)
	server, err := mailtest.Start(func(mailtest.Letter) error {
		if o.holds() {
			<-closed
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	o.shutDown = server.Close
	defer o.shutDown()
	_, c, err := serve(ctx, r, "--smtp-url", server.URL, "--smtp-from", "a@example.com")
	if err != nil {
		return nil, err
	}
	return o.measure(ctx, s, r, c)
}
