package remote

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// notePlugins notes the users of the plugins that an entry in dir leads to, if it leads
// to any. A plugin's paths start at the kustomization that uses it, wherever its file is.
func (d *Disk) notePlugins(dir string, entry files.Path, local string) {
	users := d.users[dir]
	if entry.Holds == build.HoldsPlugins {
		users = []string{dir}
	}
	if len(users) == 0 || !entry.MayBeDirectory {
		return
	}
	path := filepath.Join(dir, local)
	linked, file, _ := d.CleanedAbs(path) // The build reports a path that leads nowhere.
	for _, path := range []string{path, linked.Join(file)} {
		d.users[path] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(d.users[path], users))))
	}
}

// localizePlugins is localizeKustomization for the configurations of built-in plugins.
func (d *Disk) localizePlugins(in referrer, text string) (rewritten, error) {
	if err := document.CheckAliases([]byte(text)); err != nil {
		return rewritten{}, message.Own(err)
	}
	documents, _ := document.Parse([]byte(text)) // The build reports what cannot be parsed.
	var built, packed []string
	changed := false
	for _, n := range documents {
		config := yaml.NewRNode(n)
		isPlugin := fieldpath.NodeText(n, "apiVersion") == konfig.BuiltinPluginApiVersion && config.DeAnchor() == nil
		if isPlugin {
			fetched, err := d.localizePlugin(in, config)
			if err != nil {
				return rewritten{}, err
			}
			changed = changed || fetched
		}
		document.Tidy(config.YNode())
		whole, wholeErr := config.String()
		if isPlugin && d.options.Helm && config.GetKind() == internals.ChartGenerator {
			changed = true
			stripChart(config.YNode())
		}
		stripped, err := config.String()
		if err := cmp.Or(wholeErr, err); err != nil {
			return rewritten{}, err
		}
		built, packed = append(built, whole), append(packed, stripped)
	}
	if !changed {
		return unchanged(text), nil
	}
	return rewritten{strings.Join(built, "---\n"), strings.Join(packed, "---\n")}, nil
}

func (d *Disk) localizePlugin(in referrer, config *yaml.RNode) (changed bool, err error) {
	for _, entry := range files.PluginPaths(config.YNode()) {
		r, err := d.localizePath(in, entry)
		if err != nil {
			return false, message.At(entry.Field(), err)
		}
		if r.built != entry.Text {
			changed = true
			entry.Set(r.built)
		}
	}
	return changed, nil
}

// stripChart is charts.Stripped for a chart that is configured as a plugin.
func stripChart(config *yaml.Node) {
	var kept []*yaml.Node
	for field := range slices.Chunk(config.Content, 2) {
		if slices.Contains([]string{"apiVersion", "kind", "metadata", "name", "releaseName", "namespace"}, field[0].Value) {
			kept = append(kept, field...)
		}
	}
	config.Content = kept
}
