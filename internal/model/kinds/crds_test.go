//go:build crds

package kinds_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

// What is built in about a kind must agree with its CRD, if $CRDS has that.
func TestBuiltInKindsAgreeWithRealCRDs(t *testing.T) {
	set := fixture.Must(kinds.Load(nil, false, nil))
	checked := 0
	for _, file := range fixture.Must(filepath.Glob(filepath.Join(os.Getenv("CRDS"), "*.yaml"))) {
		for _, crd := range fixture.Must(document.Values(fixture.Must(os.ReadFile(file)))) {
			gk := schema.GroupKind{Group: fieldpath.String(crd, "spec", "group"), Kind: fieldpath.String(crd, "spec", "names", "kind")}
			if scope := set.Scope(gk, kinds.Spec{"other"}); scope != "" {
				fixture.Same(t, "The scope of "+gk.String(), fieldpath.String(crd, "spec", "scope"), string(scope))
			}
			if set[gk] != nil {
				checked += checkFields(t, gk, *set[gk], crd)
			}
			if strings.HasSuffix(gk.Group, ".upbound.io") {
				checked += checkTable(t, gk, crd)
			}
		}
	}
	if t.Logf("%d fields checked", checked); checked == 0 {
		t.Error("$CRDS has no CRD of a built-in kind")
	}
}

func checkFields(t *testing.T, gk schema.GroupKind, kind kinds.Kind, crd any) int {
	t.Helper()
	paths := []fieldpath.Fields{kind.PodTemplate}
	for _, reference := range kind.References {
		// Some kinds allow only a part of a pod's fields.
		if reference.Path[0] != "metadata" && (kind.PodTemplate == nil || !reference.Path.Overlaps(kind.PodTemplate)) {
			paths = append(paths, reference.Path)
		}
	}
	if fieldpath.String(crd, "metadata", "annotations", "gateway.networking.k8s.io/channel") == "standard" {
		paths = slices.DeleteFunc(paths, func(path fieldpath.Fields) bool { return slices.Contains(path, "externalAuth") }) // It is experimental.
	}
	for _, path := range paths {
		inVersion := func(version any) bool { return hasField(fieldpath.Get(version, "schema", "openAPIV3Schema"), path) }
		if !slices.ContainsFunc(fieldpath.List(crd, "spec", "versions"), inVersion) {
			t.Errorf("%s has no field %s", gk, path)
		}
	}
	return len(paths)
}

func checkTable(t *testing.T, gk schema.GroupKind, crd any) int {
	t.Helper()
	table, documented := kinds.ProviderReferences(gk), kinds.UpjetReferences(crd)
	for _, want := range documented {
		if !slices.ContainsFunc(table, func(got kinds.Reference) bool { return got.Path.Equal(want.Path) && got.To[0].Kind == want.Kind }) {
			t.Errorf("the table lacks that %s of %s names a %s", want.Path, gk, want.Kind)
		}
	}
	return len(documented)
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
