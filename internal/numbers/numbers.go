// Package numbers gives requests their numbers, with no gap and no repeat.
package numbers

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun/dialect/pgdialect"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
)

// Draw gives a new request the next number of a series. The counter stays locked until the open
// transaction ends, so a start that does not commit hands its number to the next one.
func Draw(ctx context.Context, t *db.Tenant, series definitions.NumberSeries, instanceID int64) (string, error) {
	for step := int64(1); ; {
		var count int64
		err := t.Prepared(`
			INSERT INTO number_counters AS c (tenant, prefix, suffix, last_count) VALUES ($1, $2, $3, $4)
			ON CONFLICT (tenant, prefix, suffix) DO UPDATE SET last_count = c.last_count + $4
			RETURNING last_count`, series.Prefix, series.Suffix, step).Scan(ctx, &count)
		if err != nil {
			return "", fmt.Errorf("move a counter: %w", err)
		}
		var given []string
		err = t.Prepared(`
			UPDATE instances SET number = $3 WHERE tenant = $1 AND instance_id = $2
				AND NOT EXISTS (SELECT FROM instances WHERE tenant = $1 AND number = $3 AND number <> '')
			RETURNING number`, instanceID, series.Number(count)).Scan(ctx, &given)
		if err != nil {
			return "", fmt.Errorf("number request %d: %w", instanceID, err)
		}
		if len(given) > 0 {
			return given[0], nil
		}
		free, err := firstFree(ctx, t, series, count+1)
		if err != nil {
			return "", err
		}
		step = free - count
	}
}

// Clashed reports whether a start lost its number to one of another series at the same moment. It can be tried again.
func Clashed(err error) bool { return db.Violates(err, "instances_number_once") }

// Next is the number that Draw would give now.
func Next(ctx context.Context, t *db.Tenant, series definitions.NumberSeries) (string, error) {
	var last int64
	err := t.Query(`
		SELECT coalesce(max(last_count), 0) FROM number_counters WHERE tenant = ?0 AND prefix = ?1 AND suffix = ?2`,
		series.Prefix, series.Suffix).Scan(ctx, &last)
	if err != nil {
		return "", fmt.Errorf("read a counter: %w", err)
	}
	free, err := firstFree(ctx, t, series, last+1)
	return series.Number(free), err
}

const triedAtOnce = 1000

// firstFree passes over the numbers that another series has given: A-1{00} and A-{000} both spell A-101.
func firstFree(ctx context.Context, t *db.Tenant, series definitions.NumberSeries, from int64) (int64, error) {
	for tried := make([]string, triedAtOnce); ; from += triedAtOnce {
		for i := range tried {
			tried[i] = series.Number(from + int64(i))
		}
		var taken []string
		err := t.Query("SELECT number FROM instances WHERE tenant = ?0 AND number = ANY (?1) AND number <> ''",
			pgdialect.Array(tried)).Scan(ctx, &taken)
		if err != nil {
			return 0, fmt.Errorf("look for a free number: %w", err)
		}
		if len(taken) < triedAtOnce {
			isFree := func(number string) bool { return !slices.Contains(taken, number) }
			return from + int64(slices.IndexFunc(tried, isFree)), nil
		}
	}
}
