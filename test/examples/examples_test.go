//go:build pinned

// Package examples runs each example through the real tools.
package examples

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

func run(t *testing.T, tool string, args ...string) string {
	t.Helper()
	out, err := harness.Run(t.Context(), tool, args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func serve(t *testing.T, tool string) string {
	t.Helper()
	server, err := harness.Start(t.Context(), tool)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Stop() }) // The test's context has killed it.
	return server.Address
}

// composed returns rendered output by key, without what Crossplane itself adds.
func composed(t *testing.T, output string) map[string]any {
	t.Helper()
	documents, err := document.Values([]byte(output))
	if err != nil {
		t.Fatal(err)
	}
	status := fieldpath.Object(documents[0], "status")
	delete(status, "conditions")
	delete(status, "claimConditionTypes")
	all := map[string]any{}
	for name, field := range status {
		all["the XR's status."+name] = field
	}
	for _, d := range documents[1:] {
		metadata := fieldpath.Object(d, "metadata")
		delete(metadata, "ownerReferences")
		delete(fieldpath.Object(metadata, "labels"), "crossplane.io/composite")
		if len(fieldpath.Object(metadata, "labels")) == 0 {
			delete(metadata, "labels")
		}
		if metadata["generateName"] != nil {
			delete(metadata, "name")
			delete(metadata, "generateName")
		}
		all[fieldpath.String(metadata, "annotations", v1beta1.AnnotationPin)] = d
	}
	return all
}

func TestCrossplaneRender(t *testing.T) {
	const patches = "function-patch-and-transform"
	patchesAddress := serve(t, patches)
	addresses := strings.NewReplacer("localhost:9443", serve(t, harness.Function), "localhost:9444", patchesAddress)
	compositions, _ := filepath.Glob(harness.Path("example", "*", "composition.yaml"))
	if len(compositions) == 0 {
		t.Fatal("no examples")
	}
	for _, composition := range compositions {
		dir := filepath.Dir(composition)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			functions, text := filepath.Join(t.TempDir(), "functions.yaml"), harness.Read(t, filepath.Join(dir, "functions.yaml"))
			if err := os.WriteFile(functions, []byte(addresses.Replace(text)), 0o644); err != nil {
				t.Fatal(err)
			}
			ours := []string{"render", filepath.Join(dir, "xr.yaml"), composition}
			theirs := []string{ours[0], ours[1], ours[2], functions, "--crossplane-binary", harness.Tool("crossplane-core")}
			if observed, _ := filepath.Glob(filepath.Join(dir, "observed.yaml")); observed != nil {
				ours, theirs = append(ours, "--observed", observed[0]), append(theirs, "--observed-resources", observed[0])
			}
			if required, _ := filepath.Glob(filepath.Join(dir, "required.yaml")); required != nil {
				ours, theirs = append(ours, "--required-resources", required[0]), append(theirs, "--required-resources", required[0])
			}

			got := composed(t, run(t, "crossplane", theirs...))
			if diff := cmp.Diff(composed(t, harness.Read(t, filepath.Join(dir, "expected.yaml"))), got); diff != "" {
				t.Errorf("-expected.yaml, +crossplane render:\n%s", diff)
			}
			if strings.Contains(text, patches) {
				ours = append(ours, "--function", patches+"="+patchesAddress)
			}
			if diff := cmp.Diff(composed(t, run(t, harness.Function, ours...)), got); diff != "" {
				t.Errorf("-our render, +crossplane render:\n%s", diff)
			}
		})
	}
}

func TestEachExamplePassesItsTests(t *testing.T) {
	const patches = "function-patch-and-transform"
	printed := run(t, harness.Function, "test", harness.Path("example"), "--function", patches+"="+serve(t, patches))
	compositions, _ := filepath.Glob(harness.Path("example", "*", "composition.yaml"))
	for _, composition := range compositions {
		if dir := filepath.Dir(composition); !strings.Contains(printed, dir+"/") {
			t.Errorf("%s has no test", dir)
		}
	}
}

func TestPluginOfStockKustomize(t *testing.T) {
	got := run(t, "kustomize", "build", "--enable-alpha-plugins", "--enable-exec", harness.Path("example", "krm"))
	if diff := cmp.Diff(harness.Read(t, harness.Path("example", "krm", "expected.yaml")), got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestTheCLIIsOurLibrarysRelease(t *testing.T) {
	if got := strings.TrimSpace(run(t, "kustomize", "version")); got != engine.Version {
		t.Errorf("the pinned CLI is %s, and engine.Version is %s", got, engine.Version)
	}
	_, library, _ := strings.Cut(harness.Read(t, harness.Path("go.mod")), "sigs.k8s.io/kustomize/api ")
	library, _, _ = strings.Cut(library, "\n")
	if !strings.Contains(harness.Read(t, harness.Path("tools", "kustomize", "go.mod")), "sigs.k8s.io/kustomize/api "+library+" ") {
		t.Errorf("the pinned CLI is not built on the library %s", library)
	}
}
