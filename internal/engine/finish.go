package engine

import (
	"bytes"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
)

// Kustomize runs only the kinds of plugin that it has built in, so the finisher
// is listed as one of those, under a name of its own.
const (
	finisherName   = "function-kustomize-renames"
	finisherConfig = "{apiVersion: builtin, kind: HashTransformer, metadata: {name: " + finisherName + "}}"
)

// The finisher is the root's last transformer, and gives resources their final
// names. Kustomize resolves references after it, so they follow.
type finisher struct {
	*hook

	// isOurs is false for a HashTransformer that the user lists.
	isOurs bool
}

func (f *finisher) Config(helpers *resmap.PluginHelpers, config []byte) error {
	f.isOurs = bytes.Contains(config, []byte(finisherName))
	return f.stock.Config(helpers, config)
}

func (f *finisher) Transform(m resmap.ResMap) error {
	if !f.isOurs {
		return f.stock.Transform(m)
	}
	for _, r := range m.Resources() {
		name := f.run.finalName(r)
		if name == "" {
			continue
		}
		f.run.tracker.Facts(r).RenamedFrom = r.GetName()
		if err := internals.SetFinalName(r, name); err != nil {
			return err
		}
	}
	return nil
}

// finalName returns the name that one of the request's Renames gives to res, or "".
func (r *run) finalName(res *resource.Resource) string {
	id := idOf(res)
	for _, rename := range r.req.Renames {
		if rename.From == id {
			return rename.To
		}
	}
	return ""
}

func idOf(r *resource.Resource) build.ID {
	return build.ID{APIVersion: r.GetApiVersion(), Kind: r.GetKind(), Namespace: r.GetNamespace(), Name: r.GetName()}
}
