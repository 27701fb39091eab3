package files

import (
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// A Link is an entry of a kustomization or a plugin that names a file or a directory.
type Link struct {
	Field, Path string
	Role        Role
	// Set makes the entry name another path.
	Set func(path string)
}

// MayBeDirectory reports whether l is in one of the fields that take a directory as well as a file.
func (l Link) MayBeDirectory() bool {
	return l.Field == "resources" || l.Field == "components" || l.IsPlugin()
}

// IsPlugin reports whether l is in one of the fields that take plugins' configurations.
func (l Link) IsPlugin() bool {
	return slices.Contains([]string{"generators", "transformers", "validators"}, l.Field)
}

type links []Link

func add[S ~string](all *links, field string, role Role, entry *S) {
	if *entry != "" {
		*all = append(*all, Link{field, string(*entry), role, func(to string) { *entry = S(to) }})
	}
}

func addEach[S ~string](all *links, field string, role Role, entries []S) {
	for i := range entries {
		add(all, field, role, &entries[i])
	}
}

// addFileSource adds a generator's PATH or KEY=PATH. Without a key, the file's
// name is the key, which must outlast a new path.
func addFileSource(all *links, field string, role Role, entry *string) {
	key, file, hasKey := strings.Cut(*entry, "=")
	if !hasKey {
		key, file = path.Base(*entry), *entry
	}
	if file != "" {
		*all = append(*all, Link{field, file, role, func(to string) { *entry = key + "=" + to }})
	}
}

// Links lists the entries of k that name something. Some may be inline YAML instead.
func (k Kustomization) Links() []Link {
	var all links
	addGenerator := func(field string, role Role, g types.GeneratorArgs) {
		addEach(&all, field, role, g.EnvSources)
		for i := range g.FileSources {
			addFileSource(&all, field, role, &g.FileSources[i])
		}
	}
	if schema := k.OpenAPI["path"]; schema != "" {
		all = append(all, Link{"openapi", schema, RoleSchema, func(to string) { k.OpenAPI["path"] = to }})
	}
	addEach(&all, "resources", RoleResource, k.Resources)
	addEach(&all, "configurations", RoleConfiguration, k.Configurations)
	addEach(&all, "crds", RoleOther, k.Crds)
	addEach(&all, "generators", RoleOther, k.Generators)
	addEach(&all, "components", RoleOther, k.Components)
	addEach(&all, "transformers", RoleOther, k.Transformers)
	addEach(&all, "validators", RoleOther, k.Validators)
	for _, g := range k.ConfigMapGenerator {
		addGenerator("configMapGenerator", RoleData, g.GeneratorArgs)
	}
	for _, g := range k.SecretGenerator {
		addGenerator("secretGenerator", RoleSecretData, g.GeneratorArgs)
	}
	addEach(&all, "patchesStrategicMerge", RolePatch, k.PatchesStrategicMerge) //nolint:staticcheck // Deprecated, and still built.
	for i := range k.Patches {
		add(&all, "patches", RolePatch, &k.Patches[i].Path)
	}
	for i := range k.PatchesJson6902 { //nolint:staticcheck // Deprecated, and still built.
		add(&all, "patchesJson6902", RolePatch, &k.PatchesJson6902[i].Path) //nolint:staticcheck // As above.
	}
	for i := range k.Replacements {
		add(&all, "replacements", RolePatch, &k.Replacements[i].Path)
	}
	return all
}

// PluginLinks is Links for the configuration of one of Kustomize's built-in plugins.
func PluginLinks(config *yaml.Node) []Link {
	var all links
	for _, field := range []fieldpath.Fields{{"path"}, {"paths"}, {"replacements", "path"}, {"targetFilePath"}, {"envs"}} {
		fieldpath.EachNode(config, field, func(_, n *yaml.Node) { add(&all, field.String(), RoleOther, &n.Value) })
	}
	fieldpath.EachNode(config, fieldpath.Fields{"files"}, func(_, n *yaml.Node) { addFileSource(&all, "files", RoleOther, &n.Value) })
	return all
}
