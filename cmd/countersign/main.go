// Countersign is a self-hosted approval engine.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/countersign/countersign/engine"
)

type commands struct {
	LogLevel slog.Level `default:"warn" help:"debug, info, warn or error."`

	Serve    serveCommand    `cmd:"" help:"Run everything in one process."`
	API      apiCommand      `cmd:"" name:"api" help:"Run only the API and the web app, on an outside PostgreSQL and Temporal."`
	Worker   workerCommand   `cmd:"" help:"Run only a worker, on an outside PostgreSQL and Temporal."`
	Temporal temporalCommand `cmd:"" help:"Run only the embedded Temporal and its UI, for api and worker processes on this machine."`
	Migrate  migrateCommand  `cmd:"" help:"Bring the database's schema up to date."`
	Password passwordCommand `cmd:"" help:"Give a user a new, generated password."`
	Check    checkCommand    `cmd:"" help:"Check a definition's file."`
	Prompts  promptsCommand  `cmd:"" help:"Write the built-in AI prompts into a folder, for editing."`
	OpenAPI  openAPICommand  `cmd:"" name:"openapi" help:"Print the OpenAPI document."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
}

func main() {
	var cli commands
	parsed := kong.Parse(&cli, kong.Name("countersign"), kong.Description("A self-hosted approval engine."), kong.DefaultEnvars("COUNTERSIGN"))
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: cli.LogLevel})))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the process at once, which is as safe as any crash.
	context.AfterFunc(ctx, stop)
	parsed.BindTo(ctx, (*context.Context)(nil))
	if err := parsed.Run(); err != nil && ctx.Err() == nil {
		if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
			err = errors.New(refusal.Message.EN)
		}
		fmt.Fprintln(os.Stderr, "countersign:", strings.Join(strings.Fields(err.Error()), " "))
		os.Exit(1)
	}
}

func say(text string) { fmt.Println(text) }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
