// Package order holds a new resource back until those that it depends on are ready.
package order

import (
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// annotationField is where the hole is. No replacement can spread it from there.
var annotationField = fieldpath.Fields{"metadata", "annotations", v1beta1.AnnotationDependsOn}

// Hold returns the resources with a hole in each new one for each dependency that
// is not ready. ExposedSecret is the place of a secret that could be in a name.
func Hold(resources []resource.Resource, observed resource.Observed, exposedSecret string) ([]resource.Resource, error) {
	if !slices.ContainsFunc(resources, func(r resource.Resource) bool { return r.Built != nil && r.Built.DependsOn != "" }) {
		return resources, nil
	}
	held, byKey := slices.Clone(resources), make(map[string]*resource.Resource, len(resources))
	for i, r := range held {
		byKey[r.Key] = &held[i]
		if r.Built == nil {
			continue
		}
		for name := range strings.SplitSeq(r.Built.DependsOn, ",") {
			if name = strings.TrimSpace(name); name == "" {
				continue
			}
			key, err := resource.KeyOf(name, r.Built.Place.Copy, resources, observed)
			if err != nil && exposedSecret != "" {
				return nil, fmt.Errorf("%s: %s: a name is wrong, and could show the secret in %s", r.InCopy(r.Key), v1beta1.AnnotationDependsOn, exposedSecret)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %.80s %w", r.InCopy(r.Key), v1beta1.AnnotationDependsOn, name, err)
			}
			held[i].DependsOn = append(held[i].DependsOn, key)
		}
		held[i].DependsOn = slices.Compact(slices.Sorted(slices.Values(held[i].DependsOn)))
	}
	if circle := findCircle(byKey); circle != nil {
		return nil, fmt.Errorf("%s has a circle: %s", v1beta1.AnnotationDependsOn, strings.Join(circle, " depends on "))
	}
	known, err := kinds.Load(nil, false, nil)
	if err != nil {
		return nil, err
	}
	for i, r := range held {
		if len(r.DependsOn) == 0 || r.Observed != nil || isNewVersion(r, observed) {
			continue
		}
		for _, key := range r.DependsOn {
			if !isReady(byKey[key], observed, key, known) {
				held[i].Holes = append(slices.Clip(held[i].Holes), build.Hole{For: key + " to be ready", On: []string{key}, Fields: annotationField})
			}
		}
	}
	return held, nil
}

// isReady goes by its kind where no step so far has decided. r is nil if a later step composes it.
func isReady(r *resource.Resource, observed resource.Observed, key string, known kinds.Set) bool {
	live := observed.Get(key)
	if live == nil {
		return false
	}
	if r != nil && r.Ready != fnv1.Ready_READY_UNSPECIFIED {
		return r.Ready == fnv1.Ready_READY_TRUE
	}
	gk := resource.KindOf(live).GroupKind()
	return known.Of(gk).Ready.Of(gk, false, live, observed.Find) == fnv1.Ready_READY_TRUE
}

// isNewVersion reports whether r replaces a live generated resource. Its users
// are updated as usual, and would name something that is not there.
func isNewVersion(r resource.Resource, observed resource.Observed) bool {
	if r.Built.Hash == "" {
		return false
	}
	now := r.Built.Origin()
	for key := range observed {
		if old, recorded := resource.OriginOf(observed.Get(key)); recorded && now.IsWrittenLike(old) {
			return true
		}
	}
	return false
}

// findCircle returns the keys on a circle, with the first again at the end, or nil.
func findCircle(byKey map[string]*resource.Resource) []string {
	done := map[string]bool{}
	var visit func(way []string, key string) []string
	visit = func(way []string, key string) []string {
		if i := slices.Index(way, key); i >= 0 {
			return append(way[i:], key)
		}
		if done[key] || byKey[key] == nil {
			return nil
		}
		done[key] = true
		for _, next := range byKey[key].DependsOn {
			if circle := visit(append(way, key), next); circle != nil {
				return circle
			}
		}
		return nil
	}
	for _, key := range value.Keys(byKey) {
		if circle := visit(nil, key); circle != nil {
			return circle
		}
	}
	return nil
}
