package main

import (
	"context"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

func TestAPanicFailsOneCall(t *testing.T) {
	fn := newTestFunction(t, 0)
	broken := *fn
	broken.expressions = nil
	req := scenario{Name: "panic"}.request(t)
	if got := harness.Fatal(call(t, &broken, req)); !strings.HasPrefix(got, "internal error") {
		t.Errorf("fatal result is %q", got)
	}
	if got := harness.Fatal(call(t, fn, req)); got != "" {
		t.Errorf("the next call failed: %s", got)
	}
}

func TestEarlierStepsPassThrough(t *testing.T) {
	req := scenario{Name: "pass"}.request(t)
	earlier := &fnv1.Resource{
		Resource: toStruct(t, object{"apiVersion": "v1", "kind": "ConfigMap", "status": object{"a": "b"}}),
		Ready:    fnv1.Ready_READY_TRUE, ConnectionDetails: map[string][]byte{"a": {0xff}},
	}
	req.Desired = &fnv1.State{Composite: earlier, Resources: map[string]*fnv1.Resource{"earlier": earlier}}
	req.Context = toStruct(t, object{"example.org/theirs": []any{1}})
	fn := newTestFunction(t, 0)

	rsp := call(t, fn, req)
	if diff := cmp.Diff([]any{req.GetDesired(), req.GetContext()}, []any{rsp.GetDesired(), rsp.GetContext()}, protocmp.Transform()); diff != "" {
		t.Errorf("-sent, +received:\n%s", diff)
	}

	req.Input = toInput(t, object{"includeDesired": true, "kustomization": object{"namePrefix": "p-"}, "status": object{"c": "d"}})
	state := call(t, fn, req).GetDesired()
	for what, got := range map[string]*fnv1.Resource{"the XR": state.GetComposite(), "a kustomized resource": state.GetResources()["earlier"]} {
		if diff := cmp.Diff(earlier, got, protocmp.Transform(), protocmp.IgnoreFields(earlier, "resource")); diff != "" {
			t.Errorf("%s: -sent, +received:\n%s", what, diff)
		}
	}
}

func TestAResponseTooLargeForCrossplane(t *testing.T) {
	s := scenario{Name: "large", Input: object{
		"files":         object{"a": strings.Repeat("x", 1<<20)},
		"kustomization": object{"configMapGenerator": "${lists.range(5).map(i, {'name': 'c' + string(i), 'files': ['a']})}"},
	}}
	if got := harness.Fatal(s.run(t, newTestFunction(t, 0))); !strings.Contains(got, "Crossplane accepts 4 MiB") {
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
		got := harness.Fatal(scenario{Input: object{"files": object{"many.yaml": text}}}.run(t, fn))
		if !strings.HasPrefix(got, "many.yaml: ") || !strings.HasSuffix(got, "--max-resources") {
			t.Errorf("%.40q: fatal result is %q", text, got)
		}
	}
}

func TestACallerThatHasGivenUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	req := scenario{}.request(t)
	req.Input = toInput(t, object{"kustomization": object{"configMapGenerator": []any{object{"name": "c"}}}})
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
		req := scenario{XR: object{"status": object{"conditions": []any{object{"type": "Rendered", "message": message}}}}}.request(t)
		for _, step := range steps {
			req.Input = toInput(t, step)
			rsp := call(t, fn, req)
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
	s := scenario{Name: t.Name(), XR: object{"metadata": object{"name": "cart", "namespace": "shop"}}}
	input := func(name string) *structpb.Struct {
		return toInput(t, fixture.Object(t, `{
			required: {settings: {apiVersion: v1, kind: ConfigMap, name: `+name+`}},
			kustomization: {resources: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: "${observed.a.spec}"}]}}`))
	}
	req := s.request(t)
	req.Input, req.Meta.Capabilities = input("old"), []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}
	req.RequiredResources = s.fetch(t, call(t, fn, req).GetRequirements().GetResources())

	req.Input = input("new")
	asking := call(t, fn, req)
	fixture.Same(t, "An answer for another selector, which found nothing, is no reason to fail.", "", harness.Fatal(asking))

	s.Cluster = []object{{"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": "new", "namespace": "shop"}}}
	req.RequiredResources = s.fetch(t, asking.GetRequirements().GetResources())
	first := call(t, fn, req)
	fixture.Same(t, "The Pod is held back, which is noted.", true, strings.Contains(messagesOf(first), "pod/a waits"))
	req.Context = first.GetContext()
	fixture.Same(t, "The second answer is the same.", true, proto.Equal(first, call(t, fn, req)))
}
