package files

import (
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// A Role is what a kustomization uses a file for.
type Role int

// The roles. Of a file's several roles, the one that is listed last counts.
const (
	RoleOther Role = iota
	RolePatch
	RoleResource
	RoleSchema
	RoleConfiguration
	RoleData
	RoleSecretData
)

// A Kustomization is one that a build has read.
type Kustomization struct {
	types.Kustomization

	File string
}

// IsKustomization reports whether a file has one of the names of a kustomization.
func IsKustomization(file string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(file))
}

// A link is an entry of a kustomization that names a file or a directory.
type link struct {
	field, path string
	role        Role
}

// mayBeDirectory reports whether l is in one of the fields that take a directory as well as a file.
func (l link) mayBeDirectory() bool {
	return slices.Contains([]string{"resources", "components", "generators", "transformers", "validators"}, l.field)
}

func (k Kustomization) links() []link {
	var links []link
	add := func(field string, role Role, paths ...string) {
		for _, path := range paths {
			if path != "" {
				links = append(links, link{field, path, role})
			}
		}
	}
	addGenerator := func(field string, role Role, g types.GeneratorArgs) {
		add(field, role, g.EnvSources...)
		for _, source := range g.FileSources {
			add(field, role, source[strings.Index(source, "=")+1:]) // It is PATH or KEY=PATH.
		}
	}
	add("openapi", RoleSchema, k.OpenAPI["path"])
	add("resources", RoleResource, k.Resources...)
	add("configurations", RoleConfiguration, k.Configurations...)
	add("crds", RoleOther, k.Crds...)
	add("generators", RoleOther, k.Generators...)
	add("components", RoleOther, k.Components...)
	add("transformers", RoleOther, k.Transformers...)
	add("validators", RoleOther, k.Validators...)
	for _, g := range k.ConfigMapGenerator {
		addGenerator("configMapGenerator", RoleData, g.GeneratorArgs)
	}
	for _, g := range k.SecretGenerator {
		addGenerator("secretGenerator", RoleSecretData, g.GeneratorArgs)
	}
	for _, p := range k.PatchesStrategicMerge { //nolint:staticcheck // Deprecated, and still built.
		add("patchesStrategicMerge", RolePatch, string(p))
	}
	for _, p := range k.Patches {
		add("patches", RolePatch, p.Path)
	}
	for _, p := range k.PatchesJson6902 { //nolint:staticcheck // Deprecated, and still built.
		add("patchesJson6902", RolePatch, p.Path)
	}
	for _, replacement := range k.Replacements {
		add("replacements", RolePatch, replacement.Path)
	}
	return links
}

// locate returns the absolute path that one of k's links means.
func (k Kustomization) locate(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(k.File), path)
}

// Covers reports whether the field specs of a user's configuration name a
// field of a kind. Where they do, they win over what is built in.
func Covers(specs types.FsSlice, gvk resid.Gvk, field fieldpath.Fields) bool {
	return slices.ContainsFunc(specs, func(spec types.FieldSpec) bool {
		return gvk.IsSelected(&spec.Gvk) && strings.NewReplacer("[]", "", `\/`, "/").Replace(spec.Path) == strings.Join(field, "/")
	})
}
