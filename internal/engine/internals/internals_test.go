package internals

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
)

// Each test here fails if an upgrade of Kustomize breaks an assumption. All
// build from a MemoryFS, which panics on a method that it does not have.

func kustomize(kustomization string) (resmap.ResMap, error) {
	fs := NewMemoryFS(map[string]string{
		"kustomization.yaml":      kustomization,
		"base/kustomization.yaml": "{configMapGenerator: [{name: settings}], resources: [odd name (1).yaml]}",
		"base/odd name (1).yaml":  "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {volumes: [{name: v, configMap: {name: settings}}]}}",
	})
	return krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(fs, Mount)
}

func mustKustomize(t *testing.T, kustomization string) resmap.ResMap {
	t.Helper()
	m, err := kustomize(kustomization)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// spy calls its functions before those of the transformer.
type spy struct {
	resmap.TransformerPlugin

	config    func([]byte)
	transform func(resmap.ResMap)
}

func (s spy) Config(helpers *resmap.PluginHelpers, config []byte) error {
	s.config(config)
	return s.TransformerPlugin.Config(helpers, config)
}

func (s spy) Transform(m resmap.ResMap) error {
	s.transform(m)
	return s.TransformerPlugin.Transform(m)
}

func TestTheTablesHoldTheKnownPlugins(t *testing.T) {
	want := []string{
		"AnnotationsTransformer", "ConfigMapGenerator", "HashTransformer", "HelmChartInflationGenerator", "IAMPolicyGenerator",
		"ImageTagTransformer", "LabelTransformer", "MultiTransformer", "NamespaceTransformer", "PatchJson6902Transformer",
		"PatchStrategicMergeTransformer", "PatchTransformer", "PrefixTransformer", "ReplacementTransformer", "ReplicaCountTransformer",
		"SecretGenerator", "SuffixTransformer", "ValueAddTransformer",
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Values(kindsByKey()))); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestWrappedTransformersSeeTheirConfigurationAndTheResources(t *testing.T) {
	const kustomization = `
resources: [base]
namePrefix: a-
commonAnnotations: {trap: "\napiVersion: builtin\n"}
transformers: ["{apiVersion: builtin, kind: SuffixTransformer, metadata: {name: s}, suffix: -z, fieldSpecs: [{path: metadata/name}]}"]`
	var got []string
	restore := WrapTransformers(func(kind string, stock resmap.TransformerPlugin) resmap.TransformerPlugin {
		return spy{
			TransformerPlugin: stock,
			config: func(config []byte) {
				if IsPlugin(config) {
					kind += " plugin"
				}
			},
			transform: func(m resmap.ResMap) { got = append(got, kind+" sees "+m.GetByIndex(0).GetName()) },
		}
	})
	mustKustomize(t, kustomization)
	restore()
	mustKustomize(t, kustomization)

	want := []string{"PrefixTransformer sees p", "AnnotationsTransformer sees a-p", "SuffixTransformer plugin sees a-p"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestEveryGeneratorIsWrapped(t *testing.T) {
	const kustomization = `{resources: [base], generators: ["{apiVersion: builtin, kind: SecretGenerator, metadata: {name: s}}"]}`
	var got []string
	restore := WrapGenerators(func(kind string, stock resmap.GeneratorPlugin) resmap.GeneratorPlugin {
		got = append(got, kind)
		return stock
	})
	mustKustomize(t, kustomization)
	restore()
	mustKustomize(t, kustomization)

	if diff := cmp.Diff([]string{"ConfigMapGenerator", "SecretGenerator"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestKeepHistory(t *testing.T) {
	const kustomization = "{resources: [base], namePrefix: a-, nameSuffix: -z}"
	restore := KeepHistory()
	pod := mustKustomize(t, kustomization).GetByIndex(0)
	restore()
	got := slices.Concat([]string{pod.OrgId().Name}, pod.GetNamePrefixes(), pod.GetNameSuffixes())
	if diff := cmp.Diff([]string{"p", "a-", "-z"}, got); diff != "" {
		t.Errorf("the record: -want, +got:\n%s", diff)
	}
	for annotation := range pod.GetAnnotations() {
		if !IsHistory(annotation) {
			t.Errorf("%s is left too", annotation)
		}
	}
	if left := mustKustomize(t, kustomization).GetByIndex(0).GetAnnotations(); len(left) > 0 {
		t.Errorf("after restore, a build leaves %v", left)
	}
}

func TestSetFinalName(t *testing.T) {
	defer WrapTransformers(func(_ string, stock resmap.TransformerPlugin) resmap.TransformerPlugin {
		return spy{TransformerPlugin: stock, config: func([]byte) {}, transform: func(m resmap.ResMap) {
			if err := SetFinalName(m.GetByIndex(1), "final"); err != nil {
				t.Error(err)
			}
		}}
	})()
	m := mustKustomize(t, "{resources: [base], commonAnnotations: {a: b}}")
	reference, _ := m.GetByIndex(0).GetString("spec.volumes[0].configMap.name")
	if name := m.GetByIndex(1).GetName(); name != "final" || reference != "final" {
		t.Errorf("the name is %s, and the reference to it %s", name, reference)
	}
}

func TestGoOffline(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("Kustomize reached the server") }))
	defer server.Close()
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "git"), []byte("#!/bin/sh\n: > \"$0.ran\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)

	var refused []string
	restore := GoOffline(func(url string) { refused = append(refused, url) })
	_, fetchErr := kustomize("configurations: [" + server.URL + "/a.yaml]")
	GoOnline()()
	_, cloneErr := kustomize("components: ['file://" + bin + "/repo.git']")
	restore()

	if fetchErr == nil || !slices.Equal(refused, []string{server.URL + "/a.yaml"}) {
		t.Errorf("fetching gave %v, and %v were refused", fetchErr, refused)
	}
	if _, err := os.Stat(filepath.Join(bin, "git.ran")); err == nil || cloneErr == nil || !strings.Contains(cloneErr.Error(), "git") {
		t.Errorf("git ran, or was not looked for: %v", cloneErr)
	}
	if os.Getenv("PATH") != bin {
		t.Error("the PATH was not restored")
	}
}

func TestGoOnline(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	path := os.Getenv("PATH")
	defer GoOffline(func(url string) { t.Errorf("%s was refused", url) })()
	defer GoOnline()()
	mustKustomize(t, "configurations: ["+server.URL+"/a.yaml]")
	if os.Getenv("PATH") != path {
		t.Error("the PATH is not back")
	}
}

// CloneGit and Chart need git and helm, so `make test-fetch` tests them.
func TestParseGit(t *testing.T) {
	for entry, want := range map[string][2]string{
		"../base":                        {},
		"github.com/org/repo/a?ref=v1":   {"https://github.com/org/repo", "v1"},
		"git@example.org:a/b.git//c":     {"git@example.org:a/b.git"},
		"file:///a/b//c?version=v2":      {"file:///a/b", "v2"},
		"https://example.org/a/_git/b/c": {"https://example.org/a/_git/b"},
	} {
		if repository, ref := ParseGit(entry); [2]string{repository, ref} != want {
			t.Errorf("%s: want %q, got %q and %q", entry, want, repository, ref)
		}
	}
}

func TestPatternsAreKustomizes(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: %q}, spec: {containers: [{name: a, image: %[1]q}]}}"
	for _, written := range []string{"app", "a.p", "app|web", "app.*"} {
		for _, text := range []string{"app", "apps", "my-app", "web", "app:1.0", "app:{x}", "app:a+b", "app@sha256:0", "app:1@a.b:0", "app@0", "app:1:2", "app/x"} {
			fs := NewMemoryFS(map[string]string{"pod.yaml": fmt.Sprintf(pod, text), "kustomization.yaml": fmt.Sprintf(
				"{resources: [pod.yaml], images: [{name: %q, newName: hit}], patches: [{target: {name: %[1]q}, patch: '- {op: add, path: /hit, value: 1}'}]}", written)})
			m, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(fs, Mount)
			if err != nil {
				t.Fatal(err)
			}
			built := m.GetByIndex(0)
			image, _ := built.GetString("spec.containers[0].image")
			for pattern, want := range map[string]bool{SelectorPattern(written): built.Field("hit") != nil, ImagePattern(written): image != text} {
				if regexp.MustCompile(pattern).MatchString(text) != want {
					t.Errorf("%s on %s: Kustomize says %t", pattern, text, want)
				}
			}
		}
	}
}

// A shared build may have a token in the metadata of a generated resource.
func TestAHashLeavesOutMetadata(t *testing.T) {
	const generators = "configMapGenerator: [{name: a}], secretGenerator: [{name: a}]"
	plain, other := mustKustomize(t, "{"+generators+"}"), mustKustomize(t, "{namePrefix: b, namespace: b, commonAnnotations: {b: b}, labels: [{pairs: {b: b}}], "+generators+"}")
	for i, r := range plain.Resources() {
		if got := other.GetByIndex(i).GetName(); got != "b"+r.GetName() {
			t.Errorf("%s became %s", r.GetName(), got)
		}
	}
}

func TestPaths(t *testing.T) {
	references, all := ReferencePaths(), StockPaths()
	for _, field := range []string{"name", "serviceAccountName", "subjects", "auth-secret"} {
		if !references.Ends[field] {
			t.Errorf("no reference ends in %s", field)
		}
	}
	if references.Ends["template"] || references.Fields["matchLabels"] || !all.Fields["template"] || !all.Ends["matchLabels"] || !all.Fields["containers"] {
		t.Errorf("the paths of references are %v, and all are %v", references, all)
	}
	if vars := VarPaths(); !vars.EndIn("args") || !vars.EndIn("annotations") || vars.EndIn("replicas") {
		t.Errorf("the paths of vars are %v", vars)
	}
}
