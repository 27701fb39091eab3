package engine

import (
	"sigs.k8s.io/kustomize/api/resmap"

	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// traceTransformer is called before a transformer runs, and after. It lists the kinds whose
// use of strings is known. Any other, such as one that an upgrade adds, reads them all.
func (h *hook) traceTransformer(m resmap.ResMap) {
	t := h.run.trace
	if t == nil {
		return
	}
	t.Resources(m)
	switch h.kind {
	case "PrefixTransformer", "SuffixTransformer", "NamespaceTransformer", "LabelTransformer", "AnnotationsTransformer", "ReplicaCountTransformer":
		// These copy, join and compare.
	case "PatchTransformer", "PatchJson6902Transformer", "PatchStrategicMergeTransformer", "ReplacementTransformer":
		// These record for themselves.
	case "HashTransformer":
		// Resources has recorded what is hashed.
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
	if r.trace == nil {
		return result
	}
	for path, role := range r.files.Read {
		// The tree's resources have been seen as they were loaded.
		if role <= build.RolePatch || role == build.RoleResource && r.req.Files[r.files.Name(path)] == "" {
			data, _ := r.files.FileSystem.ReadFile(path) // It has been read before.
			r.trace.File(data)
		}
	}
	for _, k := range r.files.Kustomizations {
		if len(k.Vars) > 0 || k.SortOptions != nil { //nolint:staticcheck // Deprecated, and still built.
			r.trace.ReadAll()
		}
	}
	for _, w := range result.Warnings {
		r.trace.Read(w.Text, w.Kind, w.Name)
	}
	for _, slip := range result.Slips {
		r.trace.Read(slip.File, slip.Reason)
	}
	result.Trace = r.trace.Trace()
	return result
}
