//go:build crds

package kinds

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/document"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// Each reference of a built-in kind must be a field of its CRD, if $CRDS has that.
func TestReferencesExistInRealCRDs(t *testing.T) {
	set, err := Load(nil, false, nil)
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(os.Getenv("CRDS"), "*.yaml"))
	checked := 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		crds, err := document.Values(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, crd := range crds {
			gk := schema.GroupKind{Group: fieldpath.String(crd, "spec", "group"), Kind: fieldpath.String(crd, "spec", "names", "kind")}
			if set[gk] == nil {
				continue
			}
			for _, reference := range set[gk].References {
				checked++
				inVersion := func(version any) bool {
					return hasField(fieldpath.Get(version, "schema", "openAPIV3Schema"), reference.Path)
				}
				if !slices.ContainsFunc(fieldpath.List(crd, "spec", "versions"), inVersion) {
					t.Errorf("%s has no field %s", gk, reference.Path)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("$CRDS has no CRD of a built-in kind")
	}
}

func hasField(openAPI any, path []string) bool {
	if items := fieldpath.Get(openAPI, "items"); items != nil {
		return hasField(items, path)
	}
	if len(path) == 0 || fieldpath.Get(openAPI, "x-kubernetes-preserve-unknown-fields") == true {
		return openAPI != nil
	}
	return hasField(fieldpath.Get(openAPI, "properties", path[0]), path[1:])
}
