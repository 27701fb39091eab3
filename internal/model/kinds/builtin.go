package kinds

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// An entry of a file in builtin is all that is known about one kind. It has the
// fields of the Input's `kinds`, and these. Its group may be anyGroup, and it
// needs a version only for its lists to merge.
type entry struct {
	v1beta1.Kind

	Ready     Readiness   `json:"ready"`
	Variables []Variables `json:"variables"`
	// KindAbove lists the paths of names whose kind is stated one level up.
	KindAbove []string `json:"kindAbove"`
	// NamespaceOf maps the path of a {name, namespace} that Kustomize itself
	// follows to the kind that it names.
	NamespaceOf map[string]string `json:"namespaceOf"`
}

// anyGroup stands for the groups that have no entry of their own for a kind.
const anyGroup = "*"

var (
	builtin      = sync.OnceValues(func() (Set, error) { return loadBuiltin(false) })
	builtinStock = sync.OnceValues(func() (Set, error) { return loadBuiltin(true) })
)

func loadBuiltin(stock bool) (Set, error) {
	names, err := fs.Glob(builtinFiles, "builtin/*.yaml")
	if err != nil {
		return nil, err
	}
	set := Set{}
	for _, name := range names {
		if err := set.addFile(name, stock); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return set, nil
}

func (s Set) addFile(name string, stock bool) error {
	text, err := builtinFiles.ReadFile(name)
	if err != nil {
		return err
	}
	var entries []entry
	if err := yaml.Unmarshal(text, &entries, yaml.DisallowUnknownFields); err != nil {
		return err
	}
	for _, e := range entries {
		if stock {
			e = e.withoutRulesForKustomize()
		}
		if err := s.edit(e.Group, e.Kind.Kind).describe(e); err != nil {
			return fmt.Errorf("%s: %w", e.Kind.Kind, err)
		}
	}
	return nil
}

// withoutRulesForKustomize leaves what a control plane needs to know, whichever way the tree is built.
func (e entry) withoutRulesForKustomize() entry {
	kind := v1beta1.Kind{Group: e.Group, Kind: e.Kind.Kind, ClusterScoped: e.ClusterScoped, Namespaced: e.Namespaced}
	return entry{Kind: kind, Ready: e.Ready, Variables: e.Variables, NamespaceOf: e.NamespaceOf}
}
