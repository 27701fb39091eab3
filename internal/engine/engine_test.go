package engine

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

var update = flag.Bool("update", false, "rewrite the file of expected messages")

// TestMistakes holds the list of message forms to Kustomize's real errors. After
// an upgrade that rewords one, that mistake's reason is left out, and this fails.
func TestMistakes(t *testing.T) {
	var suite struct {
		Files    map[string]string `json:"files"`
		Mistakes map[string]string `json:"mistakes"`
	}
	if err := yaml.UnmarshalStrict([]byte(harness.Read(t, "testdata/mistakes.yaml")), &suite); err != nil {
		t.Fatal(err)
	}
	var messages strings.Builder
	for _, name := range value.Keys(suite.Mistakes) {
		files := maps.Clone(suite.Files)
		files["kustomization.yaml"] = suite.Mistakes[name]
		failure := Build(build.Request{Tree: build.NewTree(files)}).Failure
		if failure == "" || strings.Contains(failure, "s3cret") || strings.Contains(failure, "left out") {
			t.Errorf("%s: want a failure with a reason and no value, got %q", name, failure)
		}
		fmt.Fprintf(&messages, "%s\n  %s\n", name, failure)
	}

	const path = "testdata/mistakes.messages"
	if *update {
		if err := os.WriteFile(path, []byte(messages.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(harness.Read(t, path), messages.String()); diff != "" {
		t.Errorf("%s (go test -update rewrites it): -want, +got:\n%s", path, diff)
	}
}

func TestRepeatedVarsGiveOneMessage(t *testing.T) {
	const objref = "objref: {apiVersion: v1, kind: Pod, name: p}"
	tree := build.NewTree(map[string]string{
		"kustomization.yaml":      "resources: [a, b]",
		"a/kustomization.yaml":    "{resources: [../base], namePrefix: a}",
		"b/kustomization.yaml":    "{resources: [../base], namePrefix: b}",
		"base/kustomization.yaml": "{resources: [p.yaml], vars: [{name: A, " + objref + "}, {name: B, " + objref + "}, {name: C, " + objref + "}]}",
		"base/p.yaml":             "{apiVersion: v1, kind: Pod, metadata: {name: p}}",
	})
	for range 20 {
		if failure := Build(build.Request{Tree: tree}).Failure; failure != "b/kustomization.yaml: var 'A' already encountered" {
			t.Fatal(failure)
		}
	}
}
