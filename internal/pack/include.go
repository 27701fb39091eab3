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
	"github.com/functionkustomize/function-kustomize/internal/value"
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

// included maps each path that the step's include may name, with * for each
// expression, to the use of a file there.
func (c *Composition) included() map[string]engine.Use {
	patterns := map[string]engine.Use{}
	for _, field := range pathFields {
		path := slices.Concat(fieldpath.Fields{"include", "kustomization"}, field.path)
		for _, holder := range fieldpath.Objects(c.input, path[:len(path)-1]...) {
			written := holder[path[len(path)-1]]
			for _, entry := range append(slices.Clone(fieldpath.List(written)), written) {
				if pattern, ok := patternOf(fieldpath.String(entry), field.use); ok {
					patterns[pattern] = max(patterns[pattern], field.use)
				}
			}
		}
	}
	return patterns
}

// pathFields are the fields of a kustomization that name files or directories.
var pathFields = []struct {
	path fieldpath.Fields
	use  engine.Use
}{
	{fieldpath.Fields{"resources"}, engine.UseManifest},
	{fieldpath.Fields{"components"}, engine.UseManifest},
	{fieldpath.Fields{"patches", "path"}, engine.UseManifest},
	{fieldpath.Fields{"patchesJson6902", "path"}, engine.UseManifest},
	{fieldpath.Fields{"patchesStrategicMerge"}, engine.UseManifest},
	{fieldpath.Fields{"replacements", "path"}, engine.UseManifest},
	{fieldpath.Fields{"configMapGenerator", "files"}, engine.UseBytes},
	{fieldpath.Fields{"configMapGenerator", "envs"}, engine.UseBytes},
	{fieldpath.Fields{"secretGenerator", "files"}, engine.UseSecret},
	{fieldpath.Fields{"secretGenerator", "envs"}, engine.UseSecret},
	{fieldpath.Fields{"generators"}, engine.UseOther},
	{fieldpath.Fields{"transformers"}, engine.UseOther},
	{fieldpath.Fields{"validators"}, engine.UseOther},
	{fieldpath.Fields{"configurations"}, engine.UseOther},
	{fieldpath.Fields{"crds"}, engine.UseOther},
	{fieldpath.Fields{"openapi", "path"}, engine.UseOther},
}

// patternOf passes over inline YAML, and over a path that starts with an expression, which could be any.
func patternOf(written string, use engine.Use) (string, bool) {
	template, _ := expr.Split(written) // The function reports what it cannot split.
	pattern := ""
	for _, segment := range template {
		if segment.Expression {
			segment.Text = "*"
		}
		pattern += segment.Text
	}
	if use >= engine.UseBytes {
		pattern = pattern[strings.Index(pattern, "=")+1:] // A generator's may be KEY=PATH.
	}
	if pattern == "" || strings.ContainsAny(pattern[:1], "*{") || strings.Contains(pattern, "\n") {
		return "", false
	}
	return path.Clean(pattern), filepath.IsLocal(pattern)
}

// addIncluded adds to a tree what the step's include names, as far as that is on disk.
func (c *Composition) addIncluded(t *Tree, dirs []string, options engine.InputsOptions) error {
	patterns := c.included()
	t.rebase(topOf(value.Keys(patterns), dirs))
	if c.choosesFreely() && !c.hasOwnRoot() && !slices.ContainsFunc(value.Keys(patterns), func(pattern string) bool { return len(t.find(pattern)) > 0 }) {
		t.Nest() // The expression gives the directory's own name.
	}
	read := map[string]engine.Use{}
	for _, pattern := range value.Keys(patterns) {
		for _, name := range t.find(pattern) {
			inputs, err := inputsOf(filepath.Join(t.top, name), patterns[pattern], options)
			if err != nil {
				return fmt.Errorf("%s, which include names: %w", name, err)
			}
			for file, use := range inputs {
				read[file] = max(read[file], use)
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
func inputsOf(name string, use engine.Use, options engine.InputsOptions) (map[string]engine.Use, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return map[string]engine.Use{name: use}, nil
	}
	entries, err := os.ReadDir(name)
	if err != nil || !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return engine.IsKustomization(entry.Name()) }) {
		return map[string]engine.Use{}, err
	}
	inputs, err := engine.InputsOf(name, options)
	return inputs.Files, err
}
