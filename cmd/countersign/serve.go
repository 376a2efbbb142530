package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/countersign/countersign/internal/demo"
	"github.com/countersign/countersign/internal/disk"
	"github.com/countersign/countersign/internal/ports"
)

type serveCommand struct {
	commonFlags   `embed:""`
	apiFlags      `embed:""`
	workerFlags   `embed:""`
	embeddedFlags `embed:""`

	DiskFloor uint32 `default:"32" help:"With fewer MiB than this free, an embedded PostgreSQL's disk counts as full."`

	Demo         bool   `help:"Add a small demo company, the example flows, some requests and a stand-in for an ERP."`
	DemoPassword string `placeholder:"PASSWORD" help:"The password of the demo's people. By default one is generated and printed once."`
}

func (c *serveCommand) checkServe() error {
	if err := c.check(); err != nil {
		return err
	}
	return checkPassword("--demo-password", c.DemoPassword)
}

func (c *serveCommand) Run(ctx context.Context) error {
	p := newProcess(ctx)
	defer p.stop()
	// What is quick to check comes first. The lock precedes the ports, as it is the truer reason.
	if err := c.checkServe(); err != nil {
		return err
	}
	if err := p.exportTraces(c.monitorFlags, "serve"); err != nil {
		return err
	}
	if err := p.lockData(c.Data); err != nil {
		return err
	}
	listener, err := c.listen(p, &c.commonFlags)
	if err != nil {
		return err
	}
	if err := p.listenForMonitors(c.monitorFlags); err != nil {
		return err
	}
	if c.Demo {
		address, stop, err := demo.ServeERP()
		if err != nil {
			return fmt.Errorf("cannot start the demo's ERP: %w", err)
		}
		p.onStop(stop)
		c.standIns = map[string]string{demo.ERPHost: address}
	}
	work, err := c.activities(c.commonFlags)
	if err != nil {
		return err
	}
	embeds := c.TemporalAddress == ""
	if embeds {
		if err := c.choosePorts(); err != nil {
			return err
		}
	}
	if _, err := p.openStore(c.dataFlags); err != nil {
		return err
	}
	p.store.LimitConnections(int(c.DatabaseConnections))
	if embeds || c.DatabaseURL == "" {
		p.store.Floor = disk.Reserve{Dir: c.Data, Bytes: uint64(c.DiskFloor) << 20}
	}
	if err := p.useAuditKey(c.auditKeyFlags, c.Data, false); err != nil {
		return err
	}
	if err := p.useSecretKeys(c.secretKeyFlags); err != nil {
		return err
	}
	if embeds {
		if err := c.startTemporal(p); err != nil {
			return err
		}
	}
	if err := p.dialTemporal(c.commonFlags); err != nil {
		return err
	}
	if err := p.startWorker(work, c.StopTimeout); err != nil {
		return err
	}
	server, err := c.prepare(p, c.commonFlags)
	if err != nil {
		return err
	}
	if c.Demo {
		if err := c.loadDemo(p); err != nil {
			return fmt.Errorf("cannot load the demo: %w", err)
		}
	}
	p.serve(server, listener, c.StopTimeout)
	fmt.Printf("\n  Web and API   http://%s\n  Temporal      %s\n", listener.Addr(), c.TemporalAddress)
	if c.TemporalUIURL != "" {
		fmt.Printf("  Temporal UI   %s\n", c.TemporalUIURL)
	}
	p.serveMonitors("serve")
	say("\nCountersign is ready. Ctrl-C stops it.")
	return p.wait()
}

func (c *serveCommand) startTemporal(p *process) error {
	if err := p.startPostgres(c.Data); err != nil {
		return err
	}
	if err := c.embed(p, p.postgres.URL("postgres"), c.TemporalNamespace, c.Data); err != nil {
		return err
	}
	address := ports.Loopback(c.TemporalPort)
	c.temporalFlags = temporalFlags{TemporalAddress: address, TemporalNamespace: c.TemporalNamespace}
	c.TemporalUIURL = cmp.Or(c.TemporalUIURL, "http://"+ports.Loopback(c.TemporalUIPort))
	return nil
}

func (c *serveCommand) loadDemo(p *process) error {
	say("Loading the demo")
	password := cmp.Or(c.DemoPassword, newPassword())
	added, err := demo.AddCompany(p.ctx, p.store, password)
	if err != nil {
		return err
	}
	switch {
	case !added:
		password = "is the one from the first start"
	case c.DemoPassword != "":
		password = "is that of --demo-password"
	default:
		password += "  (shown only now)"
	}
	fmt.Printf("\n  Demo logins   %s\n  Password      %s\n", demo.Logins(), password)
	return demo.AddRequests(p.ctx, p.dispatcher)
}
