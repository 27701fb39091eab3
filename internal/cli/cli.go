// Package cli holds the commands: their flags, and what they print.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/server"
)

const program = "function-kustomize"

// A Function is the composition function, as the commands use it.
type Function interface {
	server.Function
	Close()
}

// An App is the program, and its connections to the world.
type App struct {
	Version     string
	NewFunction func(Settings) (Function, error)

	In       io.Reader
	Out, Err io.Writer
}

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve the function to Crossplane. This is the default."`
	Render  renderCommand  `cmd:"" help:"Print what a Composition makes of an XR or a claim."`
	Test    testCommand    `cmd:"" help:"Run the tests of Compositions."`
	Diff    diffCommand    `cmd:"" help:"Show what a Composition would change in every live XR."`
	Convert convertCommand `cmd:"" help:"Print a Composition with its patch-and-transform resources as a step of this function."`
	Build   buildCommand   `cmd:"" help:"Build a directory as kustomize build does, with the built-in kinds and bracket paths."`
	Pack    packCommand    `cmd:"" help:"Print an Input that holds the files a directory's build reads."`
	KRM     krmCommand     `cmd:"" name:"krm" help:"Apply patches and replacements as a plugin of stock Kustomize."`
}

const overview = `A Crossplane composition function that builds Kustomize trees, and merges a claim's environment variables into them.

Examples:

  function-kustomize --insecure
  function-kustomize render claim.yaml composition.yaml
  function-kustomize test tests/
  function-kustomize diff composition.yaml --context prod
  function-kustomize convert old.yaml --xrd xrd.yaml
  function-kustomize build overlays/prod
  function-kustomize pack overlays/prod --into composition.yaml
  function-kustomize krm < resource-list.yaml

With no command it serves, and takes --address, --tls-certs-dir, --insecure, --debug and the other flags of "serve --help".`

// Run runs the command that args name, and returns the exit code.
func (a *App) Run(ctx context.Context, args []string) int {
	exit := -1
	parser := kong.Must(&commands{},
		kong.Name(program),
		kong.Description(overview),
		kong.Vars{"version": fmt.Sprintf("%s %s (Kustomize %s)", program, a.version(), engine.Version)},
		kong.Writers(a.Out, a.Err),
		kong.Exit(func(code int) { exit = code }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(a),
	)
	command, err := parser.Parse(args)
	switch {
	case exit >= 0:
		return exit
	case err != nil:
		a.say("%s: %v; see --help", program, err)
		return 2
	}
	if err = command.Run(); err == nil {
		return 0
	}
	failure, hasCode := errors.AsType[exitError](err)
	if !hasCode {
		failure = exitError{code: 1, cause: err}
	}
	if failure.cause != nil {
		a.say("%s: %v", program, failure.cause)
	}
	return failure.code
}

// An exitError ends the program with a code of its own. Without a cause, the command has said all.
type exitError struct {
	code  int
	cause error
}

func (e exitError) Error() string { return fmt.Sprint("exit code ", e.code) }

func (a *App) version() string {
	if info, ok := debug.ReadBuildInfo(); ok && a.Version == "" {
		return cmp.Or(info.Main.Version, "(devel)")
	}
	return a.Version
}

// say writes a line to standard error.
func (a *App) say(format string, args ...any) {
	_, _ = fmt.Fprintf(a.Err, format+"\n", args...) // There is nowhere to report a failure.
}

func (a *App) warn(warnings []string) {
	for _, warning := range warnings {
		a.say("warning: %s", warning)
	}
}
