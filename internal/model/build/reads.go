package build

import (
	"cmp"
	"path"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// A Read is a file that a build reads.
type Read struct {
	Name  string
	Role  Role
	Holds Contents
	// IsSpared is set if a kustomization gives Flux's label or annotation to all that comes of it.
	IsSpared bool
}

// A Walk finds the files that a build would read, without building. No path in a tree has an
// expression, so that needs no values. It passes over all that is amiss, which a build reports.
type Walk struct {
	// ReadFile returns a file's text, and false if there is no such file.
	ReadFile func(name string) ([]byte, bool)
	// OnMissing is told of each path that leads nowhere. It may be nil.
	OnMissing func(name string)
	Reads     []Read

	seen map[way]bool
}

// A way is how a file is reached. Plugins is the directory from which the paths of the plugins there start, if it has any.
type way struct {
	Read
	plugins string
}

// KustomizationNames are the names that a kustomization's file may have.
var KustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// Follow adds what is read for a path, in a field of the kustomization in a directory.
func (w *Walk) Follow(dir string, field PathField, entry string) { w.follow(dir, field, entry, way{}) }

func (w *Walk) follow(dir string, field PathField, entry string, from way) {
	if field.Holds == HoldsPlugins {
		from.plugins = cmp.Or(from.plugins, dir)
	}
	if IsInline(entry) {
		w.plugins([]byte(entry), from)
		return
	}
	if _, file, hasKey := strings.Cut(entry, "="); hasKey && field.MayHaveKey {
		entry = file
	}
	from.Name, from.Role, from.Holds = path.Join(dir, entry), field.Role, field.Holds
	if from.Holds == HoldsResources && from.plugins != "" {
		from.Holds = HoldsPlugins
	}
	if data, isFile := w.add(from); isFile && from.Holds == HoldsPlugins {
		w.plugins(data, from)
	} else if !isFile && (!field.MayBeDirectory || !w.directory(from)) && w.OnMissing != nil {
		w.OnMissing(from.Name)
	}
}

// add returns a file's text, unless it has been added like that before.
func (w *Walk) add(file way) (data []byte, exists bool) {
	if w.seen[file] {
		return nil, true
	}
	if data, exists = w.ReadFile(file.Name); exists {
		if w.seen == nil {
			w.seen = map[way]bool{}
		}
		w.seen[file], w.Reads = true, append(w.Reads, file.Read)
	}
	return data, exists
}

func (w *Walk) directory(from way) (exists bool) {
	dir := from.Name
	for _, name := range KustomizationNames {
		from.Name, from.Role, from.Holds = path.Join(dir, name), RoleKustomization, HoldsKustomization
		data, hasName := w.add(from)
		exists = exists || hasName
		if k := resolved(data); len(k) > 0 {
			from.IsSpared = from.IsSpared || SparesAll(k[0])
			for _, field := range KustomizationPaths {
				w.fields(dir, k[0], field, from)
			}
		}
	}
	return exists
}

func (w *Walk) plugins(data []byte, from way) {
	if from.plugins == "" {
		return
	}
	dir := from.plugins
	from.plugins = ""
	for _, config := range resolved(data) {
		for _, field := range PluginPaths {
			if field.Holds >= HoldsVariables {
				field.Role = map[bool]Role{false: RoleData, true: RoleSecretData}[fieldpath.NodeText(config, "kind") == "SecretGenerator"]
			}
			w.fields(dir, config, field, from)
		}
	}
}

func (w *Walk) fields(dir string, holder *yaml.Node, field PathField, from way) {
	isGenerators := field.Holds >= HoldsVariables
	from.IsSpared = from.IsSpared || isGenerators && Spares(fieldpath.Node(holder, "generatorOptions"))
	eachInAnyCase(holder, field.Fields, func(entry, n *yaml.Node) {
		one := from
		one.IsSpared = from.IsSpared || isGenerators && Spares(fieldpath.Node(entry, "options"))
		w.follow(dir, field, n.Value, one)
	})
}

// eachInAnyCase is fieldpath.EachNode for a kustomization, where letter case means nothing.
func eachInAnyCase(holder *yaml.Node, fields fieldpath.Fields, f func(holder, n *yaml.Node)) {
	for i := 0; holder.Kind == yaml.MappingNode && i+1 < len(holder.Content); i += 2 {
		if name := holder.Content[i].Value; strings.EqualFold(name, fields[0]) {
			fieldpath.EachNode(holder, fieldpath.Fields{name}, func(holder, n *yaml.Node) {
				if len(fields) > 1 {
					eachInAnyCase(n, fields[1:], f)
				} else if n.Value != "" {
					f(holder, n)
				}
			})
		}
	}
}

func resolved(data []byte) []*yaml.Node {
	data, _ = document.UTF8(data)
	documents, _ := document.Resolved(data)
	return documents
}

// FluxSubstitute is the label or annotation by which Flux leaves a resource's ${NAME} alone, if it says disabled.
const FluxSubstitute = "kustomize.toolkit.fluxcd.io/substitute"

// Spares reports whether a resource's metadata, or a generator's options, have that.
func Spares(metadata *yaml.Node) bool {
	return disables(metadata, "labels") || disables(metadata, "annotations")
}

// SparesAll reports whether a kustomization gives it to all of its resources.
func SparesAll(k *yaml.Node) (spares bool) {
	fieldpath.EachNode(k, fieldpath.Fields{"labels"}, func(_, entry *yaml.Node) { spares = spares || disables(entry, "pairs") })
	return spares || disables(k, "commonLabels") || disables(k, "commonAnnotations")
}

func disables(holder *yaml.Node, field string) bool {
	return fieldpath.NodeText(holder, field, FluxSubstitute) == "disabled"
}
