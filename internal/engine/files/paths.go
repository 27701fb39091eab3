package files

import (
	"path"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A Path is an entry of a kustomization or a plugin that names a file or a
// directory. Its Text may be inline YAML instead.
type Path struct {
	build.PathField
	Text string
	// Set makes the entry name another path.
	Set func(path string)
}

func addPath(all []Path, field build.PathField, entry string, set func(string)) []Path {
	p := Path{PathField: field, Text: entry, Set: set}
	if field.MayHaveKey {
		key, file, hasKey := strings.Cut(entry, "=")
		if !hasKey {
			key, file = path.Base(entry), entry // The file's name is the key, which must outlast a new path.
		}
		p.Text, p.Set = file, func(to string) { set(key + "=" + to) }
	}
	if p.Text == "" {
		return all
	}
	return append(all, p)
}

// PluginPaths lists the paths in the configuration of one of Kustomize's built-in plugins.
func PluginPaths(config *yaml.Node) (all []Path) {
	for _, field := range build.PluginPaths {
		fieldpath.EachNode(config, field.Fields, func(_, n *yaml.Node) { all = addPath(all, field, n.Value, func(to string) { n.Value = to }) })
	}
	return all
}
