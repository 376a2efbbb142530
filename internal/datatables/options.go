package datatables

import (
	"context"

	"github.com/maypok86/otter/v2"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/db"
)

var keptOptions = otter.Must(&otter.Options[datarows.OptionColumns, *datarows.Options]{
	MaximumWeight: 128 << 20,
	Weigher: func(_ datarows.OptionColumns, options *datarows.Options) uint32 {
		return uint32(1024 + options.Weight())
	},
})

// Options gives those that a table has now. One that has gone has none.
func Options(ctx context.Context, t *db.Tenant, source definitions.OptionSource) (*datarows.Options, error) {
	rows, err := InEffect(ctx, t, source.Table)
	if err != nil {
		return nil, err
	}
	index := func(_ context.Context, columns datarows.OptionColumns) (*datarows.Options, error) {
		return columns.Index(), nil
	}
	return keptOptions.Get(ctx, rows.OptionColumns(source), otter.LoaderFunc[datarows.OptionColumns, *datarows.Options](index))
}
