package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	fncontext "github.com/crossplane/function-sdk-go/context"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// A Function is what runs the steps.
type Function interface {
	RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)
}

// History returns what the reconciles before the scenario's own leave.
func (s Scenario) History(t *testing.T, fn Function) Live {
	t.Helper()
	var live Live
	for i, before := range s.Before {
		past := s
		if before.XR != nil {
			past.XR = before.XR
		}
		if before.Input != nil {
			past.Input, past.Then = before.Input, before.Then
		}
		live = live.With(before.Observed)
		past.Observed = live
		rsp := past.Run(t, fn)
		if message := harness.Fatal(rsp); message != "" {
			t.Errorf("%s: before[%d]: %s", s.Name, i, message)
		}
		live = past.Apply(rsp)
	}
	return live
}

// Request returns the first step's request, without its Input.
func (s Scenario) Request() *fnv1.RunFunctionRequest {
	xr := object{"apiVersion": "example.org/v1", "kind": "App", "metadata": object{"name": "cart"}}
	maps.Copy(xr, s.XR)
	req := &fnv1.RunFunctionRequest{
		Meta:        &fnv1.RequestMeta{Tag: s.Name},
		Observed:    &fnv1.State{Composite: &fnv1.Resource{Resource: harness.Struct(xr)}, Resources: map[string]*fnv1.Resource{}},
		Desired:     &fnv1.State{Resources: map[string]*fnv1.Resource{}},
		Context:     harness.Struct(object{fncontext.KeyEnvironment: s.Environment}),
		Credentials: map[string]*fnv1.Credentials{},
	}
	for key, o := range s.Observed {
		req.Observed.Resources[key] = &fnv1.Resource{Resource: harness.Struct(o), ConnectionDetails: toBytes(s.Connections[key])}
	}
	for key, o := range s.Desired {
		req.Desired.Resources[key] = &fnv1.Resource{Resource: harness.Struct(o)}
	}
	for name, data := range s.Credentials {
		req.Credentials[name] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: toBytes(data)}}}
	}
	return req
}

// Run returns the last step's response, or the first fatal one.
func (s Scenario) Run(t *testing.T, fn Function) *fnv1.RunFunctionResponse {
	t.Helper()
	req := s.Request()
	var rsp *fnv1.RunFunctionResponse
	for _, input := range append([]object{s.Input}, s.Then...) {
		req.Input = Input(input)
		rsp = s.step(t, fn, req)
		if harness.Fatal(rsp) != "" {
			break
		}
		req.Desired, req.Context = rsp.GetDesired(), rsp.GetContext()
	}
	return rsp
}

// step runs one step. An answer that Crossplane discards must lose nothing, as one that never fetches would apply it.
func (s Scenario) step(t *testing.T, fn Function, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	t.Helper()
	req = proto.CloneOf(req)
	req.RequiredResources = map[string]*fnv1.Resources{}
	for name, objects := range s.Own {
		req.RequiredResources[name] = &fnv1.Resources{}
		for _, o := range objects {
			req.RequiredResources[name].Items = append(req.RequiredResources[name].Items, &fnv1.Resource{Resource: harness.Struct(o)})
		}
	}
	var last *fnv1.RunFunctionResponse
	rsp, err := s.Plane(t).RunStep(t.Context(), req, func(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		for key := range s.Observed {
			if last != nil && onlyAsks(last) && last.GetDesired().GetResources()[key] == nil {
				t.Errorf("%s: an answer that only asks would delete %s", s.Name, key)
			}
		}
		last = Call(t, fn, req)
		return last, nil
	})
	if errors.Is(err, live.ErrNotServed) {
		return respond.Failure(req, time.Minute, err).Response() // Crossplane fails the reconcile itself.
	}
	if err != nil {
		t.Fatalf("%s: %v", s.Name, err)
	}
	return rsp
}

func onlyAsks(rsp *fnv1.RunFunctionResponse) bool {
	return strings.HasPrefix(rsp.GetConditions()[0].GetMessage(), "the step waits for Crossplane to fetch")
}

// Plane returns the control plane that has the scenario's cluster.
func (s Scenario) Plane(t *testing.T) crossplane.Plane {
	t.Helper()
	var file string
	if len(s.Cluster) > 0 {
		file = filepath.Join(t.TempDir(), "cluster.yaml")
		harness.Golden(t, file, harness.Dump(s.Cluster), true)
	}
	dump := fixture.Must(live.ReadDump(file))
	return crossplane.Plane{IsOld: s.Old, Find: func(ctx context.Context, selector requirement.Selector) ([]object, error) {
		if slices.Contains(s.Unserved, selector.Kind) {
			return nil, fmt.Errorf("%s: %w", selector.Kind, live.ErrNotServed)
		}
		return dump.Select(ctx, selector)
	}}
}

// Call holds every call to the rules that have no exception.
func Call(t *testing.T, fn Function, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	t.Helper()
	before := proto.CloneOf(req)
	rsp, err := fn.RunFunction(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	name, message := req.GetMeta().GetTag(), harness.Fatal(rsp)
	if !proto.Equal(before, req) {
		t.Errorf("%s: the request was changed", name)
	}
	if rsp.GetMeta().GetTag() != name || rsp.GetMeta().GetTtl().AsDuration() != time.Minute {
		t.Errorf("%s: meta is %v", name, rsp.GetMeta())
	}
	skipsClaim := func(c *fnv1.Condition) bool { return c.GetTarget() != fnv1.Target_TARGET_COMPOSITE_AND_CLAIM }
	if len(rsp.GetResults()) > 1 || len(rsp.GetConditions()) == 0 || slices.ContainsFunc(rsp.GetConditions(), skipsClaim) {
		t.Fatalf("%s: want at most one result, and conditions for the claim: %v %v", name, rsp.GetResults(), rsp.GetConditions())
	}
	if message != "" && (!strings.HasPrefix(rsp.GetConditions()[0].GetMessage(), message) || !proto.Equal(rsp.GetDesired(), req.GetDesired())) {
		t.Errorf("%s: a failure must tell the claim, and leave the desired state alone", name)
	}
	for _, result := range rsp.GetResults() {
		for part := range strings.SplitSeq(result.GetMessage(), "; ") {
			if !strings.Contains(Messages(rsp), part) {
				t.Errorf("%s: the condition lacks what an event says: %s", name, part)
			}
		}
	}
	if said := Messages(rsp); strings.Contains(said, Secret) {
		t.Errorf("%s: a message gives away a value: %s", name, said)
	}
	return rsp
}

// Input returns an Input that has some fields, or none for nil.
func Input(fields object) *structpb.Struct {
	if fields == nil {
		return nil
	}
	input := maps.Clone(fields)
	input["apiVersion"], input["kind"] = v1beta1.APIVersion, cmp.Or(fieldpath.String(fields, "kind"), v1beta1.InputKind)
	return harness.Struct(input)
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
