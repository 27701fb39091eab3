package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/functionkustomize/function-kustomize/internal/cli/diff"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
)

// The exit codes of diff, beside 0.
const (
	exitChanged = 1
	exitFailed  = 2
)

type diffCommand struct {
	Composition string `arg:"" help:"File with the edited Composition."`

	Observed   []string `help:"File or directory with a dump: the XRs, and their composed and required resources." placeholder:"PATH" sep:"none" xor:"cluster"`
	Context    string   `help:"The kubeconfig's context of a cluster to read instead. It also gives the XRD and the CRDs." placeholder:"NAME" xor:"cluster"`
	ServerSide bool     `help:"With --context: have the API server judge each apply, as a dry run. That needs the rights to create and patch."`
	FailOn     string   `default:"change" enum:"change,delete" help:"What gives exit code 1: any change, or only a deletion."`
	Output     string   `default:"text" enum:"text,json" help:"text, or json for programs." short:"o"`

	Pipeline
}

func (*diffCommand) Help() string {
	return `Exits with 0 if nothing changes, with 1 if something does, and with 2 if an XR fails or its result is invalid.

Examples:

  function-kustomize diff composition.yaml --context prod --server-side
  function-kustomize diff composition.yaml --observed dump.yaml --xrd xrd.yaml --crds crds/ --fail-on delete`
}

func (c *diffCommand) Run(ctx context.Context, app *App) error {
	report, err := c.compare(ctx, app)
	if err == nil {
		err = c.print(app, report)
	}
	if err != nil {
		return exitError{code: exitFailed, cause: err} // 1 would say that it has been compared.
	}
	switch s := report.Summary; {
	case s.FailedXRs > 0:
		return exitError{code: exitFailed}
	case s.Deleted > 0 || s.ChangedXRs > 0 && c.FailOn == "change":
		return exitError{code: exitChanged}
	}
	return nil
}

func (c *diffCommand) compare(ctx context.Context, app *App) (*diff.Report, error) {
	progress := func(string, ...any) {}
	if isTerminal(app.Err) {
		progress = func(format string, args ...any) { _, _ = fmt.Fprintf(app.Err, "\r\x1b[K"+format, args...) }
		defer progress("")
	}
	progress("Reading the live resources")
	cluster, err := c.cluster()
	if err != nil {
		return nil, err
	}
	s, err := c.open(ctx, app, c.Composition, cluster)
	if err != nil {
		return nil, err
	}
	defer s.close()
	options := diff.Options{
		Runner: s.runner, Cluster: cluster, Reviewer: s.reviewer,
		Progress: func(done, all int) { progress("Compared %d of %d XRs", done, all) },
	}
	if c.ServerSide {
		options.Server, options.Reviewer.IsAsked = cluster.(*live.API)
	}
	if c.XRD != "" { // The cluster's own has admitted them already.
		options.Admit = s.reviewer.XRD.Schema
	}
	return diff.Run(ctx, options)
}

func (c *diffCommand) cluster() (live.Cluster, error) {
	switch {
	case c.Context != "":
		return live.Connect(c.Context)
	case c.ServerSide:
		return nil, errors.New("--server-side needs --context")
	case len(c.Observed) > 0:
		return live.ReadDump(c.Observed...)
	}
	return nil, errors.New("say what to compare with: --observed PATH or --context NAME")
}

func (c *diffCommand) print(app *App, report *diff.Report) error {
	for _, finding := range report.Findings {
		app.say("warning: %s", withXRs(finding, report.Summary.XRs))
	}
	if c.Output == "text" {
		_, err := io.WriteString(app.Out, reportText(report, painterFor(app.Out)))
		return err
	}
	encoder := json.NewEncoder(app.Out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
