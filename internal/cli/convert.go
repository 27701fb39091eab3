package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/cli/convert"
	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

type convertCommand struct {
	Composition string `arg:"" help:"File with a Composition that has spec.resources, or steps of function-patch-and-transform."`

	XRD  string `help:"File with the XRD. What it requires, and its types, make the expressions shorter." name:"xrd" placeholder:"FILE"`
	Tree string `help:"Write the resources as templates into this directory, and not inline." placeholder:"DIR"`
}

func (*convertCommand) Help() string {
	return `Exits with 0 if all is converted, with 1 if something has no equal, and with 2 if it cannot convert at all.

Examples:

  function-kustomize convert old.yaml --xrd xrd.yaml > composition.yaml
  function-kustomize convert old.yaml --tree tree/ > composition.yaml`
}

func (c *convertCommand) Run(app *App) error {
	result, err := c.convert()
	if err == nil {
		err = c.writeTree(result.Files)
	}
	if err == nil {
		_, err = io.WriteString(app.Out, result.Text)
	}
	if err != nil {
		return exitError{code: exitFailed, cause: err}
	}
	app.warn(result.Notes)
	for _, lack := range result.Unequal {
		app.say("not converted: %s", lack)
	}
	if len(result.Unequal) > 0 {
		return exitError{code: 1, cause: errors.New("the step fails until you have mended each, and removed its entry of validations")}
	}
	return nil
}

func (c *convertCommand) convert() (convert.Result, error) {
	data, err := os.ReadFile(c.Composition)
	if err != nil {
		return convert.Result{}, err
	}
	options := convert.Options{AsTree: c.Tree != ""}
	if c.XRD != "" {
		options.XRD = func(kind schema.GroupVersionKind) (*crd.XRD, error) { return crd.ReadXRD(c.XRD, kind) }
	}
	result, err := convert.File(data, options)
	if err != nil {
		return result, fmt.Errorf("%s: %w", c.Composition, err)
	}
	return result, nil
}

// writeTree writes no file if it would overwrite any.
func (c *convertCommand) writeTree(files map[string]string) error {
	for _, name := range value.Keys(files) {
		if _, err := os.Lstat(filepath.Join(c.Tree, name)); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("--tree: %s is there already, or cannot be made; name a new directory", filepath.Join(c.Tree, name))
		}
	}
	for name, text := range files {
		if err := document.WriteFile(filepath.Join(c.Tree, name), text); err != nil {
			return err
		}
	}
	return nil
}
