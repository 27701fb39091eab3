//go:build pinned

package differential_test

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

const (
	xr = "{apiVersion: example.org/v1, kind: XApp, metadata: {name: app}}"

	// The packed Input follows as text, so that render reads what pack wrote.
	composition = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
  mode: Pipeline
  pipeline:
  - step: app
    functionRef: {name: function-kustomize}
    input:
`
)

var originPath = regexp.MustCompile(`(path|configuredIn): \S+\.ya?ml\n`)

// checkRender wants the function to compose, from the packed dir, the objects that Kustomize built.
// It returns the packed Input.
func checkRender(t *testing.T, built, dir string, flags ...string) string {
	t.Helper()
	var text strings.Builder
	text.WriteString(composition)
	packed := run(t, harness.Function, append([]string{"pack", dir}, flags...)...)
	for line := range strings.Lines(packed) {
		text.WriteString("      " + line)
	}
	xrFile, compositionFile := filepath.Join(t.TempDir(), "xr.yaml"), filepath.Join(t.TempDir(), "composition.yaml")
	write(t, xrFile, xr)
	write(t, compositionFile, text.String())
	_, composed, _ := strings.Cut(run(t, harness.Function, "render", xrFile, compositionFile), "\n---\n")

	if filepath.Base(dir) == "overlay" {
		// Pack adds a root above the overlay, and buildMetadata gives paths from the root.
		built = originPath.ReplaceAllStringFunc(built, func(line string) string {
			key, file, _ := strings.Cut(line, ": ")
			return key + ": " + path.Join("overlay", file)
		})
	}
	want, got := objects(t, built), objects(t, composed)
	for _, o := range want {
		delete(o, "status")
		kinds.DropNulls(o, resource.KindOf(o).GroupKind(), false)
	}
	if strings.Contains(packed, "/charts/") {
		got = withoutAddedNamespaces(got, want)
	}
	for id, o := range got {
		// Every resource of a packed tree is in a file, or comes from a generator.
		if origin := resource.OriginOf(o); origin.File+origin.Generator == "" {
			t.Errorf("%s has the origin %s", id, origin)
		}
		unstructured.RemoveNestedField(o, "metadata", "annotations", v1beta1.AnnotationOrigin)
		unstructured.RemoveNestedField(o, "metadata", "annotations", v1beta1.AnnotationPin)
		if len((&unstructured.Unstructured{Object: o}).GetAnnotations()) == 0 {
			unstructured.RemoveNestedField(o, "metadata", "annotations")
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("pack and render: -kustomize, +ours:\n%s", diff)
	}
	return packed
}

// objects returns the documents of a printed stream by their identity.
func objects(t *testing.T, stream string) map[string]object {
	t.Helper()
	all := map[string]object{}
	for document := range strings.SplitAfterSeq(stream, "\n---\n") {
		var u unstructured.Unstructured
		if err := yaml.Unmarshal([]byte(document), &u.Object); err != nil {
			t.Fatal(err)
		}
		// The function gives that to a resource that has none, and so to a subject that names one.
		for _, holder := range append(fieldpath.Objects(u.Object, "subjects"), fieldpath.Object(u.Object, "metadata")) {
			if holder["namespace"] == resource.DefaultNamespace {
				delete(holder, "namespace")
			}
		}
		id := idOf(u)
		if all[id] != nil {
			t.Errorf("%s is there twice", id)
		}
		all[id] = u.Object
	}
	return all
}

func idOf(u unstructured.Unstructured) string {
	return strings.Join([]string{u.GetAPIVersion(), u.GetKind(), u.GetNamespace(), u.GetName()}, " ")
}

// withoutAddedNamespaces undoes what the function does for a chart's resource that Kustomize leaves without a namespace.
func withoutAddedNamespaces(composed, built map[string]object) map[string]object {
	all := map[string]object{}
	for id, o := range composed {
		u := unstructured.Unstructured{Object: o}
		if built[id] == nil {
			u.SetNamespace("")
		}
		all[idOf(u)] = o
	}
	return all
}
