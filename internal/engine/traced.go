package engine

import (
	"bytes"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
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
	for path, role := range r.files.Read {
		// The tree's own resources have been seen as they were loaded, but for those that a generator has taken over.
		isInline, isTemplate := r.req.Files[r.files.Name(path)] == "", r.templates[path] != nil
		if role <= build.RolePatch || role == build.RoleResource && (isInline || isTemplate && t.MergesData()) {
			data, _ := r.files.FileSystem.ReadFile(path) // It has been read before.
			t.File(data)
		}
	}
	hasCRDs := false
	for _, k := range r.files.Kustomizations {
		// The annotations list the finisher, which only a value with a $ may have brought in.
		if len(k.Vars) > 0 || k.SortOptions != nil || slices.Contains(k.BuildMetadata, types.TransformerAnnotations) { //nolint:staticcheck // Deprecated, and still built.
			t.ReadAll()
		}
		hasCRDs = hasCRDs || len(k.Crds) > 0
	}
	own := internals.PathsIn(bytes.Join(slices.Concat(r.files.Configurations, r.pluginsWithPaths), []byte("\n")))
	t.CompareUnder(func(key string) bool {
		key = key[strings.LastIndex(key, "/")+1:] // A path has it escaped.
		return hasCRDs || fieldpath.IsName(key) || internals.ReferencePaths().Ends[key] || own.Ends[key]
	})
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
