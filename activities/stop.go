package activities

import (
	"context"

	"go.temporal.io/sdk/activity"
)

// untilStop ends as soon as the worker is told to stop. It is for work that another worker can take
// over at no cost, which should neither hold up the stop nor begin something that the stop cuts off.
func untilStop(ctx context.Context) (context.Context, context.CancelFunc) {
	stopping := activity.GetWorkerStopChannel(ctx)
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-stopping:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}
