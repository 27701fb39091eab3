package engine

import (
	"bytes"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/replace"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// traceTransformer is called before a transformer runs, and after. It lists the kinds whose
// use of values is known. Any other, such as one that an upgrade adds, reads them all.
func (h *hook) traceTransformer(m resmap.ResMap, isDone bool) {
	t := h.run.trace
	if t == nil {
		return
	}
	if isDone && h.kind == "ReplicaCountTransformer" {
		t.Counts(m)
	}
	if isDone {
		t.Resources(m)
	} else {
		t.NewResources(m)
	}
	switch active := h.active.(type) {
	case *patch:
		t.Patch(active.traced, m, isDone)
		return
	case *replace.Transformer:
		return // It records for itself.
	case *finisher:
		if active.isOurs {
			return
		}
	}
	switch h.kind {
	case "PrefixTransformer", "SuffixTransformer", "NamespaceTransformer", "LabelTransformer", "AnnotationsTransformer", "ReplicaCountTransformer":
		// These overwrite fields, which the next look at the resources shows.
	case "ImageTagTransformer":
		t.Images(internals.ImageOf(h.stock), m)
	default:
		for _, r := range m.Resources() {
			t.ReadNode(r.YNode())
		}
	}
}

// finishTrace adds what Kustomize does outside its transformers, and what the result says in words.
func (r *run) finishTrace(result *build.Result) *build.Result {
	t := r.trace
	if t == nil {
		return result
	}
	if order := r.files.Root().SortOptions; order != nil && order.Order == types.LegacySortOrder {
		t.ReadAll() // The root has it in a spelling that writeRoot does not take out.
	}
	vars := r.files.Vars()
	for path, role := range r.files.Read {
		// The tree's own resources have been seen as they were loaded, but for those that a generator has taken over, or a var has changed first.
		isInline, isTemplate := r.req.Files[r.files.Name(path)] == "", r.templates[path] != nil
		if role <= build.RolePatch || role == build.RoleResource && (isInline || isTemplate && (t.MergesData() || len(vars) > 0)) {
			data, _ := r.files.FileSystem.ReadFile(path) // It has been read before.
			t.File(data)
		}
	}
	hasCRDs := slices.ContainsFunc(r.files.Kustomizations, func(k files.Kustomization) bool { return len(k.Crds) > 0 })
	own := internals.PathsIn(bytes.Join(slices.Concat(r.files.Configurations, r.pluginsWithPaths), []byte("\n")))
	t.CompareUnder(func(key string) bool {
		return hasCRDs || fieldpath.IsName(key[strings.LastIndex(key, "/")+1:]) || internals.ReferencePaths().EndIn(key) || own.EndIn(key)
	})
	t.Vars(vars, r.tracker.Seen(), func(key string) bool { return internals.VarPaths().EndIn(key) || own.EndIn(key) })
	t.SuspectUnder(func(key string) bool { return internals.StockPaths().Fields[key] || own.Fields[key] })
	for _, w := range result.Warnings {
		t.Read(w.Text, w.Kind, w.Name)
	}
	for _, slip := range result.Slips {
		t.Read(slip.File, slip.Reason)
	}
	t.Finish(result)
	return result
}
