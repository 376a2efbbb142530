package requests

import (
	"context"

	"github.com/countersign/countersign/internal/numbers"
)

// drawNumber numbers a start. The starts of one series take turns from here to their commit, so it
// comes after all that can refuse or wait, and just before the first write that holds the number.
func (c *commit) drawNumber(ctx context.Context) (err error) {
	if c.isStart() {
		if series, numbered := c.Graph.NumberSeriesAt(c.Decision.Time); numbered {
			c.row.Number, err = numbers.Draw(ctx, c.Tenant, series, c.state.InstanceID)
		}
	}
	c.Committed.Number = c.row.Number
	return err
}
