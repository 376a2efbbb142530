package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/countersign/countersign/internal/rig"
)

// outage is what happens to the stand-in for a service that tells people of their tasks.
type outage struct {
	service        string
	hangs, hasHung atomic.Bool
	shutDown       func()
}

// holds reports whether the stand-in must leave a message without an answer.
func (o *outage) holds() bool {
	hangs := o.hangs.Load()
	if hangs {
		o.hasHung.Store(true)
	}
	return hangs
}

// measure times votes that each send a message, while the service is up, hangs, and is down.
func (o *outage) measure(ctx context.Context, s settings, r *rig.Rig, c company) ([]figure, error) {
	// One person's letters would be gathered, so each vote asks another. The first tenth of a phase are not timed.
	early := s.Samples/10 + 1
	voter, err := c.hireTellingVoter(ctx, r.DatabaseURL, early+s.Samples)
	if err != nil {
		return nil, err
	}
	phase := func() (took timings, err error) {
		for i := 0; i < early+s.Samples && err == nil; i++ {
			if i == early {
				time.Sleep(s.Rest)
			}
			var started reply
			if started, err = voter.start(ctx, fmt.Sprint("tell", i)); err == nil {
				_, err = voter.decide(ctx, started.InstanceID, &took)
			}
		}
		return took[min(early, len(took)):], err
	}
	up, err := phase()
	if err != nil {
		return nil, err
	}
	o.hangs.Store(true)
	hanging, err := phase()
	if err != nil {
		return nil, err
	}
	if err := o.endHanging(ctx, s, c); err != nil {
		return nil, err
	}
	down, err := phase()
	if err != nil {
		return nil, err
	}
	beside := func(state string, took timings) figure {
		return figure{
			name: "A vote while " + o.service + state, unit: "ms", atMost: 1.2,
			value: median(took), baseline: median(up), against: "with it up",
		}
	}
	return []figure{beside(" hangs", hanging), beside(" is down", down)}, nil
}

// endHanging shuts the service down. The messages that have queued up fail all at once, which is no part of the
// next phase.
func (o *outage) endHanging(ctx context.Context, s settings, c company) error {
	for began := time.Now(); !o.hasHung.Load(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			return fmt.Errorf("nothing has come to %s for a minute", o.service)
		}
	}
	o.shutDown()
	for {
		time.Sleep(s.Rest)
		if running, err := c.countJobs(ctx, "running"); running == 0 || err != nil {
			return err
		}
	}
}

// hireTellingVoter makes the flows tell0, tell1 and so on. Each asks the voter, and then another person with an address.
func (c company) hireTellingVoter(ctx context.Context, databaseURL string, flows int) (person, error) {
	voter, err := c.hire(ctx, "voter", 0)
	if err != nil {
		return voter, err
	}
	readers, err := addPeople(ctx, databaseURL, flows)
	for i := 0; i < flows && err == nil; i++ {
		err = c.publish(ctx, fmt.Sprint("tell", i), askAll(voter.id), askAll(readers[i]))
	}
	if err != nil {
		return voter, err
	}
	const addresses = "UPDATE users SET email = user_id || '@example.com' WHERE user_id <> %d"
	return voter, execute(ctx, databaseURL, fmt.Sprintf(addresses, voter.id))
}
