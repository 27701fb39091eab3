package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// hasTemplates reports whether any file of the tree may have values in it.
func (o Options) hasTemplates() bool { return len(o.Input.Templates) > 0 || o.Input.Substitute != nil }

// treesRoot returns the root of a step whose Input has no kustomization. The engine makes the same of the tree.
func (o Options) treesRoot() *overlay.Root {
	root, entries := overlay.NewRoot(), []string{build.RootDir}
	if len(o.Tree.Roots()) == 0 && o.Input.Include == nil {
		entries = o.Tree.Manifests(o.Input.Kinds)
	}
	for _, entry := range entries {
		root.Paths = append(root.Paths, overlay.Path{Field: build.ResourcesPath, Entry: entry})
	}
	return root
}

// addTemplates evaluates those that a root's build reads.
func (p Plan) addTemplates(scope expr.Scope, root *overlay.Root, substitutes *expr.Substitutes) error {
	if !p.hasTemplates() {
		return nil
	}
	index, err := p.index()
	if err != nil {
		return err
	}
	files, err := index.Reached(root.Paths)
	for i := 0; i < len(files) && err == nil; i++ {
		err = root.Add(scope, files[i], substitutes)
	}
	return err
}

// checkMissing names all variables that files read, and that have no value.
func checkMissing(substitutes *expr.Substitutes) error {
	if substitutes == nil || len(substitutes.Missing) == 0 {
		return nil
	}
	var names []string
	for _, name := range value.Keys(substitutes.Missing) {
		names = append(names, fmt.Sprintf("%s (%s)", name, substitutes.Missing[name]))
	}
	return fmt.Errorf("substitute: has no value for %s; give each one, or a default as in ${NAME:=default}; for a literal ${, write $${", strings.Join(names, ", "))
}

// Templates lists the files that were evaluated.
func (p Plan) Templates() []string {
	var names []string
	for _, t := range p.request.Templates {
		names = append(names, t.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
