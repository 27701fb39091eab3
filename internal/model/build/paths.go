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

// Contents say what a file holds, as far as values can stand in it. Zero is for any other file.
type Contents int

// The contents.
const (
	HoldsKustomization Contents = iota + 1
	HoldsResources
	HoldsPatch
	HoldsReplacements
	HoldsPlugins
	// HoldsVariables is for a generator's env file, and HoldsText for any other of its files.
	HoldsVariables
	HoldsText
)

// A PathField is a field whose strings are paths.
type PathField struct {
	Fields fieldpath.Fields
	Role   Role
	Holds  Contents
	// MayBeDirectory is set if it takes a directory as well as a file.
	MayBeDirectory bool
	// MayHaveKey is set if an entry may also be KEY=PATH.
	MayHaveKey bool
}

// Field returns the name of the field at the top.
func (f PathField) Field() string { return f.Fields[0] }

// KustomizationPaths is the one list of a kustomization's fields that hold paths.
var KustomizationPaths = []PathField{
	{Fields: fieldpath.Fields{"openapi", "path"}, Role: RoleSchema},
	{Fields: fieldpath.Fields{FieldResources}, Role: RoleResource, Holds: HoldsResources, MayBeDirectory: true},
	{Fields: fieldpath.Fields{"bases"}, Role: RoleResource, Holds: HoldsResources, MayBeDirectory: true},
	{Fields: fieldpath.Fields{"configurations"}, Role: RoleConfiguration},
	{Fields: fieldpath.Fields{"crds"}},
	{Fields: fieldpath.Fields{FieldGenerators}, Holds: HoldsPlugins, MayBeDirectory: true},
	{Fields: fieldpath.Fields{FieldComponents}, MayBeDirectory: true},
	{Fields: fieldpath.Fields{"transformers"}, Holds: HoldsPlugins, MayBeDirectory: true},
	{Fields: fieldpath.Fields{"validators"}, Holds: HoldsPlugins, MayBeDirectory: true},
	{Fields: fieldpath.Fields{FieldConfigMapGenerator, "env"}, Role: RoleData, Holds: HoldsVariables},
	{Fields: fieldpath.Fields{FieldConfigMapGenerator, "envs"}, Role: RoleData, Holds: HoldsVariables},
	{Fields: fieldpath.Fields{FieldConfigMapGenerator, "files"}, Role: RoleData, Holds: HoldsText, MayHaveKey: true},
	{Fields: fieldpath.Fields{FieldSecretGenerator, "env"}, Role: RoleSecretData, Holds: HoldsVariables},
	{Fields: fieldpath.Fields{FieldSecretGenerator, "envs"}, Role: RoleSecretData, Holds: HoldsVariables},
	{Fields: fieldpath.Fields{FieldSecretGenerator, "files"}, Role: RoleSecretData, Holds: HoldsText, MayHaveKey: true},
	{Fields: fieldpath.Fields{"patchesStrategicMerge"}, Role: RolePatch, Holds: HoldsPatch},
	{Fields: fieldpath.Fields{"patches", "path"}, Role: RolePatch, Holds: HoldsPatch},
	{Fields: fieldpath.Fields{"patchesJson6902", "path"}, Role: RolePatch, Holds: HoldsPatch},
	{Fields: fieldpath.Fields{"replacements", "path"}, Role: RolePatch, Holds: HoldsReplacements},
}

// ResourcesPath is the entry of that list for resources.
var ResourcesPath = &KustomizationPaths[1]

// PluginPaths is the same for the configurations of Kustomize's built-in plugins.
var PluginPaths = []PathField{
	{Fields: fieldpath.Fields{"path"}, Holds: HoldsPatch},
	{Fields: fieldpath.Fields{"paths"}, Holds: HoldsPatch},
	{Fields: fieldpath.Fields{"replacements", "path"}, Holds: HoldsReplacements},
	{Fields: fieldpath.Fields{"targetFilePath"}},
	{Fields: fieldpath.Fields{"env"}, Holds: HoldsVariables},
	{Fields: fieldpath.Fields{"envs"}, Holds: HoldsVariables},
	{Fields: fieldpath.Fields{"files"}, Holds: HoldsText, MayHaveKey: true},
}
