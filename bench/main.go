// Bench measures the built binary through its HTTP API, and prints each figure beside its baseline
// from the same run.
package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/countersign/countersign/internal/rig"
)

type settings struct {
	Parts []string `arg:"" optional:"" enum:"actions,calls,waits,receivers,mail,chat,reads,search,feed,directory,totals,tables,sizes,memory,forms,files,exports,controls,report,migration,retention,frozen,fair" help:"The parts to measure. By default all."`

	Clients  int           `default:"16" help:"actions: clients at once."`
	Rounds   int           `default:"5" help:"actions: how often the three ways take turns."`
	Requests int           `default:"320" help:"actions: requests of each way in a round; one client makes a tenth of them."`
	Few      int           `default:"10000" help:"reads, search and feed: tasks, requests or events in the small database."`
	Many     int           `default:"1000000" help:"reads, search and feed: tasks, requests or events in the large database."`
	People   int           `default:"200" help:"reads and search: people who share them."`
	Samples  int           `default:"200" help:"calls, reads, receivers, mail, chat, search, feed, tables, sizes, controls and migration: calls behind each median."`
	Past     int           `default:"100000" help:"totals, report and fair: requests that are summed, judged or searched; for report a multiple of 20."`
	Prices   int           `default:"200000" help:"tables: rows of the data table."`
	Staff    int           `default:"50000" help:"directory: people of the large company. The others have a tenth and a hundredth."`
	Backlog  int           `default:"1000" help:"receivers: deliveries that wait for the one that hangs."`
	Voters   int           `default:"1000" help:"sizes: people on the crowded node."`
	Nodes    int           `default:"500" help:"sizes: nodes of the long flow."`
	Waiting  int           `default:"10000" help:"memory and waits: requests left waiting."`
	Moved    int           `default:"10000" help:"migration: requests of the long run. The short one has a tenth."`
	Erased   int           `default:"100000" help:"retention: requests of the long run. The short one has a tenth."`
	Rows     int           `default:"31000" help:"forms: rows of the largest form."`
	Large    int           `default:"100" help:"forms: requests with that form that are left waiting."`
	Flood    int           `default:"64" help:"fair: calls that a flood keeps open."`
	Rest     time.Duration `default:"2s" help:"The pause in which Temporal finishes a round's background work. An idle serve rests 15 times as long."`
}

var parts = map[string]func(context.Context, settings, *rig.Rig) ([]figure, error){
	"actions": measureActions, "reads": measureReads, "sizes": measureSizes, "memory": measureMemory,
	"calls": measureCalls, "waits": measureWaits,
	"receivers": measureReceivers,
	"mail":      measureMail, "chat": measureChat,
	"directory": measureDirectory,
	"search":    measureSearch, "totals": measureTotals, "tables": measureTables,
	"forms": measureForms, "files": measureFiles, "exports": measureExports,
	"feed": measureFeed, "controls": measureControls, "report": measureReport,
	"migration": measureMigration,
	"retention": measureRetention,
	"frozen":    measureFrozen,
	"fair":      measureFair,
}

func main() {
	var s settings
	command := kong.Parse(&s, kong.Name("bench"))
	if len(s.Parts) == 0 {
		s.Parts = slices.Sorted(maps.Keys(parts))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Print(tableHead)
	for _, part := range s.Parts {
		figures, err := measure(ctx, s, part)
		command.FatalIfErrorf(err, part)
		for _, f := range figures {
			fmt.Println(f)
		}
	}
}

// measure gives a part its own PostgreSQL and Temporal, so that none inherits another's data.
func measure(ctx context.Context, s settings, part string) ([]figure, error) {
	dir, err := os.MkdirTemp("", "countersign-bench")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	r, err := rig.Start(ctx, rig.Options{Dir: dir})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return parts[part](ctx, s, r)
}

// progress goes to standard error, which leaves standard output a Markdown table.
func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, "  "+format+"\n", args...) }
