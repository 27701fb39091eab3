// Package ready decides which resources are ready. Crossplane does not look at
// a composed resource itself: it is ready only if a function says so.
package ready

import (
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/include"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Decide returns the resources with their readiness. The ready annotation
// decides where the build has put one. Otherwise this step's resources go by
// their kind, and the others stay as an earlier step left them.
func Decide(scope expr.Scope, copies include.Copies, resources []resource.Resource, observed resource.Observed, known kinds.Set) ([]resource.Resource, error) {
	resources = slices.Clone(resources)
	for i, r := range resources {
		switch {
		case r.Facts.Ready != "":
			passed, err := copies.Scope(scope, r.Facts.Place.Copy).Test(r.Facts.Ready, r.Live.Object)
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", r.InCopy(r.Key), v1beta1.AnnotationReady, err)
			}
			resources[i].Ready = fnv1.Ready_READY_FALSE
			if passed && r.Live.Exists() && !r.Live.IsStale {
				resources[i].Ready = fnv1.Ready_READY_TRUE
			}
		case r.Class == resource.ThisStep:
			resources[i].Ready = observed.Ready(r.Live, r.GroupKind(), r.Facts.Managed, known)
		}
	}
	return resources, nil
}

// Unconnected returns a warning for each resource whose connection details were read, and that is ready without ever having any.
func Unconnected(scope expr.Scope, resources []resource.Resource) []string {
	var warnings []string
	isRead := map[string]bool{}
	for _, l := range scope.Lookups() {
		isRead[l.Key] = isRead[l.Key] || l.Variable == expr.Connections
	}
	for _, r := range resources {
		if !isRead[r.Key] || r.Live.HasConnection || r.Ready != fnv1.Ready_READY_TRUE && !kinds.HasCondition(r.Live.Object, "Ready", "True") {
			continue
		}
		const field = "writeConnectionSecretToRef"
		if fieldpath.Get(r.Live.Object, "spec", field) == nil && fieldpath.Get(r.Content.Struct(), "spec", field) == nil {
			warnings = append(warnings, r.Key+" is ready, and has no connection details; Crossplane reads those from the Secret that its spec."+field+" names")
		}
	}
	return warnings
}

// StandIn returns the resources with one that is to be called unready, if some wait and no desired one is. A later
// step may overwrite the XR's own readiness, and knows nothing of what is held back.
func StandIn(resources []resource.Resource, entriesWait bool) []resource.Resource {
	if !entriesWait && !slices.ContainsFunc(resources, resource.Resource.Waits) {
		return resources
	}
	first := -1
	for i, r := range resources {
		switch {
		case r.IsHeld() && r.IsNew():
		case r.Ready == fnv1.Ready_READY_FALSE:
			return resources
		case first < 0 || r.Key < resources[first].Key:
			first = i
		}
	}
	if resources = slices.Clone(resources); first >= 0 {
		resources[first].StandsIn = true
	}
	return resources
}
