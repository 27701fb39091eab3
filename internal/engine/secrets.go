package engine

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/replace"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A build copies a value from one field to another in three ways: by a replacement, by a
// JSON patch's copy or move, and by a var. This file notes how far that could take a secret.

// noteCopy is for a copy that a transformer makes.
func (h *hook) noteCopy(c replace.Copy) {
	// A base is built before the Input's values come to it, unless a template brings them.
	seesInput := h.inRoot || len(h.run.req.Templates) > 0 || h.overlay != nil || slices.ContainsFunc(h.run.files.Kustomizations, func(k files.Kustomization) bool {
		return k.Kind == types.ComponentKind && filepath.Dir(k.File) == h.dir
	})
	h.run.noteCopy(c, seesInput, h.where())
}

func (r *run) noteCopy(c replace.Copy, seesInput bool, where string) {
	isSecretsData := c.IsFromSecret && (c.From.Overlaps(fieldpath.Fields{"data"}) || c.From.Overlaps(fieldpath.Fields{"stringData"}))
	// A secret in a name has been noted already.
	isName := c.IsScalar && build.ReachAt(c.From, true) == build.InName
	if isSecretsData || seesInput && r.exposure.Reach > 0 && !isName {
		exposure := build.Exposure{Reach: build.ReachAt(c.To, c.IsScalar), Place: where}
		if c.Delimiter != "" {
			exposure.Delimiters = []string{c.Delimiter}
		}
		r.exposure.Add(exposure)
	}
}

// noteVars is for the vars, which may go into any annotation.
func (r *run) noteVars() {
	for _, k := range r.files.Kustomizations {
		for _, v := range k.Vars { //nolint:staticcheck // Deprecated, and still built.
			from := fieldpath.ParseStock(cmp.Or(v.FieldRef.FieldPath, types.DefaultReplacementFieldPath)).Fields()
			c := replace.Copy{IsFromSecret: v.ObjRef.Kind == "Secret", From: from, To: fieldpath.Fields{"metadata", "annotations"}, IsScalar: true}
			r.noteCopy(c, true, r.files.Name(k.File)+": vars")
		}
	}
}

// copiesIn returns the operations of a JSON patch that copy or move a value.
func copiesIn(patch []byte) []replace.Copy {
	if !bytes.Contains(patch, []byte("from")) {
		return nil
	}
	var copies []replace.Copy
	documents, _ := document.Values(patch) // Kustomize has accepted it.
	for _, operation := range fieldpath.Objects(documents) {
		if operation["op"] == "copy" || operation["op"] == "move" {
			from, to := fieldpath.ParsePointer(fieldpath.String(operation, "from")), fieldpath.ParsePointer(fieldpath.String(operation, "path"))
			copies = append(copies, replace.Copy{From: fieldpath.Fields(from), To: fieldpath.Fields(to)})
		}
	}
	return copies
}
