package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/countersign/countersign/internal/audit"
	"github.com/countersign/countersign/internal/blob"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/disk"
	"github.com/countersign/countersign/internal/doctor"
	"github.com/countersign/countersign/internal/temporalclient"
)

// doctorCommand takes every flag of serve, and so those of api and worker too.
type doctorCommand struct {
	serveCommand `embed:""`

	CheckTimeout time.Duration `default:"10s" help:"How long one check may take."`
	WithoutFiles bool          `help:"Leave out the files, which a worker does not have."`

	report doctor.Report
}

// embeddedStart bounds the start of a stopped embedded PostgreSQL, which may have to recover first.
const embeddedStart = 2 * time.Minute

func (c *doctorCommand) Run(ctx context.Context) error {
	if c.CheckTimeout <= 0 {
		return errors.New("--check-timeout must be longer than 0, such as 10s")
	}
	c.report = doctor.Report{Out: os.Stdout, Limit: c.CheckTimeout}
	starting, cancel := context.WithTimeout(ctx, embeddedStart)
	defer cancel()
	p := newProcess(starting)
	defer p.stop()
	// This comes before the doctor takes the folder for itself.
	served := isInUse(c.Data)

	c.report.Add("settings", doctor.Unless(c.checkSettings(), "a start would accept them"))
	current := c.checkDatabase(ctx, p)
	if current != nil {
		c.checkKeys(ctx, current)
	} else {
		c.report.Add("keys, uploads", doctor.Skipped.Says("they are checked against a database that is up to date"))
	}
	c.checkTemporal(ctx, served)
	c.checkFiles(ctx, current)
	c.report.Check(ctx, "mail", c.checkMail)
	switch {
	case ctx.Err() != nil:
		return errInterrupted
	case c.report.Failures > 0:
		return fmt.Errorf("checks that failed: %d. Warnings: %d", c.report.Failures, c.report.Warnings)
	}
	fmt.Printf("No check failed. Warnings: %d\n", c.report.Warnings)
	return nil
}

func (c *doctorCommand) checkSettings() error {
	if err := c.checkServe(); err != nil {
		return err
	}
	if err := c.checkAPI(); err != nil {
		return err
	}
	// Mail has a check of its own.
	common := c.commonFlags
	common.SMTPURL = ""
	_, err := c.activities(common)
	return err
}

// checkDatabase returns the database if it has every migration of this version.
func (c *doctorCommand) checkDatabase(ctx context.Context, p *process) *db.Store {
	url, err := c.DatabaseURL, error(nil)
	if url == "" {
		url, err = p.reachEmbedded(c.Data)
	}
	var store *db.Store
	open := func(ctx context.Context) doctor.Finding {
		if err == nil {
			store, err = db.Open(ctx, url)
		}
		return doctor.Unless(err, "it answers")
	}
	if !c.report.Check(ctx, "database", open) {
		return nil
	}
	p.onStop(func() { _ = store.Close() })
	if c.DatabaseURL == "" {
		store.Floor = disk.Reserve{Dir: c.Data, Bytes: uint64(c.DiskFloor) << 20}
	}
	database, current := doctor.Database{Store: store}, false
	c.report.Check(ctx, "database set-up", database.Setup)
	known := c.report.Check(ctx, "schema", func(ctx context.Context) (finding doctor.Finding) {
		finding, current = database.Schema(ctx)
		return finding
	})
	c.report.Check(ctx, "durability", database.Durability)
	c.report.Check(ctx, "connections", func(ctx context.Context) doctor.Finding {
		// An api listens for messages on one more.
		return database.Connections(ctx, int(c.DatabaseConnections)+1)
	})
	c.report.Check(ctx, "database disk", database.Room)
	c.report.Check(ctx, "database clock", database.Clock)
	if !known || !current {
		return nil
	}
	return store
}

func (c *doctorCommand) checkKeys(ctx context.Context, store *db.Store) {
	var keys audit.Keys
	held := c.report.Check(ctx, "audit key", func(ctx context.Context) doctor.Finding {
		id, err := audit.StoredKeyID(ctx, store)
		if err != nil {
			return doctor.Unless(err, "")
		}
		keys, err = c.auditKeys(c.Data)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return doctor.Unless(err, "")
		}
		if _, held := keys.Find(id); !held && id != "" {
			return doctor.Unless(audit.WrongKey{Wanted: id}, "")
		}
		return doctor.Fine.Says("the database is sealed with %s", cmp.Or(id, "none yet"))
	})
	if !held {
		return
	}
	c.report.Check(ctx, "secret key", func(ctx context.Context) doctor.Finding {
		all, err := c.secretKeys(keys)
		if err == nil {
			err = explainMissingKey(store.CheckSecretKeys(ctx, all, c.LostSecretKey))
		}
		return doctor.Unless(err, "no stored credential needs another")
	})
}

func (c *doctorCommand) checkTemporal(ctx context.Context, served bool) {
	flags := c.commonFlags
	if flags.TemporalAddress == "" {
		address, err := os.ReadFile(addressFile(c.Data))
		if !served || err != nil {
			c.report.Add("temporal", doctor.Skipped.Says("the embedded one is not running: start serve, and check again"))
			return
		}
		flags.temporalFlags = temporalFlags{TemporalAddress: string(address), TemporalNamespace: c.TemporalNamespace}
	}
	options := flags.temporalOptions()
	options.ReadOnly, options.Logger = true, slog.New(slog.DiscardHandler)
	var connection client.Client
	dial := func(ctx context.Context) doctor.Finding {
		var err error
		connection, err = temporalclient.Dial(ctx, options)
		return doctor.Unless(err, "%s has the namespace %s", options.Address, options.Namespace)
	}
	if !c.report.Check(ctx, "temporal", dial) {
		return
	}
	defer connection.Close()
	temporal := doctor.Temporal{Client: connection, Namespace: options.Namespace}
	c.report.Check(ctx, "search attributes", temporal.Attributes)
	c.report.Check(ctx, "payload key", func(ctx context.Context) doctor.Finding {
		return doctor.Unless(temporalclient.CheckKey(ctx, connection, c.PayloadKey), "the namespace needs no other")
	})
	c.report.Check(ctx, "temporal clock", temporal.Clock)
	c.report.Check(ctx, "workers", temporal.Workers)
}

func (c *doctorCommand) checkFiles(ctx context.Context, current *db.Store) {
	if c.WithoutFiles {
		return
	}
	var store blob.Store
	usable := c.report.Check(ctx, "files", func(ctx context.Context) doctor.Finding {
		var err error
		if store, err = c.blobs(ctx, c.Data, uint64(c.DiskReserve)<<20); err != nil {
			return doctor.Unless(err, "")
		}
		return doctor.Files(ctx, store)
	})
	if usable && current != nil {
		c.report.Check(ctx, "uploads", func(ctx context.Context) doctor.Finding {
			return doctor.Uploads(ctx, current, store)
		})
	}
}

func (c *doctorCommand) checkMail(ctx context.Context) doctor.Finding {
	if c.SMTPURL == "" {
		return doctor.Skipped.Says("there is no --smtp-url, so none is sent")
	}
	common := c.commonFlags
	common.PublicURL = cmp.Or(c.PublicURL, "http://"+c.Addr)
	mailer, err := common.mailer()
	if err == nil {
		err = mailer.Check(ctx)
	}
	if err == nil && c.PublicURL == "" {
		return doctor.Warning.Says("the server answers, but links in mail lead to --addr, " +
			"and a worker refuses to start: set --public-url")
	}
	return doctor.Unless(err, "the server takes the connection, and any login; nothing was sent")
}
