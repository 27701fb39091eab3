//go:build pinned && fetch

package differential_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/remotes"
)

// A project is a tree in app/, and a Composition to pack it into.
type project struct {
	t      *testing.T
	server *remotes.Server
	dir    string
}

func newProject(t *testing.T, s *remotes.Server, app tree) project {
	t.Helper()
	p := project{t, s, t.TempDir()}
	s.Write(p.path("app"), app)
	p.setRoot("{resources: [app]}")
	return p
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) text() string { return harness.Read(p.t, p.path("composition.yaml")) }

func (p project) edit(name, text string) { p.server.Write(p.dir, tree{name: text}) }

// setRoot starts the Composition anew, with a kustomization.
func (p project) setRoot(root string) {
	p.edit("composition.yaml", composition+"      apiVersion: "+v1beta1.APIVersion+"\n      kind: Input\n      kustomization: "+root+"\n")
}

// pack returns what pack says, in which there must be no login.
func (p project) pack(flags ...string) (string, error) {
	p.t.Helper()
	args := append([]string{"pack", p.path("app"), "--into", p.path("composition.yaml")}, flags...)
	said, err := exec.CommandContext(p.t.Context(), harness.Tool(harness.Function), args...).CombinedOutput()
	if strings.Contains(string(said), remotes.Password) {
		p.t.Errorf("pack shows a secret: %s", said)
	}
	return string(said), err
}

func (p project) mustPack(flags ...string) string {
	p.t.Helper()
	said, err := p.pack(slices.Concat(fetching, flags)...)
	if err != nil {
		p.t.Fatalf("%v: %s", err, said)
	}
	return said
}

// refuses wants pack to fail with some words, and to leave the Composition as it was.
func (p project) refuses(words string, flags ...string) {
	p.t.Helper()
	before := p.text()
	if said, err := p.pack(flags...); !exited(err) || !strings.Contains(said, words) {
		p.t.Errorf("want a refusal that says %q, got %v: %s", words, err, said)
	}
	if p.text() != before {
		p.t.Error("the Composition has changed")
	}
}

// render returns the resources for an XR whose spec.namespace is given.
func (p project) render(namespace string) (map[string]object, error) {
	p.edit("xr.yaml", fmt.Sprintf("{apiVersion: example.org/v1, kind: XApp, metadata: {name: app}, spec: {namespace: %q}}", namespace))
	out, err := harness.Run(p.t.Context(), harness.Function, "render", p.path("xr.yaml"), p.path("composition.yaml"))
	_, composed, _ := strings.Cut(out, "\n---\n")
	return objects(p.t, composed), err
}

// identities maps each key to its resource's origin, without the final name.
func (p project) identities() map[string]string {
	p.t.Helper()
	resources, err := p.render("")
	if err != nil {
		p.t.Fatal(err)
	}
	all := map[string]string{}
	for _, o := range resources {
		origin := resource.OriginOf(o)
		origin.Final = ""
		all[fieldpath.String(o, "metadata", "annotations", v1beta1.AnnotationPin)] = origin.String()
	}
	return all
}

const pinned = `namespace: shop
resources: ["$SERVER/org/app//base?ref=v1", $SERVER/files/v1.0.0/install.yaml]
helmCharts: [{name: web, repo: $SERVER/charts, version: 1.0.0}]`

func TestFetchNeedsItsFlags(t *testing.T) {
	t.Parallel()
	p := newProject(t, startWorld(t), tree{"kustomization.yaml": pinned})
	p.refuses("with --fetch")
	p.refuses("with --fetch", "--enable-helm")
	p.refuses("with --enable-helm", "--fetch")
	p.edit("app/kustomization.yaml", "helmCharts: [{name: web, repo: $SERVER/charts, valuesFile: $SERVER/files/values.yaml}]")
	p.refuses("with --fetch", "--enable-helm")
}

func TestFetchKeepsOriginsThroughNewVersions(t *testing.T) {
	t.Parallel()
	s := startWorld(t)
	p := newProject(t, s, tree{"kustomization.yaml": pinned})
	if said := p.mustPack(); said != "" {
		t.Errorf("pinned references are warned of: %s", said)
	}
	before := p.identities()

	service := "{apiVersion: v1, kind: Service, metadata: {name: one}}"
	s.Publish(tree{"files/v2.0.0/install-2.0.0.yaml": service})
	commit := s.Commit("org/app", "", tree{"base/map.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {version: two}}"})
	bump := strings.NewReplacer("ref=v1", "ref="+commit, "v1.0.0/install", "v2.0.0/install-2.0.0", "version: 1.0.0", "version: 1.1.0", "shop", "store")
	p.edit("app/kustomization.yaml", bump.Replace(pinned))
	if said := p.mustPack(); said != "" {
		t.Errorf("pinned references are warned of: %s", said)
	}
	if diff := cmp.Diff(before, p.identities()); diff != "" || len(before) != 5 {
		t.Errorf("of %d keys and origins: -before, +after:\n%s", len(before), diff)
	}
	for _, want := range []string{"version: two", "commit: " + commit, "version: 1.1.0", fmt.Sprintf("digest: sha256:%x", sha256.Sum256([]byte(service)))} {
		if !strings.Contains(p.text(), want) {
			t.Errorf("the Composition lacks %q:\n%s", want, p.text())
		}
	}
}

func TestFetchWarnsOfHooks(t *testing.T) {
	t.Parallel()
	s := startWorld(t)
	for skip, want := range map[bool]bool{false: true, true: false} {
		said := newProject(t, s, tree{
			"kustomization.yaml":            fmt.Sprintf("helmCharts: [{name: db, releaseName: a, skipHooks: %t}]", skip),
			"charts/db/Chart.yaml":          "{apiVersion: v2, name: db, version: 1.0.0}",
			"charts/db/values.yaml":         "{}",
			"charts/db/templates/map.yaml":  "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
			"charts/db/templates/wipe.yaml": "{apiVersion: batch/v1, kind: Job, metadata: {name: wipe, annotations: {helm.sh/hook: pre-install}}}",
		}).mustPack()
		if strings.Contains(said, "Job wipe (pre-install); order them") != want {
			t.Errorf("with skipHooks: %t, pack says %q", skip, said)
		}
	}
}

func TestFetchPassesNullsToHelm(t *testing.T) {
	t.Parallel()
	p := newProject(t, startWorld(t), tree{
		"kustomization.yaml":           "helmCharts: [{name: db, releaseName: a, valuesFile: values.yaml, valuesInline: {all: {inline: null}}}]",
		"values.yaml":                  "all: {file: null, added: a}",
		"charts/db/Chart.yaml":         "{apiVersion: v2, name: db, version: 1.0.0}",
		"charts/db/values.yaml":        "all: {inline: a, file: a, stays: a}",
		"charts/db/templates/map.yaml": `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {keys: "{{ keys .Values.all | sortAlpha | join "," }}"}}`,
	})
	p.mustPack()
	if packed := p.text(); !strings.Contains(packed, "added,stays") || strings.Contains(packed, "added,stays,") {
		t.Errorf("the chart's defaults are not removed:\n%s", packed)
	}
}

func TestFetchBesideATemplate(t *testing.T) {
	t.Parallel()
	p := newProject(t, startWorld(t), tree{"kustomization.yaml": pinned})
	p.mustPack()
	plain := p.identities()

	p.edit("app/kustomization.yaml", pinned+"\ncommonAnnotations: {kind: '${xr.kind}'}\nreplicas: [{name: none, count: '${xr.spec.?size}'}]")
	p.mustPack("--template", p.path("app"))
	if diff := cmp.Diff(plain, p.identities()); diff != "" {
		t.Errorf("-plain, +as a template:\n%s", diff)
	}
	resources, _ := p.render("")
	for name, o := range resources {
		if got := fieldpath.String(o, "metadata", "annotations", "kind"); got != "XApp" {
			t.Errorf("%s has the annotation %q, want XApp", name, got)
		}
	}
}

func TestFetchNoticesWhatMoves(t *testing.T) {
	t.Parallel()
	chart := func(version, readme string) tree {
		return tree{"Chart.yaml": "{apiVersion: v2, name: web, version: " + version + "}", "values.yaml": "{}", "README": readme}
	}
	// No move here changes a resource, so only the record shows it.
	for name, tc := range map[string]struct {
		text, warning string
		move          func(*remotes.Server)
	}{
		"NoRef":   {"resources: [$PRIVATE/org/app//base]", "has no ref", func(s *remotes.Server) { s.Commit("org/app", "", nil) }},
		"ABranch": {"resources: ['$PRIVATE/org/app//base?ref=main']", "the ref main of", func(s *remotes.Server) { s.Commit("org/app", "", nil) }},
		"ATag":    {"resources: ['$PRIVATE/org/app//base?ref=v1']", "", func(s *remotes.Server) { s.Commit("org/app", "v1", nil) }},
		"AURL":    {"crds: [$PRIVATE/files/crds.json]", "has no version", func(s *remotes.Server) { s.Publish(tree{"files/crds.json": "{ }"}) }},
		"ARange": {
			"helmCharts: [{name: web, repo: $PRIVATE/charts, version: 1.x, valuesInline: {disabled: true}}]", "it is now at version: 1.1.0",
			func(s *remotes.Server) { s.Release(chart("1.2.0", "")) },
		},
		"AVersion": {
			"helmCharts: [{name: web, repo: $PRIVATE/charts, version: 1.1.0, valuesInline: {disabled: true}}]", "",
			func(s *remotes.Server) { s.Release(chart("1.1.0", "Released again.")) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startWorld(t)
			p := newProject(t, s, tree{"kustomization.yaml": tc.text})
			if said := p.mustPack(); !strings.Contains(said, tc.warning) || (said == "") != (tc.warning == "") {
				t.Errorf("want the warning %q, got %q", tc.warning, said)
			}
			p.mustPack("--check")
			tc.move(s)
			p.refuses("out of date", append(fetching, "--check")...)
			s.Close()
			p.refuses("does not answer", fetching...)
		})
	}
}

func TestFetchedChartTakesTheStepsNamespace(t *testing.T) {
	t.Parallel()
	s := startWorld(t)
	const computed = `{resources: [app], namespace: "${xr.spec.namespace}"}`
	web := tree{"kustomization.yaml": "helmCharts: [{name: web, repo: $SERVER/charts, version: 1.0.0}]"}
	bound := tree{"kustomization.yaml": "helmCharts: [{name: bound, repo: $SERVER/charts, version: 1.0.0}]"}
	check := func(p project, app tree, namespace string) {
		t.Helper()
		top := tree{"kustomization.yaml": fmt.Sprintf("{resources: [app], namespace: %q}", namespace), "app/kustomization.yaml": app["kustomization.yaml"]}
		want := objects(t, run(t, cli, "build", "--enable-helm", top.unpackFor(t, s)))
		got, err := p.render(namespace)
		for o := range maps.Values(got) {
			delete(fieldpath.Object(o, "metadata"), "annotations")
			if in := resource.NamespaceOf(o); in != namespace {
				t.Errorf("%s is in %q, want %q", resource.NameOf(o), in, namespace)
			}
		}
		if diff := cmp.Diff(want, withoutAddedNamespaces(got, want)); diff != "" {
			t.Errorf("in %s: %v, -kustomize, +ours:\n%s", namespace, err, diff)
		}
	}

	p := newProject(t, s, web)
	p.setRoot(computed)
	p.mustPack()
	check(p, web, "shop")
	check(p, web, "2024")

	p = newProject(t, s, bound)
	p.setRoot(computed)
	p.refuses("Helm must know that for data.sum of ConfigMap bound", fetching...)
	p.setRoot("{resources: [app], namespace: shop}")
	p.mustPack()
	check(p, bound, "shop")
}

// Kustomize's own printing adds blank lines to such text, so it is no measure here.
func TestFetchedChartKeepsItsBlocks(t *testing.T) {
	t.Parallel()
	p := newProject(t, startWorld(t), tree{"kustomization.yaml": "helmCharts: [{name: web, repo: $SERVER/charts, valuesInline: {blocks: true}}]"})
	p.mustPack()
	got, err := p.render("")
	data := fieldpath.Object(got["v1 ConfigMap  release-name-web"], "data")
	if data["folded"] != "one\n  two\nthree\n" || data["indented"] != "  one\ntwo\n" {
		t.Errorf("%v, %q", err, data)
	}
	p.edit("app/kustomization.yaml", harness.Read(t, p.path("app/kustomization.yaml"))+`
patches: [{target: {kind: ConfigMap}, patch: '[{"op": "remove", "path": "/data/size"}]'}]`)
	p.mustPack()
}
