package engine

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

const fieldSortOptions = "sortOptions"

// writeRoot puts the root kustomization at the top of fs, with the files that it needs.
func (r *run) writeRoot(fs *internals.MemoryFS) error {
	name := konfig.DefaultKustomizationFileName()
	inTree := r.req.Roots()
	if r.hasMarks {
		if err := checkNoOtherMarks(r.req); err != nil {
			return err
		}
	}
	var root map[string]any
	err := r.addTemplates(fs)
	switch {
	case err != nil:
	case r.req.Root != nil && len(inTree) > 0:
		return message.Errorf("there are two roots, kustomization and the tree's %s; move the tree into a directory, and name that in kustomization.resources", inTree[0])
	case r.req.Root != nil:
		root, err = r.inputOverlay(fs, ".", r.req.Root)
	case len(inTree) == 0 && r.req.Includes:
	case len(inTree) > 0:
		name = inTree[0]
		text, _ := fs.ReadFile(filepath.Join(internals.Mount, name)) // It may be a template.
		if len(r.req.Earlier)+len(r.req.Renames) == 0 && !r.req.Includes && !r.hasMarks && !bytes.Contains(text, []byte(fieldSortOptions)) {
			return nil
		}
		err = message.At(name, yaml.Unmarshal(text, &root))
	default:
		root, err = rootOfManifests(r.req)
	}
	if err != nil {
		return err
	}

	if root == nil {
		root = map[string]any{}
	}
	// A response has no order. To sort by name, a build would have to read each claim's prefix.
	if fieldpath.String(root, fieldSortOptions, "order") == string(types.LegacySortOrder) {
		root[fieldSortOptions] = map[string]any{"order": string(types.FIFOSortOrder)}
	}
	if err := r.addCopies(fs, root); err != nil {
		return err
	}
	if err := r.addEarlier(fs, root); err != nil {
		return err
	}
	if len(r.req.Renames) > 0 || r.hasMarks {
		appendTo(root, "transformers", finisherConfig)
	}
	return addFile(fs, name, root)
}

// inputOverlay returns an evaluated kustomization, with its documents as the
// files and texts that Kustomize wants. The files go into dir.
func (r *run) inputOverlay(fs *internals.MemoryFS, dir string, overlay *build.Root) (map[string]any, error) {
	var root map[string]any
	if err := kjson.Unmarshal(overlay.Fields, &root); err != nil {
		return nil, err
	}
	for _, d := range overlay.Documents {
		var content any
		if err := kjson.Unmarshal(d.JSON, &content); err != nil {
			return nil, err
		}
		name := fmt.Sprintf("kustomization.%s[%d]", d.Field, d.Index)
		if d.Field == "resources" && len(d.Holes) > 0 {
			r.expectHoles(content, path.Join(dir, name), d.Holes)
		}
		text, err := document.Encode(content)
		if err != nil {
			return nil, err
		}
		entries := fieldpath.List(root, d.Field)
		switch d.Field {
		case "resources":
			fs.Add(path.Join(dir, name), text)
			entries[d.Index] = name
		case "patches", "patchesJson6902":
			fieldpath.Object(entries[d.Index])["patch"] = text
		default:
			entries[d.Index] = text
		}
	}
	return root, nil
}

// expectHoles tells the tracker of the holes of an inline resource, or of each item of a List.
func (r *run) expectHoles(content any, ticket string, holes []build.PatchHole) {
	items := fieldpath.List(content)
	if fieldpath.String(content, "kind") == "List" {
		items = fieldpath.List(content, "items")
	}
	for i, item := range items {
		r.expectHoles(item, fmt.Sprintf("%s[%d]", ticket, i), holes)
	}
	var facts build.Facts
	for _, hole := range holes {
		if hole.Target == build.WrittenID(content) {
			facts.Holes = append(facts.Holes, hole.Hole)
		}
	}
	if object := fieldpath.Object(content); object != nil && len(facts.Holes) > 0 {
		r.tracker.Expect(object, ticket, facts)
	}
}

// rootOfManifests returns a root that lists every manifest, for a tree that is already rendered.
func rootOfManifests(req build.Request) (map[string]any, error) {
	var kustomizations []string
	for _, name := range value.Keys(req.Files) {
		if files.IsKustomization(name) {
			kustomizations = append(kustomizations, path.Dir(name))
		}
	}
	if len(kustomizations) > 0 {
		return nil, message.Errorf("the tree has no root; set kustomization.resources to one of %s", value.Some(kustomizations))
	}
	resources := []any{}
	for _, name := range req.Manifests(req.Kinds) {
		resources = append(resources, name)
	}
	return map[string]any{"resources": resources}, nil
}

// appendTo adds an entry to one of a kustomization's lists. Kustomize ignores
// the case of a field's name, so a second spelling would replace the first.
func appendTo(kustomization map[string]any, field string, entry any) {
	for _, spelling := range value.Keys(kustomization) {
		if strings.EqualFold(spelling, field) {
			field = spelling
		}
	}
	kustomization[field] = append(fieldpath.List(kustomization, field), entry)
}

func addFile(fs *internals.MemoryFS, name string, content map[string]any) error {
	text, err := document.Encode(content)
	fs.Add(name, text)
	return err
}
