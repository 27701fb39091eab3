package keep

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestFields(t *testing.T) {
	for name, c := range map[string]struct {
		reason, annotation, built, observed, want string
	}{
		"New":    {reason: "The built value stands until one is observed.", annotation: "spec.a", built: "{spec: {a: 1}}", want: "{spec: {a: 1}}"},
		"Listed": {reason: "Only listed paths are kept.", annotation: "spec.a, spec.c", built: "{spec: {a: 1, b: 1}}", observed: "{spec: {a: 2, b: 2}}", want: "{spec: {a: 2, b: 1}}"},
		"ByName": {
			reason: "Entries pair by name.", annotation: "list[*].a",
			built: "{list: [{name: a, a: 1}, {name: b, a: 1}]}", observed: "{list: [{name: b, a: 2}]}", want: "{list: [{name: a, a: 1}, {name: b, a: 2}]}",
		},
		"Argo": {
			reason: "Argo's key stays in a Service's selector.", built: "{apiVersion: v1, kind: Service, spec: {selector: {a: b}}}",
			observed: "{spec: {selector: {rollouts-pod-template-hash: h, c: d}}}",
			want:     "{apiVersion: v1, kind: Service, spec: {selector: {a: b, rollouts-pod-template-hash: h}}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := fixture.Resource(t, "key", c.built)
			r.Facts.KeepObserved, r.Live = c.annotation, fixture.Live(t, c.observed)
			kept := fixture.Must(Fields([]resource.Resource{r}))
			fixture.Same(t, c.reason, fixture.Object(t, c.want), kept[0].Content.Object())
		})
	}
}

func TestSuperseded(t *testing.T) {
	const oldName, newHash = "c-2222222222", "4444444444"
	configMap := func(name string) string { return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}" }
	for name, c := range map[string]struct {
		reason, observedName, podUses string
		ready                         fnv1.Ready
		want                          bool
	}{
		"StillNamed": {"The observed workload still names the old one.", oldName, oldName, fnv1.Ready_READY_TRUE, true},
		"Rolling":    {"Its old pods may, until it is ready.", oldName, "c-" + newHash, fnv1.Ready_READY_FALSE, true},
		"Rolled":     {"Then the old one goes.", oldName, "c-" + newHash, fnv1.Ready_READY_TRUE, false},
		"Dropped":    {"One that has no newer version goes at once.", "other-2222222222", "other-2222222222", fnv1.Ready_READY_FALSE, false},
	} {
		t.Run(name, func(t *testing.T) {
			current := fixture.Resource(t, "configmap/c-"+newHash, configMap("c-"+newHash))
			current.Facts.WrittenName, current.Facts.Hash = "c", newHash
			pod := fixture.Resource(t, "pod/p", "{apiVersion: v1, kind: Pod, spec: {}}")
			pod.Ready, pod.Live = c.ready, fixture.Live(t, "{spec: {volumes: [{configMap: {name: "+c.podUses+"}}]}}")
			observed := fixture.Observed(t, map[string]string{"configmap/" + c.observedName: configMap(c.observedName)})

			all := fixture.Must(Superseded([]resource.Resource{current, pod}, observed, fixture.Kinds()))
			last := all[len(all)-1]
			fixture.Same(t, c.reason, c.want, last.Class == resource.Superseded && last.Name == c.observedName)
		})
	}
}

func TestProtected(t *testing.T) {
	bucket := func(protect string) string {
		return "{apiVersion: v1, kind: Bucket, metadata: {name: b, annotations: {kustomize.fn.crossplane.io/protect: '" + protect + "'}}}"
	}
	observed := fixture.Observed(t, map[string]string{"built": bucket("true"), "left": bucket("true"), "released": bucket("false")})
	built := fixture.Resource(t, "built", "{metadata: {name: b}}")
	built.Live = observed.Get("built")

	got := map[string]resource.Class{}
	for _, r := range fixture.Must(Protected([]resource.Resource{built}, observed)) {
		got[r.Key] = r.Class
		fixture.Same(t, "Each keeps its annotation.", true, resource.IsProtected(r.Content.Struct()))
	}
	fixture.Same(t, "Only a released one goes.", map[string]resource.Class{"built": resource.ThisStep, "left": resource.Protected}, got)
}

func TestIncludes(t *testing.T) {
	for name, c := range map[string]struct {
		observed, applied string
		want              bool
	}{
		"Defaults":       {"{a: 1, b: 2}", "{a: 1}", true},
		"EmptyValues":    {"{}", "{a: '', b: false, c: 0, d: {}, e: [], f: null}", true},
		"Quantities":     {"{a: 500m, b: 1Gi, c: '2'}", "{a: 0.5, b: 1024Mi, c: 2}", true},
		"AddedEntries":   {"{list: [{a: 2}, {a: 1, b: 1}]}", "{list: [{a: 1}]}", true},
		"AnotherValue":   {"{a: 1}", "{a: 2}", false},
		"AMissingField":  {"{}", "{a: {b: 1}}", false},
		"AMissingEntry":  {"{list: [a]}", "{list: [a, b]}", false},
		"AnObjectForOne": {"{a: {b: 1}}", "{a: 1}", false},
	} {
		fixture.Same(t, name, c.want, includes(fixture.Object(t, c.observed), fixture.Object(t, c.applied)))
	}
}
