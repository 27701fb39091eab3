package engine

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// addTemplates puts each template into fs as the file that it would be, had its values been written there.
func (r *run) addTemplates(fs *internals.MemoryFS) error {
	for i := range r.req.Templates {
		t := &r.req.Templates[i]
		name := t.Name
		if t.Copy > 0 {
			name = path.Join(internals.View(t.Copy), name)
		}
		r.templates[filepath.Join(internals.Mount, name)] = &t.Root
		text, err := r.textOf(fs, t, name)
		if err != nil {
			return message.At(t.Name, err)
		}
		fs.Add(name, text)
	}
	return nil
}

func (r *run) textOf(fs *internals.MemoryFS, t *build.Template, name string) (text string, err error) {
	var content any
	switch t.Holds {
	case build.HoldsKustomization:
		if content, err = r.inputOverlay(fs, path.Dir(name), &t.Root); err != nil {
			return "", err
		}
		return document.Encode(content)
	case build.HoldsText, build.HoldsVariables:
		err = json.Unmarshal(t.Root.Fields, &text)
		return text, err
	case build.HoldsReplacements:
		return string(t.Root.Fields), nil
	default:
	}
	d := t.Root.Documents[0]
	if err := kjson.Unmarshal(d.JSON, &content); err != nil {
		return "", err
	}
	if t.Holds == build.HoldsResources && len(d.Holes) > 0 {
		r.expectHoles(content, name, d.Holes)
	}
	outlines := flattened(content)
	if t.Holds == build.HoldsPatch && (len(outlines) == 0 || fieldpath.Get(outlines[0], "op") != nil) {
		outlines = []any{outlines} // It is one JSON patch.
	}
	original, _ := document.UTF8([]byte(r.req.Files[t.Name])) // It has been parsed.
	return document.Filled(original, outlines)
}

func flattened(v any) []any {
	list, isList := v.([]any)
	if !isList {
		return []any{v}
	}
	all := []any{}
	for _, entry := range list {
		all = append(all, flattened(entry)...)
	}
	return all
}

// evaluatedIn returns the kustomization of a directory, if that has been evaluated: the Input's, or a template.
func (r *run) evaluatedIn(dir string) *build.Root {
	root, _ := r.overlayIn(dir)
	for _, name := range build.KustomizationNames {
		root = cmp.Or(root, r.templates[filepath.Join(dir, name)])
	}
	return root
}
