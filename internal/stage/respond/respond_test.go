package respond

import (
	"fmt"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func thing(value string) string {
	return "{apiVersion: example.org/v1, kind: Thing, metadata: {name: a}, spec: {value: " + value + "}}"
}

func TestWhatIsDesired(t *testing.T) {
	holes := []build.Hole{{For: "${observed.b}"}}
	for name, c := range map[string]struct {
		reason            string
		class             resource.Class
		holes             []build.Hole
		observed, earlier string
		want              string
	}{
		"Complete":         {reason: "A complete resource is desired as it was built.", observed: thing("observed"), want: "built"},
		"NewAndWaiting":    {reason: "A new one that waits is held back.", holes: holes},
		"ObservedWaiting":  {reason: "An observed one stays as it is.", holes: holes, observed: thing("observed"), want: "observed"},
		"HeldBack":         {reason: "A later step goes on holding it back.", class: resource.HeldBack, holes: holes},
		"HeldBackObserved": {reason: "Or passes on what the earlier one desired.", class: resource.HeldBack, holes: holes, earlier: thing("earlier"), want: "earlier"},
	} {
		t.Run(name, func(t *testing.T) {
			r, req := fixture.Resource(t, "key", thing("built")), &fnv1.RunFunctionRequest{}
			r.Class, r.Holes, r.Live = c.class, c.holes, fixture.Live(t, c.observed)
			if c.earlier != "" {
				req.Desired = &fnv1.State{Resources: fixture.Resources(t, map[string]string{"key": c.earlier})}
			}
			desired := fixture.Must(Success(req, time.Minute, Outcome{Resources: []resource.Resource{r}})).Response().GetDesired()
			fixture.Same(t, c.reason, c.want, fieldpath.String(desired.GetResources()["key"].GetResource(), "spec", "value"))
			fixture.Same(t, "The XR is held unready while anything waits.", r.Waits(), desired.GetComposite().GetReady() == fnv1.Ready_READY_FALSE)
		})
	}
}

func TestAResponseThatCrossplaneWouldRefuse(t *testing.T) {
	r := fixture.Resource(t, "key", thing("a"))
	r.Content = fixture.Must(resource.NewContent(map[string]any{"a": strings.Repeat("a", maxResponse)}))
	if _, err := Success(&fnv1.RunFunctionRequest{}, time.Minute, Outcome{Resources: []resource.Resource{r}}); err == nil {
		t.Error("want an error")
	}
}

func TestWaiting(t *testing.T) {
	waits := func(key, on string) resource.Resource {
		return resource.Resource{Key: key, Holes: []build.Hole{{For: on, On: []string{on}}}}
	}
	got := Outcome{Resources: []resource.Resource{waits("c", "a"), waits("b", "a"), waits("a", "b"), {Key: "d"}, waits("e", "d")}}.Waiting()
	want := "a waits for b, and so for itself; b waits for a, and so for itself; c waits for a; e waits for d"
	fixture.Same(t, "Only those in a circle wait for themselves.", want, got)
}

func TestWarningsPastTheBoundAreNotRepeated(t *testing.T) {
	var outcome Outcome
	for i := range 20 {
		outcome.Warnings = append(outcome.Warnings, fmt.Sprint(i, strings.Repeat("é", i*100)))
	}
	first := fixture.Must(Success(&fnv1.RunFunctionRequest{}, time.Minute, outcome)).Response()
	xr := fmt.Sprintf("{status: {conditions: [{type: Rendered, message: %q}]}}", first.GetConditions()[0].GetMessage())
	second := fixture.Must(Success(fixture.Request(t, xr, nil), time.Minute, outcome)).Response()
	fixture.Same(t, "There is one event, and then none.", []int{1, 0}, []int{len(first.GetResults()), len(second.GetResults())})
}
