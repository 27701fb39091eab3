package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/functionkustomize/function-kustomize/internal/engine"
)

// outputMode is what Kustomize uses. The umask decides the rest.
const outputMode = 0o666

type buildCommand struct {
	Dir            string `arg:"" default:"." help:"Directory with a kustomization."`
	Output         string `help:"Write to this file; or, if it is a directory, one file for each resource." placeholder:"PATH" short:"o"`
	LoadRestrictor string `default:"LoadRestrictionsRootOnly" enum:"LoadRestrictionsRootOnly,LoadRestrictionsNone" help:"With LoadRestrictionsNone, a kustomization may load files from outside its directory."`
	Stock          bool   `help:"Turn off the built-in kinds and bracket paths."`

	fetchFlags
}

func (*buildCommand) Help() string {
	return "Example:\n\n  function-kustomize build overlays/prod -o prod.yaml"
}

func (c *buildCommand) Run(ctx context.Context, app *App) error {
	disk := engine.NewDisk(ctx, engine.FetchOptions{Fetch: c.Fetch, Helm: c.EnableHelm, Warn: app.warnOfTree})
	defer disk.Close()
	manifests, err := disk.Build(c.Dir, engine.DirOptions{Stock: c.Stock, Unrestricted: c.LoadRestrictor == "LoadRestrictionsNone"})
	if err != nil {
		return err
	}
	if info, err := os.Stat(c.Output); err == nil && info.IsDir() {
		return writeEach(c.Output, manifests)
	}
	documents := make([][]byte, len(manifests))
	for i, m := range manifests {
		documents[i] = m.YAML
	}
	text := bytes.Join(documents, []byte("---\n"))
	if c.Output != "" {
		return os.WriteFile(c.Output, text, outputMode)
	}
	_, err = app.Out.Write(text)
	return err
}

func writeEach(dir string, manifests []engine.Manifest) error {
	for _, m := range manifests {
		if filepath.Base(m.FileName) != m.FileName {
			return fmt.Errorf("%s %s: its name cannot be a file's", m.Kind, m.Name)
		}
		if err := os.WriteFile(filepath.Join(dir, m.FileName), m.YAML, outputMode); err != nil {
			return err
		}
	}
	return nil
}

// fetchFlags let build and pack reach beyond the disk.
type fetchFlags struct {
	Fetch      bool `help:"Fetch git bases and URLs. Bases need git on the PATH."`
	EnableHelm bool `help:"Pull and render Helm charts. They need helm on the PATH."`
}

func (a *App) warnOfTree(warning string) { a.say("warning: %s", warning) }
