package files

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// FetchedDir is the directory, beside a kustomization, in which a packed tree has what was fetched for it.
const FetchedDir = "_fetched"

// A Kustomization is one that a build has read.
type Kustomization struct {
	types.Kustomization
	File string
	// Fields is the kustomization as plain values, and Paths are those of them that name something.
	Fields map[string]any
	Paths  []Path
}

// ParseKustomization reads a kustomization as Kustomize does.
func ParseKustomization(file string, data []byte) (Kustomization, error) {
	var k types.Kustomization
	err := k.Unmarshal(data)
	return NewKustomization(file, k), err
}

// NewKustomization returns k with each old field moved to its new one.
func NewKustomization(file string, k types.Kustomization) Kustomization {
	k.FixKustomization()
	out := Kustomization{Kustomization: k, File: file}
	text, _ := json.Marshal(k) //nolint:errchkjson // It was read from JSON.
	_ = kjson.Unmarshal(text, &out.Fields)
	for _, field := range build.KustomizationPaths {
		fieldpath.EachText(out.Fields, field.Fields, func(text string, set func(string)) { out.Paths = addPath(out.Paths, field, text, set) })
	}
	return out
}

// IsKustomization reports whether a file has one of the names of a kustomization.
func IsKustomization(file string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(file))
}

// Locate returns the absolute path that one of k's paths means.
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
