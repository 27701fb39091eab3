package deploy

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// A target is what an Object manages. Deleting either of two Objects that have one target deletes it.
type target struct {
	reference

	kind            schema.GroupKind
	namespace, name string
}

func (p Plan) targetOf(object *structpb.Struct) target {
	manifest, _ := resource.Unwrap(object)
	return target{p.referenceIn(object), resource.KindOf(manifest).GroupKind(), resource.NamespaceOf(manifest), resource.NameOf(manifest)}
}

// is allows for a namespace that only one of them spells out, as a cluster-scoped kind ignores it.
func (t target) is(other target) bool {
	if t.namespace == "" || other.namespace == "" {
		t.namespace = other.namespace
	}
	return t == other
}

// Claim lets deployTo take over a hand-written Object, and a hand-written Object take over from deployTo.
// It returns the observed resources, each seen as the resource that has its key or its target would see it.
func (p Plan) Claim(resources []resource.Resource, observed resource.Observed) ([]resource.Resource, resource.Observed) {
	var handWritten, wrapped []*resource.Live
	for _, live := range observed {
		switch {
		case live.Wrapper != nil:
			wrapped = append(wrapped, live)
		case live.GroupKind() == p.objectKind().GroupKind():
			handWritten = append(handWritten, live)
		}
	}
	if len(handWritten)+len(wrapped) == 0 {
		return resources, observed
	}
	taken := map[string]bool{}
	for _, r := range resources {
		taken[r.Key] = !r.Class.IsLeftover()
	}

	observed, resources = maps.Clone(observed), slices.Clone(resources)
	for i, r := range resources {
		others := handWritten
		if r.Cluster == "" {
			others = wrapped
		}
		if len(others) == 0 || r.Class.IsLeftover() || r.Cluster == "" && r.GroupKind() != p.objectKind().GroupKind() {
			continue
		}
		wanted := p.wantedBy(r, resources)
		for _, live := range others {
			// One that has lost its origin still has its key.
			isIts := live.Key == r.Key || r.Class == resource.ThisStep && !taken[live.Key] &&
				(live.Key == r.Pin || live.Key == r.WrittenKey() || wanted.is(p.targetOf(live.Outer().Object)))
			if !isIts {
				continue
			}
			seen := new(*live.Outer())
			if r.Cluster != "" {
				seen = seen.Unwrapped(r.Cluster)
			}
			seen.Origin = build.Origin{} // It describes the other of the two.
			observed[live.Key] = seen
		}
		resources[i].Live = observed.Get(r.Key)
	}
	return resources, observed
}

// wantedBy returns the target of a resource that goes to another cluster, or of a hand-written Object.
func (p Plan) wantedBy(r resource.Resource, resources []resource.Resource) target {
	if e := p.entryOf[identityOf(r)]; e != nil && r.Class == resource.ThisStep {
		return target{p.referenceOf(e, resources), r.GroupKind(), p.home.For(r), r.Name}
	}
	return p.targetOf(r.Content.Struct())
}
