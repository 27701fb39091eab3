//go:build pinned

package examples

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// The live resources are those that Crossplane's own render makes, with its own metadata.
func TestDiffOfAMixedPipeline(t *testing.T) {
	const patches = "function-patch-and-transform"
	dir, address := harness.Path("example", "after-patch-and-transform"), serve(t, patches)
	write := func(text string) string {
		path := filepath.Join(t.TempDir(), "file.yaml")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	xr, composition := filepath.Join(dir, "xr.yaml"), filepath.Join(dir, "composition.yaml")
	functions := strings.NewReplacer("localhost:9443", serve(t, harness.Function), "localhost:9444", address).Replace(harness.Read(t, filepath.Join(dir, "functions.yaml")))
	rendered := run(t, "crossplane", "render", xr, composition, write(functions), "--crossplane-binary", harness.Tool("crossplane-core"))
	objects, err := document.Values([]byte(harness.Read(t, xr) + rendered))
	if err != nil {
		t.Fatal(err)
	}
	dump := write(harness.Dump([]harness.Object{fieldpath.Object(objects[0]), harness.AsLive(fieldpath.Object(objects[2]))}) +
		"\n---\n" + harness.Read(t, composition))
	run(t, harness.Function, "diff", composition, "--observed", dump, "--function", patches+"="+address)

	edited := write(strings.Replace(harness.Read(t, composition), "eu-west-1", "us-east-1", 1))
	got, err := harness.Run(t.Context(), harness.Function, "diff", edited, "--observed", dump, "--function", patches+"="+address)
	const want = `1 XR of XLambda: 1 changed, 0 failed, 0 unchanged
Resources: 0 deleted, 0 created, 1 changed

Changed
  lambda
    ~ spec.forProvider.region: "eu-west-1" -> "us-east-1"
    in 1 XR: greeter
`
	if diff := cmp.Diff(want, got); diff != "" || err == nil {
		t.Errorf("%v: -want, +got:\n%s", err, diff)
	}
}
