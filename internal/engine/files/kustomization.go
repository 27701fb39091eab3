package files

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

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

// skeleton returns the part of a kustomization that leads to other kustomizations and to charts.
func skeleton(data []byte) ([]byte, error) {
	documents, err := document.Values(data)
	if err != nil {
		return nil, message.Own(err)
	}
	kept := map[string]any{"namePrefix": "a"} // Kustomize refuses one with no fields.
	for name, v := range fieldpath.Object(append(documents, nil)[0]) {
		switch strings.ToLower(name) {
		case "namespace":
			if !strings.Contains(fieldpath.String(v), "${") {
				kept[name] = v
			}
		case "resources", "bases", "components":
			kept[name] = slices.DeleteFunc(fieldpath.List(v), func(entry any) bool { return strings.Contains(fieldpath.String(entry), "${") })
		case "apiversion", "kind", "buildmetadata", "helmglobals", "helmcharts", "helmchartinflationgenerator":
			kept[name] = v
		}
	}
	return json.Marshal(kept)
}

// SplitOffValues returns a kustomization without the fields that Kustomize cannot read as they
// have an expression where it wants no text, and then those.
func SplitOffValues(text string) (rest []byte, withValues map[string]any) {
	documents, _ := document.Values([]byte(text)) // The build reports that.
	if _, err := ParseKustomization("", []byte(text)); err == nil || len(documents) == 0 {
		return []byte(text), nil
	}
	fields, withValues := fieldpath.Object(documents[0]), map[string]any{}
	for name, v := range fields {
		alone, _ := json.Marshal(map[string]any{name: v}) //nolint:errchkjson // It was read from YAML.
		if _, err := ParseKustomization("", alone); err != nil && bytes.Contains(alone, []byte("${")) {
			withValues[name] = v
			delete(fields, name)
		}
	}
	rest, _ = json.Marshal(fields) //nolint:errchkjson // It was read from YAML.
	return rest, withValues
}
