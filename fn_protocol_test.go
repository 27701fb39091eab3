package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/scenario"
)

func TestAPanicFailsOneCall(t *testing.T) {
	fn := newTestFunction(t, 0)
	broken := *fn
	broken.expressions = nil
	req := scenario.Scenario{Name: "panic"}.Request()
	if got := harness.Fatal(scenario.Call(t, &broken, req)); !strings.HasPrefix(got, "internal error") {
		t.Errorf("fatal result is %q", got)
	}
	if got := harness.Fatal(scenario.Call(t, fn, req)); got != "" {
		t.Errorf("the next call failed: %s", got)
	}
}

func TestEarlierStepsPassThrough(t *testing.T) {
	req := scenario.Scenario{Name: "pass"}.Request()
	earlier := &fnv1.Resource{
		Resource: harness.Struct(object{"apiVersion": "v1", "kind": "ConfigMap", "status": object{"a": "b"}}),
		Ready:    fnv1.Ready_READY_TRUE, ConnectionDetails: map[string][]byte{"a": {0xff}},
	}
	req.Desired = &fnv1.State{Composite: earlier, Resources: map[string]*fnv1.Resource{"earlier": earlier}}
	req.Context = harness.Struct(object{"example.org/theirs": []any{1}})
	fn := newTestFunction(t, 0)

	rsp := scenario.Call(t, fn, req)
	delete(rsp.GetContext().GetFields(), expr.PrivateContextKey)
	if diff := cmp.Diff([]any{req.GetDesired(), req.GetContext()}, []any{rsp.GetDesired(), rsp.GetContext()}, protocmp.Transform()); diff != "" {
		t.Errorf("-sent, +received:\n%s", diff)
	}

	req.Input = scenario.Input(object{"includeDesired": true, "kustomization": object{"namePrefix": "p-"}, "status": object{"c": "d"}})
	state := scenario.Call(t, fn, req).GetDesired()
	for what, got := range map[string]*fnv1.Resource{"the XR": state.GetComposite(), "a kustomized resource": state.GetResources()["earlier"]} {
		if diff := cmp.Diff(earlier, got, protocmp.Transform(), protocmp.IgnoreFields(earlier, "resource")); diff != "" {
			t.Errorf("%s: -sent, +received:\n%s", what, diff)
		}
	}
}

func TestAResponseTooLargeForCrossplane(t *testing.T) {
	s := scenario.Scenario{Name: "large", Input: object{
		"files":         object{"a": strings.Repeat("x", 1<<20)},
		"kustomization": object{"configMapGenerator": "${lists.range(5).map(i, {'name': 'c' + string(i), 'files': ['a']})}"},
	}}
	if got := harness.Fatal(s.Run(t, newTestFunction(t, 0))); !strings.Contains(got, "Crossplane accepts 4 MiB") {
		t.Errorf("fatal result is %q", got)
	}
}

// Loading is quadratic, so each way of writing many resources is refused by its file, before that.
func TestTooManyResourcesAreRefusedUnread(t *testing.T) {
	const flow = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}}`
	fn := newTestFunction(t, 0)
	for _, text := range []string{
		strings.Repeat("---\napiVersion: v1\nkind: Pod\n", 1001),
		strings.Repeat("---\n"+flow+"\n", 1001),
		"kind: List\nitems:" + strings.Repeat("\n- apiVersion: v1\n  kind: Pod", 1001),
		`{"kind": "List", "items": [` + strings.Repeat(flow+",", 1000) + flow + "]}",
	} {
		got := harness.Fatal(scenario.Scenario{Input: object{"files": object{"many.yaml": text}}}.Run(t, fn))
		if !strings.HasPrefix(got, "many.yaml: ") || !strings.HasSuffix(got, "--max-resources") {
			t.Errorf("%.40q: fatal result is %q", text, got)
		}
	}
}

func TestACallerThatHasGivenUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	req := scenario.Scenario{}.Request()
	req.Input = scenario.Input(object{"kustomization": object{"configMapGenerator": []any{object{"name": "c"}}}})
	rsp, err := newTestFunction(t, 0).RunFunction(ctx, req)
	if err != nil || harness.Fatal(rsp) == "" {
		t.Errorf("want a fatal result, got %v, %v", rsp, err)
	}
}

func TestAWarningIsAnEventOnlyOnce(t *testing.T) {
	fn := newTestFunction(t, 32)
	warns := func(kind string) object {
		return object{"env": []any{object{"select": object{"kind": kind}, "from": "A=a"}}, "kustomization": object{
			"resources": []any{}, "patches": []any{object{"target": object{"kind": kind}, "patch": []any{object{"op": "remove", "path": "/a"}}}},
		}}
	}
	// reconcile runs a pipeline as Crossplane does, which keeps the last step's condition on the XR.
	var message string
	reconcile := func(steps ...object) (events int) {
		req := scenario.Scenario{XR: object{"status": object{"conditions": []any{object{"type": "Rendered", "message": message}}}}}.Request()
		for _, step := range steps {
			req.Input = scenario.Input(step)
			rsp := scenario.Call(t, fn, req)
			if harness.Fatal(rsp) == "" {
				events += len(rsp.GetResults())
			}
			req.Desired, req.Context, message = rsp.GetDesired(), rsp.GetContext(), rsp.GetConditions()[0].GetMessage()
		}
		return events
	}
	for _, c := range []struct {
		reason string
		steps  []object
		want   int
	}{
		{"Each step tells of its new warnings.", []object{warns("A"), warns("B"), {}}, 2},
		{"The XR's condition shows that they have been told.", []object{warns("A"), warns("B"), {}}, 0},
		{"Only a step that has a new one tells again.", []object{warns("A"), warns("C")}, 1},
		{"A failure tells nothing again.", []object{warns("A"), {"kind": "Other"}}, 0},
		{"Nor does it make the XR forget an earlier step's.", []object{warns("A"), {"kind": "Other"}}, 0},
		{"A warning that is mended is forgotten.", []object{{}}, 0},
		{"So it is told when it comes back.", []object{warns("A")}, 1},
	} {
		if got := reconcile(c.steps...); got != c.want {
			t.Errorf("%s\ngot %d events, want %d; the condition says %q", c.reason, got, c.want, message)
		}
	}
}

// Crossplane 2.4 sends what the last reconcile required, and calls again if that has changed since.
func TestAStepThatIsCalledAgainIgnoresItsOwnNotes(t *testing.T) {
	fn := newTestFunction(t, 32)
	s := scenario.Scenario{Name: t.Name(), XR: object{"metadata": object{"name": "cart", "namespace": "shop"}}}
	input := func(name string) *structpb.Struct {
		return scenario.Input(fixture.Object(t, `{
			required: {settings: {apiVersion: v1, kind: ConfigMap, name: `+name+`}},
			kustomization: {resources: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: "${observed.a.spec}"}]}}`))
	}
	req := s.Request()
	run := func(name string) (answers []*fnv1.RunFunctionResponse) {
		req.Input = input(name)
		fixture.Must(s.Plane(t).RunStep(t.Context(), req, func(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
			answers = append(answers, scenario.Call(t, fn, req))
			return answers[len(answers)-1], nil
		}))
		return answers
	}
	run("old")
	s.Cluster = []object{{"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": "new", "namespace": "shop"}}}
	answers := run("new")
	fixture.Same(t, "An answer for another selector, which found nothing, is no reason to fail.", "", harness.Fatal(answers[0]))
	fixture.Same(t, "The Pod is held back, which is noted.", true, strings.Contains(scenario.Messages(answers[1]), "pod/a waits"))

	req.Context = answers[1].GetContext()
	fixture.Same(t, "The second answer is the same.", true, proto.Equal(answers[1], scenario.Call(t, fn, req)))
}

// everyInput is a scenario in which each <a|b> is one thing that a build depends on.
const everyInput = `
xr: {spec: {prefix: <a|b>, text: <'7'|7>, unread: <a|b>, parameters: {envVariables: [AA=<1|2>]}}}
environment: {team: <a|b>}
credentials: {db: {password: <a|b>}}
desired: {<one|two>: {apiVersion: v1, kind: ConfigMap, data: {a: <a|b>}}}
observed:
  queue.sqs.aws.upbound.io/q: {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: <a-q|old>}, status: {<url|other>: <a|b>}}
input:
  stock: <true|false>
  includeDesired: <true|false>
  kinds: [{group: example.org, version: v1, kind: Worker, mergeKeys: {spec.<jobs|other>: id}}]
  files:
    <first|second>.txt: ""
    data.txt: <a|b>
    schema.yaml: "definitions: {w: {x-kubernetes-group-version-kind: [{group: example.org, version: v1, kind: <Worker|Other>}]}}"
  kustomization:
    openapi: <{path: schema.yaml}|null>
    namePrefix: ${xr.spec.prefix}-
    labels: [{pairs: {team: "${environment.team}"}}]
    configMapGenerator: [{name: c, files: [data.txt<|, first.txt>]}]
    secretGenerator: [{name: s, literals: ["a=${credentials.db.password}"]}]
    resources:
    - {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: q}}
    - {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: f}, spec: {forProvider: {queueRef: {name: q}}}}
    - {apiVersion: example.org/v1, kind: Worker, metadata: {name: w}, spec: {jobs: [{id: a}]}}
    - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostname: "${observed.q.status.url}"}}
    patches: [{patch: {apiVersion: example.org/v1, kind: Worker, metadata: {name: w}, spec: {jobs: [{id: b}]}}}]
    replacements: [{sourceValue: "${xr.spec.text}", targets: [{select: {kind: Worker}, fieldPaths: [spec.text], options: {create: true}}]}]
`

// A cached answer equals a fresh one, whichever single input changes.
func TestCachedEqualsFresh(t *testing.T) {
	cached, fresh := newTestFunction(t, 32), newTestFunction(t, 0)
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split(everyInput, "<")
	choices := make([]int, len(pieces))
	distinct := map[string]bool{}
	for range 3 {
		for _, flipped := range random.Perm(len(pieces)) {
			choices[flipped] ^= 1
			var text strings.Builder
			for i, piece := range pieces {
				if options, rest, ok := strings.Cut(piece, ">"); ok {
					piece = strings.Split(options, "|")[choices[i]] + rest
				}
				text.WriteString(piece)
			}
			var s scenario.Scenario
			if err := yaml.Unmarshal([]byte(text.String()), &s); err != nil {
				t.Fatal(err)
			}
			want := s.Run(t, fresh)
			distinct[fmt.Sprint(want)] = true
			for range 2 {
				if diff := cmp.Diff(want, s.Run(t, cached), protocmp.Transform()); diff != "" {
					t.Fatalf("-fresh, +cached:\n%s\nfor:%s", diff, &text)
				}
			}
		}
	}
	if len(distinct) < len(pieces) {
		t.Errorf("only %d different answers: the inputs hardly matter", len(distinct))
	}
}
