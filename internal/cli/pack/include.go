package pack

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// buildOptions returns what the step says about how its tree is built. A kind's
// CRD is left out: it changes no file that a build reads.
func (c *Composition) buildOptions() (engine.InputsOptions, error) {
	options := engine.InputsOptions{Stock: c.input["stock"] == true}
	for _, k := range slices.Concat(fieldpath.Objects(c.input, "kustomization"), fieldpath.Objects(c.input, "include", "kustomization")) {
		if namespace := fieldpath.String(k, "namespace"); namespace != "" && !expr.Has(namespace) {
			options.Namespaces.Written = append(options.Namespaces.Written, namespace)
		}
	}
	options.Namespaces.Computed = expr.Has(fieldpath.String(c.input, "kustomization", "namespace"))
	text, err := json.Marshal(c.input["kinds"])
	if err == nil {
		err = v1beta1.UnmarshalStrict(text, &options.Kinds)
	}
	options.Kinds = slices.DeleteFunc(options.Kinds, func(k v1beta1.Kind) bool { return k.CRD != "" })
	return options, err
}

// addIncluded adds to a tree what the step's include names, as far as that is on disk.
func (c *Composition) addIncluded(t *Tree, dirs []string, options engine.InputsOptions) error {
	patterns := c.includePatterns()
	t.rebase(topOf(value.Keys(patterns), dirs))
	if roots := c.rootPatterns(); !t.findsAny(roots) {
		t.rebase(topOf(value.Keys(roots), dirs)) // Overlays that share no base have all their files under overlays/.
	}
	if c.choosesFreely() && !c.hasOwnRoot() && !t.findsAny(patterns) {
		t.Nest() // The expression gives the directory's own name.
	}
	// If the step's paths start here, a move would break them all.
	if !t.findsAny(patterns) && !t.findsAny(c.rootPatterns()) {
		t.makeRoom()
	}
	read := map[string]build.Role{}
	for _, pattern := range value.Keys(patterns) {
		for _, name := range t.find(pattern) {
			inputs, err := t.inputsOf(filepath.Join(t.top, name), patterns[pattern], options)
			if err != nil {
				return fmt.Errorf("%s, which include names: %w", name, err)
			}
			for file, role := range inputs {
				read[file] = max(read[file], role)
			}
		}
	}
	return t.add(read)
}

// choosesFreely reports whether an entry has a base whose path starts with an expression.
func (c *Composition) choosesFreely() bool {
	return slices.ContainsFunc(fieldpath.Objects(c.input, "include", "kustomization"), func(k map[string]any) bool {
		return slices.ContainsFunc(append(slices.Clone(fieldpath.List(k, "resources")), k["resources"]), func(base any) bool {
			return strings.HasPrefix(fieldpath.String(base), "${")
		})
	})
}

// hasOwnRoot reports whether the step's files have a kustomization at their top, which must stay there.
func (c *Composition) hasOwnRoot() bool { return hasRoot(fieldpath.Object(c.input, "files")) }

// find returns the names on disk that fit a pattern. A final * could be any file, so it stands only for directories.
func (t *Tree) find(pattern string) []string {
	found, _ := fs.Glob(os.DirFS(t.top), pattern) // A bad pattern names nothing.
	return slices.DeleteFunc(found, func(name string) bool {
		info, err := os.Stat(filepath.Join(t.top, name))
		return strings.HasSuffix(pattern, "*") && (err != nil || !info.IsDir())
	})
}

func (t *Tree) findsAny(patterns map[string]build.Role) bool {
	return slices.ContainsFunc(value.Keys(patterns), func(pattern string) bool { return len(t.find(pattern)) > 0 })
}

// topOf returns the directory from which a base's path leads to one of dirs, or "".
func topOf(bases, dirs []string) string {
	for _, dir := range dirs {
		absolute, _ := filepath.Abs(dir) // Collect has done so.
		for _, base := range bases {
			top := absolute
			for range strings.SplitSeq(base, "/") {
				top = filepath.Dir(top)
			}
			name, _ := filepath.Rel(top, absolute)
			if matches, _ := path.Match(base, filepath.ToSlash(name)); matches {
				return top
			}
		}
	}
	return ""
}

// inputsOf returns a file, or what a directory's build reads. A directory with no kustomization gives nothing.
func (t *Tree) inputsOf(name string, role build.Role, options engine.InputsOptions) (map[string]build.Role, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return map[string]build.Role{name: role}, nil
	}
	entries, err := os.ReadDir(name)
	if err != nil || !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return engine.IsKustomization(entry.Name()) }) {
		return map[string]build.Role{}, err
	}
	inputs, err := t.disk.InputsOf(name, options)
	t.builds[name] = inputs
	return inputs.Files, err
}
