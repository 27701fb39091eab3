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

// FetchedDir is the directory, beside a kustomization, in which a packed tree has what was fetched for it.
const FetchedDir = "_fetched"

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

// ParseKustomization reads a kustomization as Kustomize does, with each old field moved to its new one.
func ParseKustomization(file string, data []byte) (Kustomization, error) {
	k := Kustomization{File: file}
	if err := k.Unmarshal(data); err != nil {
		return k, err
	}
	k.FixKustomization()
	return k, nil
}

// IsKustomization reports whether a file has one of the names of a kustomization.
func IsKustomization(file string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(file))
}

// Locate returns the absolute path that one of k's links means.
func (k Kustomization) Locate(path string) string {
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
