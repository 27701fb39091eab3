package scenario

import (
	"strings"
	"testing"

	xpfieldpath "github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	gocmp "github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// Check holds a response to what the scenario expects.
func (s Scenario) Check(t *testing.T, rsp *fnv1.RunFunctionResponse) {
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
		created, deleted := Live(s.Observed).changes(s.Apply(rsp))
		same("created", strings.Join(s.Creates, " "), strings.Join(created, " "))
		same("deleted", strings.Join(s.Deletes, " "), strings.Join(deleted, " "))
	}
	for key, want := range s.Origins {
		var got object
		if err := yaml.Unmarshal([]byte(fieldpath.String(resources[key].GetResource(), "metadata", "annotations", v1beta1.AnnotationOrigin)), &got); err != nil {
			t.Error(err)
		}
		if want["plain"] == nil {
			delete(got, "plain") // Nearly all have it.
		} else {
			got["plain"] = got["plain"] == true
		}
		same(key+" origin", want, got)
	}
	for key, fields := range s.Want {
		if resources[key] == nil {
			t.Fatalf("no %s among %v", key, value.Keys(resources))
		}
		for path, want := range fields {
			same(key+" "+path, want, field(t, WithoutOrigin(resources[key].GetResource()), path))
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

// Messages returns all that a response tells the claim. Its conditions repeat any result.
func Messages(rsp *fnv1.RunFunctionResponse) (said string) {
	for _, c := range rsp.GetConditions() {
		if c.GetMessage() != "" {
			said += "  " + c.GetReason() + ": " + c.GetMessage() + "\n"
		}
	}
	return said
}
