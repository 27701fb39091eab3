package cli

import (
	"context"
	"io"
	"strings"

	"github.com/crossplane/function-sdk-go/logging"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/pipeline"
)

type renderCommand struct {
	XR          string `arg:"" help:"File with an XR or a claim." name:"xr-or-claim"`
	Composition string `arg:"" help:"File with the Composition."`

	Observed          string `help:"File or directory with the live composed resources." placeholder:"PATH"`
	Environment       string `help:"File with EnvironmentConfigs, or with just their data." placeholder:"FILE"`
	Credentials       string `help:"File or directory with the Secrets that the steps' credentials name." placeholder:"PATH"`
	RequiredResources string `help:"File or directory with the cluster's resources that steps require." placeholder:"PATH"`
	Explain           bool   `help:"Print each key's reason, each variable's source, copies, requirements, and what waits or is protected, instead of the resources."`

	Limits
}

func (*renderCommand) Help() string {
	return "Examples:\n\n  function-kustomize render claim.yaml composition.yaml\n" +
		"  function-kustomize render xr.yaml composition.yaml --observed live.yaml --explain"
}

func (c *renderCommand) Run(ctx context.Context, app *App) error {
	fn, err := c.newFunction(app, logging.NewNopLogger(), 0)
	if err != nil {
		return err
	}
	defer fn.Close()

	result, err := pipeline.Run(ctx, fn, pipeline.Files{
		XR: c.XR, Composition: c.Composition, Observed: c.Observed, Environment: c.Environment, Credentials: c.Credentials, Required: c.RequiredResources,
	})
	for _, step := range result.Steps {
		for _, warning := range step.Warnings {
			app.say("warning: step %s: %s", step.Name, warning)
		}
	}
	if err != nil {
		return err
	}
	if c.Explain {
		return explain(app.Out, result, c.Observed != "")
	}
	if waiting := result.Waiting(); waiting != "" {
		app.say("waiting: %s; --observed supplies live resources", waiting)
	}
	if protected := result.Protected(); protected != "" {
		app.say("%s", protected)
	}
	return printObjects(app.Out, result)
}

// printObjects prints all of the result, or nothing.
func printObjects(out io.Writer, result pipeline.Result) error {
	objects, err := result.Objects()
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, o := range objects {
		data, err := yaml.Marshal(o)
		if err != nil {
			return err
		}
		text.WriteString("---\n" + string(data))
	}
	_, err = io.WriteString(out, text.String())
	return err
}
