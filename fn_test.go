package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	xpfieldpath "github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	fncontext "github.com/crossplane/function-sdk-go/context"
	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	gocmp "github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/source"
	"github.com/functionkustomize/function-kustomize/internal/value"
	"github.com/functionkustomize/function-kustomize/internal/worker"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

var update = flag.Bool("update", false, "rewrite the files of expected messages")

// secret stands in the cases for whatever no message may give away.
const secret = "s3cret"

type object = map[string]any

// A scenario is a pipeline of this function's steps, and what must come of it.
// Its messages are the product too, and stand in a .messages file.
type scenario struct {
	Name        string                       `json:"name"`
	XR          object                       `json:"xr"`
	Input       object                       `json:"input"`
	Then        []object                     `json:"then"` // Later steps.
	Desired     map[string]object            `json:"desired"`
	Before      []reconcile                  `json:"before"`   // What these compose is live.
	Observed    map[string]object            `json:"observed"` // It is laid over that.
	Connections map[string]map[string]string `json:"connections"`
	Credentials map[string]map[string]string `json:"credentials"`
	Environment object                       `json:"environment"`
	// Cluster is what a step can require, and Own what the step itself does.
	Cluster []object            `json:"cluster"`
	Own     map[string][]object `json:"own"`

	Fails    bool `json:"fails"`
	Waits    bool `json:"waits"`
	Protects bool `json:"protects"`
	// Creates and Deletes list names. After Before, they are checked even if they are left out.
	Creates []string          `json:"creates"`
	Deletes []string          `json:"deletes"`
	Origins map[string]object `json:"origins"` // By key. Want does not see that annotation.
	Keys    []string          `json:"keys"`
	Want    map[string]object `json:"want"` // Key, field path, value.
	Ready   map[string]string `json:"ready"`
	Status  object            `json:"status"`
	Details map[string]string `json:"details"`
}

// A reconcile comes before a scenario's own. What it leaves out is as in the scenario.
type reconcile struct {
	XR       object            `json:"xr"`
	Input    object            `json:"input"`
	Then     []object          `json:"then"`
	Observed map[string]object `json:"observed"`
}

func TestMain(m *testing.M) {
	worker.Main()
	os.Exit(m.Run())
}

// newTestFunction returns a function with a cache of some MiB. Without one it shares no builds, so all that it gives is fresh.
func newTestFunction(t *testing.T, cacheSize int) *Function {
	t.Helper()
	fn, err := NewFunction(cli.Settings{
		Log: logging.NewNopLogger(), TTL: time.Minute, MaxExpressionCost: 100_000, ShareBuilds: cacheSize > 0,
		Sources: source.Options{MaxSize: 16 << 20, PullTimeout: time.Minute},
		Workers: worker.Limits{Workers: 1, BuildTimeout: time.Minute, WorkerMemory: 256 << 20, CacheSize: cacheSize << 20, MaxResources: 1000},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(fn.Close)
	return fn.(*Function)
}

func TestRunFunction(t *testing.T) {
	files, err := filepath.Glob("testdata/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	fn, fresh := newTestFunction(t, 32), newTestFunction(t, 0)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(t *testing.T) {
			var messages strings.Builder
			for _, s := range readScenarios(t, file) {
				s.Observed = s.history(t, fn).with(s.Observed)
				rsp := s.run(t, fn)
				t.Run(s.Name, func(t *testing.T) {
					s.check(t, rsp)
					if diff := gocmp.Diff(rsp, s.run(t, fn), protocmp.Transform()); diff != "" {
						t.Errorf("a second call: -first, +second:\n%s", diff)
					}
					if diff := gocmp.Diff(rsp, s.run(t, fresh), protocmp.Transform()); diff != "" {
						t.Errorf("-with shared builds, +without:\n%s", diff)
					}
				})
				if said := messagesOf(rsp); said != "" {
					fmt.Fprintf(&messages, "%s\n%s\n", s.Name, said)
				}
			}
			golden(t, strings.TrimSuffix(file, ".yaml")+".messages", messages.String())
		})
	}
}

func readScenarios(t *testing.T, file string) []scenario {
	t.Helper()
	var suite struct {
		Shared    any        `json:"shared"` // A home for anchors.
		Scenarios []scenario `json:"scenarios"`
	}
	if err := yaml.Unmarshal([]byte(harness.Read(t, file)), &suite, yaml.DisallowUnknownFields); err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return suite.Scenarios
}

// history returns what the reconciles before the scenario's own leave.
func (s scenario) history(t *testing.T, fn runner) liveSet {
	t.Helper()
	var live liveSet
	for i, before := range s.Before {
		past := s
		if before.XR != nil {
			past.XR = before.XR
		}
		if before.Input != nil {
			past.Input, past.Then = before.Input, before.Then
		}
		live = live.with(before.Observed)
		past.Observed = live
		rsp := past.run(t, fn)
		if message := harness.Fatal(rsp); message != "" {
			t.Errorf("%s: before[%d]: %s", s.Name, i, message)
		}
		live = live.apply(rsp)
	}
	return live
}

func (s scenario) request(t *testing.T) *fnv1.RunFunctionRequest {
	t.Helper()
	xr := object{"apiVersion": "example.org/v1", "kind": "App", "metadata": object{"name": "cart"}}
	maps.Copy(xr, s.XR)
	req := &fnv1.RunFunctionRequest{
		Meta:        &fnv1.RequestMeta{Tag: s.Name},
		Observed:    &fnv1.State{Composite: &fnv1.Resource{Resource: toStruct(t, xr)}, Resources: map[string]*fnv1.Resource{}},
		Desired:     &fnv1.State{Resources: map[string]*fnv1.Resource{}},
		Context:     toStruct(t, object{fncontext.KeyEnvironment: s.Environment}),
		Credentials: map[string]*fnv1.Credentials{},
	}
	for key, o := range s.Observed {
		req.Observed.Resources[key] = &fnv1.Resource{Resource: toStruct(t, o), ConnectionDetails: toBytes(s.Connections[key])}
	}
	for key, o := range s.Desired {
		req.Desired.Resources[key] = &fnv1.Resource{Resource: toStruct(t, o)}
	}
	for name, data := range s.Credentials {
		req.Credentials[name] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: toBytes(data)}}}
	}
	return req
}

// A runner is the function, or another release of it.
type runner interface {
	RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)
}

// run returns the last step's response, or the first fatal one.
func (s scenario) run(t *testing.T, fn runner) *fnv1.RunFunctionResponse {
	t.Helper()
	req := s.request(t)
	var rsp *fnv1.RunFunctionResponse
	for _, input := range append([]object{s.Input}, s.Then...) {
		req.Input = toInput(t, input)
		rsp = s.step(t, fn, req)
		if harness.Fatal(rsp) != "" {
			break
		}
		req.Desired, req.Context = rsp.GetDesired(), rsp.GetContext()
	}
	return rsp
}

// call holds every call to the rules that have no exception.
func call(t *testing.T, fn runner, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	t.Helper()
	before := proto.CloneOf(req)
	rsp, err := fn.RunFunction(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	if _, isThisRelease := fn.(*Function); !isThisRelease {
		return rsp
	}
	name, message := req.GetMeta().GetTag(), harness.Fatal(rsp)
	if !proto.Equal(before, req) {
		t.Errorf("%s: the request was changed", name)
	}
	if rsp.GetMeta().GetTag() != name || rsp.GetMeta().GetTtl().AsDuration() != time.Minute {
		t.Errorf("%s: meta is %v", name, rsp.GetMeta())
	}
	if len(rsp.GetResults()) > 1 || len(rsp.GetConditions()) != 1 || rsp.GetConditions()[0].GetTarget() != fnv1.Target_TARGET_COMPOSITE_AND_CLAIM {
		t.Fatalf("%s: want at most one result, and one condition for the claim: %v %v", name, rsp.GetResults(), rsp.GetConditions())
	}
	if message != "" && (!strings.HasPrefix(rsp.GetConditions()[0].GetMessage(), message) || !proto.Equal(rsp.GetDesired(), req.GetDesired())) {
		t.Errorf("%s: a failure must tell the claim, and leave the desired state alone", name)
	}
	for _, result := range rsp.GetResults() {
		for part := range strings.SplitSeq(result.GetMessage(), "; ") {
			if !strings.Contains(messagesOf(rsp), part) {
				t.Errorf("%s: the condition lacks what an event says: %s", name, part)
			}
		}
	}
	if said := messagesOf(rsp); strings.Contains(said, secret) {
		t.Errorf("%s: a message gives away a value: %s", name, said)
	}
	return rsp
}

func (s scenario) check(t *testing.T, rsp *fnv1.RunFunctionResponse) {
	t.Helper()
	if message := harness.Fatal(rsp); s.Fails != (message != "") {
		t.Fatalf("fatal result %q, want one: %t", message, s.Fails)
	}
	if s.Fails {
		return
	}
	same := func(what string, want, got any) {
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Errorf("%s: -want, +got:\n%s", what, diff)
		}
	}
	xr, resources := rsp.GetDesired().GetComposite(), rsp.GetDesired().GetResources()
	same("the XR is held unready", s.Waits, xr.GetReady() == fnv1.Ready_READY_FALSE)
	same("Rendered is false", s.Waits || s.Protects, rsp.GetConditions()[0].GetStatus() == fnv1.Status_STATUS_CONDITION_FALSE)
	same("status", s.Status, fieldpath.Object(xr.GetResource().AsMap(), "status"))
	same("connection details", toBytes(s.Details), xr.GetConnectionDetails())
	if s.Keys != nil {
		same("keys", strings.Join(s.Keys, " "), strings.Join(value.Keys(resources), " "))
	}
	if s.Before != nil {
		created, deleted := liveSet(s.Observed).changes(liveSet(s.Observed).apply(rsp))
		same("created", strings.Join(s.Creates, " "), strings.Join(created, " "))
		same("deleted", strings.Join(s.Deletes, " "), strings.Join(deleted, " "))
	}
	for key, want := range s.Origins {
		var got object
		if err := yaml.Unmarshal([]byte(fieldpath.String(resources[key].GetResource(), "metadata", "annotations", v1beta1.AnnotationOrigin)), &got); err != nil {
			t.Error(err)
		}
		same(key+" origin", want, got)
	}
	for key, fields := range s.Want {
		if resources[key] == nil {
			t.Fatalf("no %s among %v", key, value.Keys(resources))
		}
		for path, want := range fields {
			same(key+" "+path, want, field(t, withoutOrigin(resources[key].GetResource()), path))
		}
	}
	for key, want := range s.Ready {
		same(key+" ready", "READY_"+strings.ToUpper(want), resources[key].GetReady().String())
	}
}

// field returns the value at a path, where "." is the whole object. The path
// must exist, so that a mistyped one cannot pass: to show that a field is
// absent, a scenario gives the whole of its parent.
func field(t *testing.T, o object, path string) any {
	t.Helper()
	if path == "." {
		return o
	}
	v, err := xpfieldpath.Pave(o).GetValue(path)
	if err != nil {
		t.Error(err)
	}
	return v
}

// messagesOf returns all that a response tells the claim. Its condition repeats any result.
func messagesOf(rsp *fnv1.RunFunctionResponse) string {
	if c := rsp.GetConditions()[0]; c.GetMessage() != "" {
		return "  " + c.GetReason() + ": " + c.GetMessage() + "\n"
	}
	return ""
}

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := gocmp.Diff(harness.Read(t, path), got); diff != "" {
		t.Errorf("%s (go test . -update rewrites it): -want, +got:\n%s", path, diff)
	}
}

func toStruct(t *testing.T, o object) *structpb.Struct {
	t.Helper()
	s, err := structpb.NewStruct(o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func toInput(t *testing.T, fields object) *structpb.Struct {
	t.Helper()
	if fields == nil {
		return nil
	}
	input := maps.Clone(fields)
	input["apiVersion"], input["kind"] = v1beta1.APIVersion, cmp.Or(fieldpath.String(fields, "kind"), v1beta1.InputKind)
	return toStruct(t, input)
}

func toBytes(texts map[string]string) map[string][]byte {
	if texts == nil {
		return nil
	}
	all := map[string][]byte{}
	for key, text := range texts {
		all[key] = []byte(text)
	}
	return all
}
