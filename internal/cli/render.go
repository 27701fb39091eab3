package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/cli/settle"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
)

type renderCommand struct {
	XR          string `arg:"" help:"File with an XR or a claim." name:"xr-or-claim"`
	Composition string `arg:"" help:"File with the Composition."`

	Observed string `help:"File or directory with the live composed resources." placeholder:"PATH"`
	Settle   bool   `help:"Play reconciles until nothing changes, with invented live data, so that nothing needs to wait."`
	Explain  bool   `help:"Print reasons instead of the resources: for each key and variable, for what waits, and for readiness."`

	Pipeline
}

func (*renderCommand) Help() string {
	return "Examples:\n\n  function-kustomize render claim.yaml composition.yaml --xrd xrd.yaml --crds crds/ --settle\n" +
		"  function-kustomize render xr.yaml composition.yaml --observed live.yaml --explain"
}

func (c *renderCommand) Run(ctx context.Context, app *App) error {
	result, err := c.run(ctx, app)
	if err != nil {
		return err
	}
	if c.Explain {
		return explain(app.Out, result, c.Observed != "")
	}
	if waiting := result.Last().Waiting(); waiting != "" {
		if !c.Settle {
			waiting += "; --settle invents live resources, and --observed supplies them"
		}
		app.say("waiting: %s", waiting)
	}
	if protected := respond.Protected(result.Resources()); protected != "" {
		app.say("%s", protected)
	}
	if leaving := respond.Leaving(result.Resources()); leaving != "" {
		app.say("%s", leaving)
	}
	return printObjects(app.Out, result)
}

// run returns a result that is valid, and says on the way what a control plane would trip over.
func (c *renderCommand) run(ctx context.Context, app *App) (pipeline.Result, error) {
	dump, err := live.ReadDump(c.Observed)
	if err != nil {
		return pipeline.Result{}, err
	}
	s, err := c.open(ctx, app, c.Composition, dump)
	if err != nil {
		return pipeline.Result{}, err
	}
	defer s.close()
	xr, err := pipeline.ReadXR(c.XR)
	if err != nil {
		return pipeline.Result{}, err
	}
	dropped, err := s.runner.BecomeXR(ctx, xr)
	app.warn(review.Dropped(dropped))
	if err != nil {
		return pipeline.Result{}, fmt.Errorf("%s: %w", c.XR, err)
	}
	composed, others := pipeline.ComposedIn(dump, xr)
	if others > 0 && len(composed) == 0 {
		app.warn([]string{"other XRs own all that is in " + c.Observed + ", so this one is rendered as new"})
	}
	observed, err := live.Keyed(composed)
	if err != nil {
		return pipeline.Result{}, fmt.Errorf("%s: %w", c.Observed, err)
	}

	pipeline.Identify(xr, composed)
	var result pipeline.Result
	if c.Settle {
		_, result, err = settle.Options{Runner: s.runner, CRDs: s.reviewer.CRDs}.Settle(ctx, settle.State{XR: xr, Live: observed})
	} else {
		result, err = s.runner.Run(ctx, xr, observed)
	}
	app.warn(result.Warnings())
	if err != nil {
		return result, err
	}
	found, err := s.reviewer.Of(ctx, result, result.Applied())
	app.warn(slices.Concat(review.Unevaluated(result.Steps), found.Refused, found.Findings))
	return result, cmp.Or(err, found.Err())
}

// printObjects prints all of the result, or nothing.
func printObjects(out io.Writer, result pipeline.Result) error {
	objects, err := result.Objects()
	if err != nil {
		return err
	}
	text, err := pipeline.Print(objects)
	if err == nil {
		_, err = io.WriteString(out, text)
	}
	return err
}
