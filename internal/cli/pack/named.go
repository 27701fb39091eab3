package pack

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

func (c *Composition) rootPatterns() map[string]build.Role {
	return patternsOf(fieldpath.Objects(c.input, "kustomization")...)
}

func (c *Composition) includePatterns() map[string]build.Role {
	return patternsOf(fieldpath.Objects(c.input, "include", "kustomization")...)
}

// patternsOf maps each path that some of the step's kustomizations may name, with
// * for each expression, to the role of a file there. It passes over a path that
// starts with an expression, which could be any.
func patternsOf(kustomizations ...map[string]any) map[string]build.Role {
	patterns := map[string]build.Role{}
	for _, k := range kustomizations {
		starred, _ := value.Map(k, func(v any) (any, error) {
			if text, ok := v.(string); ok {
				return withStars(text), nil
			}
			return v, nil
		})
		for pattern, role := range engine.PathsOf(fieldpath.Object(starred)) {
			if !strings.Contains(pattern, "://") {
				pattern = path.Clean(pattern)
			}
			if pattern[0] != '*' && filepath.IsLocal(pattern) {
				patterns[pattern] = max(patterns[pattern], role)
			}
		}
	}
	return patterns
}

func withStars(text string) string {
	template, _ := expr.Split(text) // The function reports what it cannot split.
	var pattern strings.Builder
	for _, segment := range template {
		if segment.Expression {
			segment.Text = "*"
		}
		pattern.WriteString(segment.Text)
	}
	return pattern.String()
}

// addNamed reads the single files that the step's root names, as far as they are on
// disk. If the step has another source, that may hold a file which its files lack.
func (c *Composition) addNamed(t *Tree, pushTo string) error {
	t.Named = map[string]string{}
	patterns := c.rootPatterns()
	for _, name := range value.Keys(patterns) {
		file := filepath.Join(t.top, name)
		_, isPacked := t.Files[name]
		info, err := os.Stat(file)
		if err != nil || info.IsDir() || isPacked || fieldpath.Get(c.input, "files", name) == nil && c.hasOtherSource(pushTo) {
			continue
		}
		if t.Named[name], err = t.read(file, patterns[name]); err != nil {
			return err
		}
	}
	return nil
}

// hasOtherSource reports whether the step has a source beside the artifact that is pushed, if any.
func (c *Composition) hasOtherSource(pushTo string) bool {
	return slices.ContainsFunc(fieldpath.List(c.input, "sources"), func(source any) bool { return pushTo == "" || !isFromRepository(source, pushTo) })
}

// lacks returns the paths that the step names, and that neither its files nor the
// tree has: those that every XR needs, and all of them.
func (c *Composition) lacks(t *Tree, pushTo string) (always, all []string) {
	if c.hasOtherSource(pushTo) {
		return nil, nil
	}
	names := slices.Concat(value.Keys(t.Files), value.Keys(fieldpath.Object(c.input, "files")))
	isThere := func(pattern string, _ build.Role) bool {
		start, _, _ := strings.Cut(pattern+"/", "*")
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(path.Clean(name)+"/", start) })
	}
	unconditional := fieldpath.Objects(c.input, "kustomization")
	for _, entry := range fieldpath.Objects(c.input, "include") {
		if entry["when"] == nil && entry["forEach"] == nil {
			unconditional = append(unconditional, fieldpath.Object(entry, "kustomization"))
		}
	}
	needed, named := patternsOf(unconditional...), c.includePatterns()
	for _, listed := range fieldpath.List(c.input, "templates") {
		if name := path.Clean(fieldpath.String(listed)); name != build.RootDir {
			needed[name] = build.RoleOther
		}
	}
	maps.Copy(named, needed)
	maps.DeleteFunc(named, isThere)
	all = value.Keys(named)
	return slices.DeleteFunc(slices.Clone(all), func(pattern string) bool {
		_, isNeeded := needed[pattern]
		return !isNeeded || strings.Contains(pattern, "*") // An expression may leave its entry out.
	}), all
}
