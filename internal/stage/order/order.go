// Package order holds a new resource back until those that it depends on are ready.
package order

import (
	"cmp"
	"errors"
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

// Record returns the resources with their dependencies, which all that orders them reads.
func Record(resources []resource.Resource, keyOf expr.KeyOf) ([]resource.Resource, error) {
	if !slices.ContainsFunc(resources, func(r resource.Resource) bool { return r.Facts.DependsOn != "" }) {
		return resources, nil
	}
	recorded, edges := slices.Clone(resources), resource.Edges{}
	for i, r := range resources {
		var keys []string
		for _, name := range build.Entries(r.Facts.DependsOn) {
			key, err := keyOf(name, r.Facts.Place.Copy)
			if errors.Is(err, expr.ErrSwitchedOff) {
				continue
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %.80s %w", r.InCopy(r.Key), v1beta1.AnnotationDependsOn, name, err)
			}
			keys = append(keys, key)
		}
		recorded[i].DependsOn = slices.Compact(slices.Sorted(slices.Values(keys)))
		edges[r.Key] = recorded[i].DependsOn
	}
	for _, key := range value.Keys(edges) {
		if circle := edges.Circle(key); circle != nil {
			return nil, fmt.Errorf("%s has a circle: %s", v1beta1.AnnotationDependsOn, strings.Join(circle, " depends on "))
		}
	}
	return recorded, nil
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
	for i, r := range resources {
		if len(r.DependsOn) == 0 || r.Live.Exists() || isNewVersion(r, observed) {
			continue
		}
		for _, key := range r.DependsOn {
			// Its kind decides where no step has so far, as when a later step composes it.
			live := observed.Get(key)
			if !live.Exists() || cmp.Or(decided[key], known.Ready(live.GroupKind(), false, live.Object, observed.Find)) != fnv1.Ready_READY_TRUE {
				held[i].Holes = append(slices.Clip(held[i].Holes), build.Wait(key+" to be ready", key))
			}
		}
	}
	return held
}

// isNewVersion reports whether r replaces a live generated resource. Its users
// are updated as usual, and would name something that is not there.
func isNewVersion(r resource.Resource, observed resource.Observed) bool {
	if r.Facts.Hash == "" {
		return false
	}
	now := r.Facts.Origin()
	for _, live := range observed {
		if now.Written() == live.Origin.Written() {
			return true
		}
	}
	return false
}
