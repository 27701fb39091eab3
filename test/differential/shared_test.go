//go:build pinned

package differential_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// claimFields is how many values an XR has. So few are often used twice.
const claimFields = 4

// overlayEdits are what an Input may do with a claim's values. Each VALUE becomes an
// expression, and each WORD, KIND and IMAGE something that the tree has.
var overlayEdits = []string{
	`namePrefix: "VALUE-"`, `namePrefix: "VALUE"`, `namePrefix: "VALUE-VALUE-"`, `nameSuffix: "-VALUE"`, `nameSuffix: "VALUE"`,
	`namespace: "VALUE"`, `namespace: "VALUE"`, `namespace: "team-VALUE"`,
	`labels: [{pairs: {tier: "VALUE"}}]`, `labels: [{pairs: {app: "VALUE"}, includeSelectors: true}]`, `commonLabels: {team: "VALUE"}`,
	`commonAnnotations: {owner: "VALUE"}`, `commonAnnotations: {note: "for VALUE.VALUE"}`, `commonAnnotations: {config.kubernetes.io/local-config: "VALUE"}`,
	`images: [{name: "IMAGE", newTag: "VALUE"}]`, `images: [{name: "IMAGE", newName: "VALUE"}, {name: "IMAGE", newTag: later}]`,
	`images: [{name: "IMAGE", newName: "registry/VALUE", tagSuffix: -x}]`, `replicas: [{name: "WORD", count: 3}]`,
	`configMapGenerator: [{name: extra, literals: ["A=VALUE"]}]`, `configMapGenerator: [{name: "VALUE", literals: [A=b]}]`,
	`resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "VALUE"}, data: {a: "VALUE", b: "x: VALUE"}}]`,
	`resources: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: "VALUE", namespace: "VALUE"}}]`,
	`resources: [{apiVersion: v1, kind: Namespace, metadata: {name: "VALUE"}}]`,
	`resources: [{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {serviceAccountName: "VALUE", containers: [{name: a, image: "VALUE:VALUE"}]}}]`,
	`resources: [{apiVersion: example.org/v1, kind: Thing, metadata: {name: t}, spec: {of: {kind: "VALUE", name: "VALUE", namespace: "VALUE"}}}]`,
	`resources: [{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: b}, subjects: [{kind: ServiceAccount, name: "VALUE", namespace: "VALUE"}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /extra, value: "VALUE"}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /data, value: {a: "VALUE"}}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: replace, path: /metadata/name, value: "VALUE"}]}, {target: {name: "WORD.*"}, patch: [{op: add, path: /hit, value: 1}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: test, path: /metadata/name, value: "VALUE"}]}]`,
	`patches: [{target: {kind: KIND}, patch: {kind: Any, metadata: {name: any, labels: {tier: "VALUE"}}}}, {target: {labelSelector: "tier=front"}, patch: [{op: add, path: /hit, value: 1}]}]`,
	`patches: [{target: {name: "VALUE"}, patch: [{op: add, path: /hit, value: "VALUE"}]}]`,
	`patches: [{patch: {apiVersion: v1, kind: Service, metadata: {name: "VALUE"}, spec: {type: "VALUE"}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {kind: Any, metadata: {name: any}, spec: {template: {spec: {containers: [{name: "VALUE", image: "VALUE"}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {kind: Any, metadata: {name: any}, spec: {template: {spec: {containers: [{name: app, env: [{name: "VALUE", value: "VALUE"}]}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {kind: Any, metadata: {name: any}, spec: {template: {spec: {serviceAccountName: "VALUE", volumes: [{name: v, configMap: {name: "VALUE"}}]}}}}}]`,
	`patches: [{target: {kind: KIND}, patch: {kind: Any, metadata: {name: any, finalizers: ["VALUE", "VALUE", WORD]}}}]`,
	`patches: [{target: {kind: KIND}, patch: {kind: Any, metadata: {name: any, annotations: {kustomize.fn.crossplane.io/depends-on: "VALUE"}}}}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: KIND}, fieldPaths: [metadata.annotations.a], options: {create: true}}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas]}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers.0.env.[name=LIMITS].value.burst.size"]}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers.[name=app].image"], options: {delimiter: ":", index: 1}}]}]`,
	`replacements: [{source: {kind: KIND, options: {delimiter: "-", index: 1}}, targets: [{select: {name: "WORD.*"}, fieldPaths: [extra], options: {create: true}}]}]`,
	`replacements: [{source: {kind: KIND}, targets: [{select: {kind: ConfigMap}, reject: [{namespace: WORD}], fieldPaths: [data.host], options: {create: true}}]}]`,
	`transformers: [{apiVersion: builtin, kind: NamespaceTransformer, metadata: {name: n, namespace: "VALUE"}, unsetOnly: true, setRoleBindingSubjects: allServiceAccounts}]`,
	`buildMetadata: [originAnnotations, transformerAnnotations]`, `sortOptions: {order: legacy}`,
}

// awkward values mean something to YAML, to Kustomize, or to a name.
var awkward = []string{
	"", "true", "no", "null", "1", "10", "1.10", "0x1f", "1e3", "e3", "2026-01-01", "default", "a", "a-a", "x", "x-", "a,b", "a/b", "a:b", "a@sha256:0",
	"a b", "a: b", "$(DB)", "2bcdfghkmt", "a-2bcdfghkmt", "delete", "Service", "ServiceAccount", "zaaaaaaaaaaa0000x", strings.Repeat("long", 16),
}

var (
	placeholder = regexp.MustCompile(`VALUE|WORD|KIND|IMAGE`)
	// These find what a tree has, roughly.
	treeWord  = regexp.MustCompile(`(?:name|namespace|namePrefix|app|tier)"?: "?([\w.-]+)`)
	treeKind  = regexp.MustCompile(`kind"?: "?(\w+)`)
	treeImage = regexp.MustCompile(`image"?: "?([\w./-]+(?::\d+/[\w./-]+)?)`)
)

// A subject is a tree with a generated Input on top.
type subject struct {
	dice

	input                object
	words, kinds, images []string
}

func newSubject(t *testing.T, seed int, files tree, root string) *subject {
	t.Helper()
	s := &subject{dice: newDice(seed), words: []string{"web"}, kinds: []string{"Service"}, images: []string{"proxy"}}
	packed := object{}
	for _, name := range value.Keys(files) {
		packed[name] = files[name]
		for pattern, found := range map[*regexp.Regexp]*[]string{treeWord: &s.words, treeKind: &s.kinds, treeImage: &s.images} {
			for _, match := range pattern.FindAllStringSubmatch(files[name], -1) {
				*found = append(*found, match[1])
			}
		}
	}
	s.input = object{"files": packed, "env": []any{}, "kustomization": s.overlay(t, []any{root}, "")}
	if s.oneIn(3) {
		each := s.overlay(t, []any{root}, "${item}")
		each["nameSuffix"] = "-${item}"
		s.input["include"] = []any{object{"forEach": "${[xr.spec.v0, xr.spec.v1]}", "kustomization": each}}
		s.input["kustomization"] = s.overlay(t, []any{}, "")
	}
	return s
}

func (s *subject) overlay(t *testing.T, resources []any, item string) object {
	t.Helper()
	k := object{"resources": resources}
	for range 1 + s.IntN(4) {
		// The first few are what most Compositions do.
		text := placeholder.ReplaceAllStringFunc(pick(s.dice, pick(s.dice, overlayEdits...), pick(s.dice, overlayEdits[:12]...)), func(name string) string {
			if name != "VALUE" {
				return pick(s.dice, map[string][]string{"WORD": s.words, "KIND": s.kinds, "IMAGE": s.images}[name]...)
			}
			if item != "" && s.oneIn(2) {
				return item
			}
			return fmt.Sprintf("${xr.spec.v%d}", s.IntN(claimFields))
		})
		var edit object
		if err := yaml.Unmarshal([]byte(text), &edit); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		for field, v := range edit {
			if list, ok := k[field].([]any); ok {
				v = slices.Concat(list, v.([]any))
			}
			k[field] = v
		}
	}
	return k
}

// claim returns an XR's values. Some are chosen to collide.
func (s *subject) claim(number int) object {
	values := make([]string, claimFields)
	for i := range values {
		values[i] = fmt.Sprintf("fresh%d%c", number, 'a'+i)
	}
	for range min(number, s.IntN(4)) {
		word := pick(s.dice, s.words...)
		cut := s.IntN(len(word))
		values[s.IntN(claimFields)] = pick(s.dice, word, word, word[:cut], word[cut:], pick(s.dice, awkward...), pick(s.dice, awkward...), pick(s.dice, values...))
	}
	spec := object{}
	for i, v := range values {
		spec[fmt.Sprint("v", i)] = v
	}
	return spec
}

// A pair is the function with shared builds, and without.
type pair struct{ sharing, plain *harness.Server }

func newPair(t *testing.T) pair {
	t.Helper()
	start := func(args ...string) *harness.Server {
		server, err := harness.Start(t.Context(), harness.Function, append(args, "--build-timeout=1m")...)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = server.Stop() }) // The test's context has killed it.
		return server
	}
	return pair{start(), start("--no-share-builds")}
}

// check reconciles some XRs. Every other one has the resources of the one before, and so their names.
func (p pair) check(t *testing.T, s *subject, xrs int) {
	t.Helper()
	var live map[string]*fnv1.Resource
	for number := range xrs {
		spec := s.claim(number)
		req := harness.Request(harness.Input(s.input), "xr", spec)
		if number%2 == 1 {
			req.Observed.Resources = live
		}
		want, err := p.plain.RunFunction(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		got, err := p.sharing.RunFunction(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		// Of several such references, Kustomize reports any one.
		if a, b := harness.Fatal(want), harness.Fatal(got); a != "" && b != "" && strings.Contains(a+b, "found multiple possible referrals") {
			continue
		}
		if !proto.Equal(want, got) {
			t.Fatalf("XR %d, with %v: -a build of its own, +a shared one:\n%s\n%s", number, spec, cmp.Diff(want, got, protocmp.Transform()), encode(s.input))
		}
		live = want.GetDesired().GetResources()
	}
}

// A shared build gives what an XR's own would: the same resources, warnings and errors.
func TestSharedBuilds(t *testing.T) {
	t.Parallel()
	p, written := newPair(t), load[tree](t, "same/*.yaml")
	trees := make([]tree, *seeds)
	for seed := range trees {
		trees[seed] = generate(seed)
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		trees = append(trees, written[name])
	}
	for i, tr := range trees {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			files := tree{}
			for name, text := range tr.withBase(t) {
				files["tree/"+name] = text
			}
			p.check(t, newSubject(t, *seeds*1000+i, files, "tree/"+tr.root()), 6)
		})
	}
	metrics, err := p.sharing.Metrics(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	shared, own := metrics[`results_total{build="shared"}`], metrics[`results_total{build="own"}`]
	if t.Logf("%v shared, %v own", shared, own); shared < own/2 {
		t.Errorf("%v builds were shared and %v were not, which leaves too little to compare", shared, own)
	}
}
