package build

import (
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// A Role is what a kustomization uses a file for.
type Role int

// The roles. Of a file's several roles, the one that is listed last counts.
const (
	RoleOther Role = iota
	RoleKustomization
	RolePatch
	RoleResource
	RoleSchema // From here on, a file must stay byte for byte.
	RoleConfiguration
	RoleData
	RoleSecretData
)

// A PathField is a field whose strings are paths.
type PathField struct {
	Fields fieldpath.Fields
	Role   Role
	// MayBeDirectory is set if it takes a directory as well as a file, and IsPlugin if those hold plugins.
	MayBeDirectory, IsPlugin bool
	// MayHaveKey is set if an entry may also be KEY=PATH.
	MayHaveKey bool
}

// Field returns the name of the field at the top.
func (f PathField) Field() string { return f.Fields[0] }

// KustomizationPaths is the one list of a kustomization's fields that hold paths.
var KustomizationPaths = []PathField{
	{Fields: fieldpath.Fields{"openapi", "path"}, Role: RoleSchema},
	{Fields: fieldpath.Fields{FieldResources}, Role: RoleResource, MayBeDirectory: true},
	{Fields: fieldpath.Fields{"bases"}, Role: RoleResource, MayBeDirectory: true},
	{Fields: fieldpath.Fields{"configurations"}, Role: RoleConfiguration},
	{Fields: fieldpath.Fields{"crds"}},
	{Fields: fieldpath.Fields{FieldGenerators}, MayBeDirectory: true, IsPlugin: true},
	{Fields: fieldpath.Fields{FieldComponents}, MayBeDirectory: true},
	{Fields: fieldpath.Fields{"transformers"}, MayBeDirectory: true, IsPlugin: true},
	{Fields: fieldpath.Fields{"validators"}, MayBeDirectory: true, IsPlugin: true},
	{Fields: fieldpath.Fields{FieldConfigMapGenerator, "env"}, Role: RoleData},
	{Fields: fieldpath.Fields{FieldConfigMapGenerator, "envs"}, Role: RoleData},
	{Fields: fieldpath.Fields{FieldConfigMapGenerator, "files"}, Role: RoleData, MayHaveKey: true},
	{Fields: fieldpath.Fields{FieldSecretGenerator, "env"}, Role: RoleSecretData},
	{Fields: fieldpath.Fields{FieldSecretGenerator, "envs"}, Role: RoleSecretData},
	{Fields: fieldpath.Fields{FieldSecretGenerator, "files"}, Role: RoleSecretData, MayHaveKey: true},
	{Fields: fieldpath.Fields{"patchesStrategicMerge"}, Role: RolePatch},
	{Fields: fieldpath.Fields{"patches", "path"}, Role: RolePatch},
	{Fields: fieldpath.Fields{"patchesJson6902", "path"}, Role: RolePatch},
	{Fields: fieldpath.Fields{"replacements", "path"}, Role: RolePatch},
}

// PluginPaths is the same for the configurations of Kustomize's built-in plugins.
var PluginPaths = []PathField{
	{Fields: fieldpath.Fields{"path"}},
	{Fields: fieldpath.Fields{"paths"}},
	{Fields: fieldpath.Fields{"replacements", "path"}},
	{Fields: fieldpath.Fields{"targetFilePath"}},
	{Fields: fieldpath.Fields{"env"}},
	{Fields: fieldpath.Fields{"envs"}},
	{Fields: fieldpath.Fields{"files"}, MayHaveKey: true},
}
