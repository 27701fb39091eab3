// Package order holds a new resource back until those that it depends on are ready.
package order

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Record returns the resources with the dependencies of their annotations too. All that orders them reads those.
func Record(resources []resource.Resource, keyOf expr.KeyOf) ([]resource.Resource, error) {
	hasEdges := func(r resource.Resource) bool { return r.Facts.DependsOn+r.Facts.Uses != "" || len(r.DependsOn) > 0 }
	if !slices.ContainsFunc(resources, hasEdges) {
		return resources, nil
	}
	recorded, edges := slices.Clone(resources), resource.Edges{}
	for i, r := range resources {
		needed, err := keyOf.Each(build.Entries(r.Facts.DependsOn), r.Facts.Place.Copy)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", r.InCopy(r.Key), v1beta1.AnnotationDependsOn, err)
		}
		used, err := keyOf.Each(build.Entries(r.Facts.Uses), r.Facts.Place.Copy)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", r.InCopy(r.Key), v1beta1.AnnotationUses, err)
		}
		recorded[i].DependsOn, recorded[i].Uses = union(r.DependsOn, needed, used), union(r.Uses, used)
		edges[r.Key] = union(recorded[i].DependsOn, r.Uses)
	}
	for _, key := range value.Keys(edges) {
		if circle := edges.Circle(key); circle != nil {
			return nil, fmt.Errorf("%s or uses has a circle: %s", v1beta1.AnnotationDependsOn, strings.Join(circle, " depends on "))
		}
	}
	return recorded, nil
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// Hold returns the resources with a hole in each new one for each dependency that is not ready.
func Hold(resources []resource.Resource, observed resource.Observed, known kinds.Set) []resource.Resource {
	if !slices.ContainsFunc(resources, func(r resource.Resource) bool { return r.IsNew() && len(r.DependsOn) > 0 }) {
		return resources
	}
	held, decided := slices.Clone(resources), make(map[string]fnv1.Ready, len(resources))
	for _, r := range resources {
		decided[r.Key] = r.Ready
	}
	versions := make(map[version]bool, len(observed))
	for _, live := range observed {
		versions[version{live.Origin.Written(), live.Cluster}] = true
	}
	for i, r := range resources {
		// The users of a live generated resource are updated as usual, and would name a new version that is not there.
		if len(r.DependsOn) == 0 || r.Live.Exists() || r.Facts.Hash != "" && versions[version{r.Facts.Origin().Written(), r.Cluster}] {
			continue
		}
		for _, key := range r.DependsOn {
			// Its kind decides where no step has so far, as when a later step composes it.
			live := observed.Get(key)
			if !live.Exists() || cmp.Or(decided[key], observed.Ready(live, live.GroupKind(), false, known)) != fnv1.Ready_READY_TRUE {
				held[i].Holes = append(slices.Clip(held[i].Holes), build.Wait(key+" to be ready", key))
			}
		}
	}
	return held
}

// A version is what those of one generated resource have in common.
type version struct {
	build.Written

	cluster string
}
