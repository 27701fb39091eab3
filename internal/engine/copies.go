package engine

import (
	"path"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// addCopies lists each copy in the root's resources. A copy has a view of the
// whole tree with its own kustomization on top, so its paths need no rewriting.
func (r *run) addCopies(fs *internals.MemoryFS, root map[string]any) error {
	if r.req.Includes && len(root) == 0 {
		root["resources"] = []any{} // Kustomize refuses a kustomization with no fields.
	}
	count := r.files.NewCount()
	for i := range r.req.Copies {
		c := &r.req.Copies[i]
		view := internals.View(i + 1)
		kustomization, err := r.inputOverlay(fs, view, &c.Root)
		if err != nil {
			return message.At(c.Name, err)
		}
		if err := addFile(fs, path.Join(view, konfig.DefaultKustomizationFileName()), kustomization); err != nil {
			return err
		}
		appendTo(root, "resources", view)
		for _, entry := range fieldpath.List(kustomization, "resources") {
			if err := count.Add(fieldpath.String(entry)); err != nil {
				return message.At(c.Name, err)
			}
		}
	}
	return nil
}

// overlayIn returns the part of the Input that is the kustomization in a
// directory, and its name. It returns nil if the kustomization is a file of the tree.
func (r *run) overlayIn(dir string) (root *build.Root, name string) {
	switch number, inTree := internals.InView(dir); {
	case inTree != internals.Mount || number > len(r.req.Copies):
		return nil, ""
	case number > 0:
		return &r.req.Copies[number-1].Root, r.req.Copies[number-1].Name + ".kustomization"
	}
	return r.req.Root, "kustomization"
}

// inCopy adds a resource's copy to an error about it, if it is in one.
func (r *run) inCopy(place build.Place, err error) error {
	if place.Copy == 0 {
		return err
	}
	return message.At(r.req.Copies[place.Copy-1].Name, err)
}

// sameName words the error for a resource that a copy brings into the root a second time, or returns nil.
func (r *run) sameName(err error) error {
	kind, name := message.DuplicateID(err)
	number, _ := internals.InView(r.files.Last())
	if kind == "" || number == 0 || !strings.Contains(err.Error(), "merging from path '"+internals.Views) {
		return nil
	}
	return message.At(r.req.Copies[number-1].Name, message.Errorf(
		"the build has a %s called %s already; give each copy names of its own, as with a nameSuffix made of its item", kind, name))
}
