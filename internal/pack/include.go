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
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// buildOptions returns what the step says about how its tree is built. A kind's
// CRD is left out: it changes no file that a build reads.
func (c *Composition) buildOptions() (engine.InputsOptions, error) {
	options := engine.InputsOptions{Stock: c.input["stock"] == true}
	text, err := json.Marshal(c.input["kinds"])
	if err == nil {
		err = v1beta1.UnmarshalStrict(text, &options.Kinds)
	}
	options.Kinds = slices.DeleteFunc(options.Kinds, func(k v1beta1.Kind) bool { return k.CRD != "" })
	return options, err
}

// included returns the paths that the step's include may name, with * for each
// expression. Bases are those under resources and components.
func (c *Composition) included() (bases, files []string) {
	for _, entry := range fieldpath.List(c.input, "include") {
		kustomization := fieldpath.Object(entry, "kustomization")
		for _, base := range slices.Concat(fieldpath.List(kustomization, "resources"), fieldpath.List(kustomization, "components")) {
			bases = appendPattern(bases, fieldpath.String(base))
		}
		for _, field := range pathFields {
			for _, holder := range fieldpath.Objects(kustomization, field[:len(field)-1]...) {
				paths := holder[field[len(field)-1]]
				for _, name := range append(slices.Clone(fieldpath.List(paths)), paths) {
					text := fieldpath.String(name)
					files = appendPattern(files, text[strings.Index(text, "=")+1:]) // A generator's may be KEY=PATH.
				}
			}
		}
	}
	return bases, files
}

// pathFields are the other fields of a kustomization that name files.
var pathFields = []fieldpath.Fields{
	{"patches", "path"},
	{"patchesJson6902", "path"},
	{"patchesStrategicMerge"},
	{"replacements", "path"},
	{"configMapGenerator", "files"},
	{"configMapGenerator", "envs"},
	{"secretGenerator", "files"},
	{"secretGenerator", "envs"},
	{"generators"},
	{"transformers"},
	{"validators"},
	{"configurations"},
	{"crds"},
	{"openapi", "path"},
}

// appendPattern passes over inline YAML, and over a path that starts with an expression, which could be any.
func appendPattern(patterns []string, written string) []string {
	template, err := expr.Split(written)
	if err != nil || len(template) == 0 || template[0].Expression || strings.ContainsAny(written, "\n") {
		return patterns
	}
	pattern := ""
	for _, segment := range template {
		if segment.Expression {
			segment.Text = "*"
		}
		pattern += segment.Text
	}
	if pattern = path.Clean(pattern); filepath.IsLocal(pattern) && !strings.HasPrefix(pattern, "{") {
		patterns = append(patterns, pattern)
	}
	return patterns
}

// addIncluded adds to a tree what the step's include names, as far as that is on disk.
func (c *Composition) addIncluded(t *Tree, dirs []string, options engine.InputsOptions) error {
	bases, files := c.included()
	if len(bases)+len(files) == 0 {
		return nil
	}
	t.rebase(topOf(bases, dirs))
	read := map[string]engine.Use{}
	for _, pattern := range slices.Concat(bases, files) {
		found, _ := fs.Glob(os.DirFS(t.top), pattern) // A bad pattern names nothing.
		for _, name := range found {
			inputs, err := inputsOf(filepath.Join(t.top, name), slices.Contains(bases, pattern), options)
			if err != nil {
				return fmt.Errorf("%s, which include names: %w", name, err)
			}
			for file, use := range inputs {
				read[file] = max(read[file], use)
			}
			// It is the entry's, and no overlay for the root to name.
			t.Roots = slices.DeleteFunc(t.Roots, func(root string) bool { return root == name })
		}
	}
	return t.add(read)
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
func inputsOf(name string, isBase bool, options engine.InputsOptions) (map[string]engine.Use, error) {
	entries, err := os.ReadDir(name)
	switch {
	case err != nil && isBase:
		return map[string]engine.Use{name: engine.UseManifest}, nil //nolint:nilerr // It is a file.
	case err != nil:
		return map[string]engine.Use{name: engine.UseBytes}, nil //nolint:nilerr // It is a file.
	case !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return engine.IsKustomization(entry.Name()) }):
		return map[string]engine.Use{}, nil
	}
	inputs, err := engine.InputsOf(name, options)
	return inputs.Files, err
}
