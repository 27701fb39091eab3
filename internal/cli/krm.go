package cli

import (
	"io"

	"github.com/functionkustomize/function-kustomize/internal/engine"
)

type krmCommand struct{}

func (*krmCommand) Help() string {
	return `Reads a ResourceList on standard input, and writes one to standard output.

Example: list this file under transformers, and run kustomize build --enable-alpha-plugins --enable-exec.

  apiVersion: kustomize.fn.crossplane.io/v1beta1
  kind: Transformer
  metadata:
    name: edits
    annotations:
      config.kubernetes.io/function: "exec: {path: function-kustomize, args: [krm]}"
  patches:
  - path: rollout-patch.yaml`
}

func (*krmCommand) Run(app *App) error {
	data, err := io.ReadAll(app.In)
	if err != nil {
		return err
	}
	return engine.RunKRM(data, app.Out)
}
