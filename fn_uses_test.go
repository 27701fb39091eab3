package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/scenario"
)

// A usesWorld is a control plane on which each deletion takes a few reconciles.
type usesWorld struct {
	t      *testing.T
	random *rand.Rand
	live   scenario.Live
	// going has what Crossplane has deleted, and that is still there.
	going []object
	// uses has what each resource that is built uses, by name.
	uses map[string][]string
}

// TestUsesOrdersEveryDeletion edits a graph of resources over two steps, also while the last edit is under way.
func TestUsesOrdersEveryDeletion(t *testing.T) {
	fn := newTestFunction(t, 32)
	for round := range *rounds * 2 {
		w := &usesWorld{t: t, random: rand.New(rand.NewPCG(*seed, uint64(round)))}
		for range 8 {
			w.edit()
			for range 1 + w.random.IntN(8) {
				w.reconcile(fn)
			}
		}
		for range 40 {
			w.reconcile(fn)
		}
		var want, got []string
		for name, used := range w.uses {
			want = append(want, name)
			for _, other := range used {
				want = append(want, name+">"+other)
			}
		}
		for _, o := range slices.AppendSeq(w.going, maps.Values(w.live)) {
			got = append(got, scenario.NameOf(o))
		}
		fixture.Same(t, "In the end there is just what is built.", slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
	}
}

// edit chooses the resources anew. Those of the first step use only each other.
func (w *usesWorld) edit() {
	first, second := []string{"a", "b", "c"}, []string{"x", "y"}
	for _, names := range [][]string{first, second} {
		w.random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	}
	w.uses = map[string][]string{}
	for _, name := range slices.Concat(first, second) {
		if w.random.IntN(4) > 0 {
			w.uses[name] = slices.DeleteFunc(value.Keys(w.uses), func(string) bool { return w.random.IntN(2) == 0 })
		}
	}
}

func (w *usesWorld) input(names ...string) object {
	resources := []any{}
	for _, name := range names {
		if used, isBuilt := w.uses[name]; isBuilt {
			metadata := object{"name": name, "annotations": object{v1beta1.AnnotationUses: strings.Join(used, ",")}}
			resources = append(resources, object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
		}
	}
	return object{"kustomization": object{"resources": resources}}
}

func (w *usesWorld) reconcile(fn *Function) {
	w.going = slices.DeleteFunc(w.going, func(object) bool { return w.random.IntN(2) == 0 })
	s := scenario.Scenario{Input: w.input("a", "b", "c"), Then: []object{w.input("x", "y")}, Observed: w.live, Cluster: w.going}
	rsp := s.Run(w.t, fn)
	fixture.Same(w.t, "The pipeline does not fail.", "", harness.Fatal(rsp))

	after, existing := s.Apply(rsp), slices.AppendSeq(slices.Clone(w.going), maps.Values(w.live))
	for _, key := range value.Keys(w.live) {
		if after[key] == nil {
			w.checkDeletion(w.live[key], existing)
			w.going = append(w.going, w.live[key])
		}
	}
	w.live = after
}

func (w *usesWorld) checkDeletion(o object, existing []object) {
	name := scenario.NameOf(o)
	exists := func(is func(name string) bool) bool {
		return slices.ContainsFunc(existing, func(other object) bool { return is(scenario.NameOf(other)) })
	}
	user, _, isUsage := strings.Cut(name, ">")
	_, isBuilt := w.uses[user]
	switch {
	case isUsage && fieldpath.Get(o, "spec", "replayDeletion") == true:
		w.t.Errorf("the Usage %s goes, and may replay a deletion", name)
	case isUsage && !isBuilt && exists(func(other string) bool { return other == user }):
		w.t.Errorf("the Usage %s goes before its user", name)
	case !isUsage && isBuilt:
		w.t.Errorf("%s goes, and is built", name)
	case !isUsage && slices.ContainsFunc(slices.Collect(maps.Values(w.live)), func(u object) bool { return strings.HasSuffix(scenario.NameOf(u), ">"+name) }):
		w.t.Errorf("%s goes while a Usage refuses that, which stops all applies", name)
	}
}
