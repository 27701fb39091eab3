package cli

import (
	"context"
	"errors"
	"io"

	"github.com/functionkustomize/function-kustomize/internal/cli/pack"
)

type packCommand struct {
	Dirs  []string `arg:"" help:"Directories with a kustomization. Several are overlays for a claim to choose among." name:"dir"`
	Into  string   `help:"Update the step in this Composition, and keep the rest of the file." placeholder:"FILE"`
	Step  string   `help:"The step to update, if this function has several." placeholder:"NAME"`
	Check bool     `help:"With --into: change nothing, push nothing, and fail if the file is out of date."`
	Push  string   `help:"Push the files as an OCI artifact, and name that instead." placeholder:"REF"`

	Template []string `help:"A file or directory whose $${...} are expressions. Repeat it for each." placeholder:"PATH" sep:"none"`
	fetchFlags
}

func (*packCommand) Help() string {
	return "Examples:\n\n  function-kustomize pack overlays/prod\n" +
		"  function-kustomize pack overlays/* --into composition.yaml --check\n" +
		"  function-kustomize pack overlays/prod --fetch --enable-helm\n" +
		"  function-kustomize pack overlays/* --push registry.example.org/trees/app:v1"
}

func (c *packCommand) Run(ctx context.Context, app *App) error {
	if c.Into == "" && (c.Check || c.Step != "") {
		return errors.New("--check and --step need --into")
	}
	input, err := pack.Run(ctx, pack.Options{
		Dirs: c.Dirs, Templates: c.Template, Into: c.Into, Step: c.Step, Check: c.Check, Push: c.Push, Fetch: c.Fetch, Helm: c.EnableHelm, Warn: app.warnOfTree,
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(app.Out, input)
	return err
}
