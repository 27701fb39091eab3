package compose

import (
	"context"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

// A script is a Builder that gives its results in turn, and keeps the requests.
type script struct {
	results  []*build.Result
	requests []build.Request
}

func (s *script) Build(_ context.Context, req build.Request, _ string) (*build.Result, error) {
	s.requests = append(s.requests, req)
	return s.results[len(s.requests)-1], nil
}

func podID(name string) build.ID { return build.ID{APIVersion: "v1", Kind: "Pod", Name: name} }

func result(name string, facts build.Facts) *build.Result {
	facts.ID = podID(name)
	return &build.Result{Resources: []build.Resource{{Facts: facts}}}
}

func TestTheSecondBuild(t *testing.T) {
	const (
		plain         = "{kustomization: {resources: []}}"
		readsObserved = "{kustomization: {resources: [{spec: {a: '${observed.queue.url}'}}]}}"
	)
	hole := build.Hole{For: "${observed.queue.url}"}
	for name, c := range map[string]struct {
		reason, input, observed string
		second                  *build.Result

		renames []build.Rename
		holes   []build.Hole
		// name is empty if the stage must fail.
		name string
	}{
		"NotNeeded": {reason: "There is none if it could not differ.", input: plain, observed: "{metadata: {name: a}}", name: "a"},
		"ObservedName": {
			reason: "It puts in the name that the resource has in the cluster.", input: plain, observed: "{metadata: {name: old}}",
			second: result("old", build.Facts{RenamedFrom: "a"}), renames: []build.Rename{{From: podID("a"), To: "old"}}, name: "old",
		},
		"StillWaiting": {
			reason: "A hole that is left says what it waits on.", input: readsObserved, second: result("a", build.Facts{Holes: []build.Hole{hole}}),
			holes: []build.Hole{{For: hole.For, On: []string{"queue"}}}, name: "a",
		},
		"Renamed": {reason: "Observed data may not rename a resource.", input: readsObserved, second: result("b", build.Facts{})},
		"Gone":    {reason: "Nor remove one.", input: readsObserved, second: &build.Result{}},
	} {
		t.Run(name, func(t *testing.T) {
			builder, req := &script{results: []*build.Result{result("a", build.Facts{}), c.second}}, fixture.Request(t, "{}", nil)
			in := fixture.Input(t, c.input)
			plan := fixture.Must(Options{Exposure: &build.Exposure{}, Builder: builder, Input: in, Overlays: overlay.Parse(in)}.Plan(t.Context(), fixture.FirstScope(t, req), nil))
			plan.Resources[0].Live = fixture.Live(t, c.observed)

			filled, _, err := plan.Fill(t.Context(), fixture.Scope(t, req), plan.Resources)
			fixture.Same(t, c.reason, c.second != nil, len(builder.requests) == 2)
			fixture.Same(t, c.reason, c.renames, builder.requests[len(builder.requests)-1].Renames)
			fixture.Same(t, c.reason, c.name == "", err != nil)
			if err == nil {
				fixture.Same(t, c.reason, []string{c.name, "a"}, []string{filled[0].Name, filled[0].BuiltName})
				fixture.Same(t, c.reason, c.holes, filled[0].Holes)
			}
		})
	}
}

func TestEarlierResourcesJoinTheBuild(t *testing.T) {
	var earlier []resource.Resource
	for _, key := range []string{"patched", "deleted", "superseded"} {
		r := fixture.Resource(t, key, "{metadata: {name: old}}")
		r.Class, r.InBuild, r.BuiltName = resource.EarlierStep, false, "new"
		earlier = append(earlier, r)
	}
	earlier[2].Class = resource.Superseded
	builder := &script{results: []*build.Result{result("p-new", build.Facts{EarlierKey: "patched"})}}
	step := Options{Exposure: &build.Exposure{}, Builder: builder, Input: fixture.Input(t, "{includeDesired: true, kustomization: {namePrefix: p-}}")}
	plan := fixture.Must(step.Plan(t.Context(), fixture.FirstScope(t, nil), earlier))

	asBuilt := []byte(`{"metadata":{"name":"new"}}`)
	name := []build.Slot{{Start: 20, End: 25, IsName: true, Pieces: []build.Piece{{Type: build.TextToken, Text: "new", Source: "an earlier step"}}}}
	fixture.Same(t, "They join under the name that their tree gave them, unless they are superseded.",
		[]build.Earlier{{Key: "patched", JSON: asBuilt, Slots: name}, {Key: "deleted", JSON: asBuilt, Slots: name}}, builder.requests[0].Earlier)
	names := map[string]string{}
	for _, r := range plan.Resources {
		names[r.Key] = r.Name
	}
	fixture.Same(t, "They come back as the build left them.", map[string]string{"patched": "p-new", "superseded": "old"}, names)
}
