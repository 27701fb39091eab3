package order

import (
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestRecordAndHold(t *testing.T) {
	const (
		ready   = "{apiVersion: example.org/v1, kind: Thing, status: {conditions: [{type: Ready, status: 'True'}]}}"
		unready = "{apiVersion: example.org/v1, kind: Thing, status: {conditions: [{type: Ready, status: 'False'}]}}"
		silent  = "{apiVersion: example.org/v1, kind: Silent}"
	)
	// Its CRD has no status, so it is ready once it is there.
	crd := "{kind: CustomResourceDefinition, spec: {group: example.org, names: {kind: Silent}, versions: [{name: v1, schema: {openAPIV3Schema: {}}}]}}"
	known := fixture.Must(kinds.Load([]v1beta1.Kind{{CRD: "crd.yaml"}}, false, func(string) ([]byte, error) { return []byte(crd), nil }))

	for name, c := range map[string]struct {
		reason, annotation, backwards string
		observed                      map[string]string
		decided                       fnv1.Ready
		// want lists what a waits for, or is the error.
		want string
	}{
		"New":       {reason: "It waits for one that is not live.", annotation: "b", want: "[b to be ready]"},
		"Unready":   {reason: "And for one that is not ready.", annotation: " b, b,", observed: map[string]string{"b": unready}, want: "[b to be ready]"},
		"Ready":     {reason: "Its kind decides where no step has.", annotation: "b", observed: map[string]string{"b": ready}, want: "[]"},
		"Decided":   {reason: "A step's word counts.", annotation: "b", observed: map[string]string{"b": ready}, decided: fnv1.Ready_READY_FALSE, want: "[b to be ready]"},
		"OwnKinds":  {reason: "The step's kinds count for what a later step composes.", annotation: "c", observed: map[string]string{"c": silent}, want: "[]"},
		"Live":      {reason: "A live one is not held.", annotation: "b", observed: map[string]string{"a": ready}, want: "[]"},
		"Circle":    {reason: "A circle is an error.", annotation: "b", backwards: "a", want: v1beta1.AnnotationDependsOn + " or uses has a circle: a depends on b depends on a"},
		"WrongName": {reason: "So is a wrong name.", annotation: "c", want: "a: " + v1beta1.AnnotationDependsOn + ": c names no resource of this step or of one before it; the keys are: a, b"},
	} {
		t.Run(name, func(t *testing.T) {
			observed, a, b := fixture.Observed(t, c.observed), fixture.Resource(t, "a", "{}"), fixture.Resource(t, "b", "{}")
			a.Facts.DependsOn, a.Live, b.Facts.DependsOn, b.Ready = c.annotation, observed.Get("a"), c.backwards, c.decided
			recorded, err := Record([]resource.Resource{a, b}, func(name string, _ int) (string, error) {
				return resource.KeyOf(name, 0, []resource.Resource{a, b}, observed)
			})
			got := fmt.Sprint(err)
			if err == nil {
				got = fmt.Sprint(Hold(recorded, observed, known)[0].WaitsFor())
			}
			fixture.Same(t, c.reason, c.want, got)
		})
	}
}
