package compose

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/template"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// KeyOf returns how expressions and depends-on find a resource by its name, once the resources have their keys.
func (p Plan) KeyOf(resources []resource.Resource, observed resource.Observed) expr.KeyOf {
	return func(name string, inCopy int) (string, error) {
		key, err := resource.KeyOf(name, inCopy, resources, observed)
		if !errors.Is(err, resource.ErrUnknownName) {
			return key, err
		}
		// It may be a default key, or end in an item's.
		written, _, _ := strings.Cut(name, "[")
		switch {
		case len(p.Waits) > 0:
			return name, nil // An entry may yet make it, and may compute its name, so it is waited for.
		case !slices.ContainsFunc(p.names(), func(n template.Name) bool { return n.Name == name || n.Name == path.Base(written) }):
			return "", err
		}
		return "", expr.ErrSwitchedOff
	}
}

// names lists all that the tree and the Input have, for any XR.
func (p Plan) names() []template.Name {
	kustomizations := []any{p.Input.Kustomization}
	for _, entry := range p.Input.Include {
		kustomizations = append(kustomizations, entry.Kustomization)
	}
	names := template.NamesIn(kustomizations)
	if index, err := p.index(); err == nil {
		names = append(names, index.Names()...)
	}
	return names
}

// warningsOf returns a build's warnings, but for those of a target whose resource this XR has switched off.
func (p Plan) warningsOf(result *build.Result) []string {
	matches := func(pattern, text string) bool {
		matched, _ := regexp.MatchString("^(?:"+pattern+")$", text) // The build has compiled it.
		return matched || pattern == "" || text == ""
	}
	var warnings []string
	for _, w := range result.Warnings {
		isSwitchedOff := func(n template.Name) bool {
			return matches(w.Kind, n.Kind) && matches(w.Name, n.Name) && (n.Kind != "" || w.Name != "") && !slices.ContainsFunc(result.Resources, func(r build.Resource) bool {
				return (r.WrittenName == n.Name || r.Pin == n.Name) && (r.Kind == n.Kind || n.Kind == "")
			})
		}
		if w.Kind+w.Name == "" || !slices.ContainsFunc(p.names(), isSwitchedOff) {
			warnings = append(warnings, w.Text)
		}
	}
	return warnings
}
