package namespaces

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// LearnScopes returns the resources with the scope of each that needs a namespace if it can have one, and whose kind
// is not known. A definition beside it says that, or else a live resource of its kind, or else the cluster's CRD.
func LearnScopes(resources []resource.Resource, observed resource.Observed, home resource.Home, cluster *requirement.Reader) []resource.Resource {
	isUnknown := func(r resource.Resource) bool {
		return r.Class == resource.ThisStep && r.Facts.Scope == "" && r.Facts.Namespace == ""
	}
	// Crossplane puts all of a namespaced XR's resources into its namespace.
	if home.XR != "" || !slices.ContainsFunc(resources, isUnknown) {
		return resources
	}
	scopes := map[schema.GroupKind]kinds.Scope{}
	for _, live := range observed {
		if scopes[live.GroupKind()] = cmp.Or(scopes[live.GroupKind()], kinds.Cluster); live.Namespace != "" {
			scopes[live.GroupKind()] = kinds.Namespaced
		}
	}
	for gk, definition := range resource.Definitions(resources) {
		scopes[gk] = definition.Scope
	}
	resources = slices.Clone(resources)
	for i, r := range resources {
		if !isUnknown(r) {
			continue
		}
		if _, isAsked := scopes[r.GroupKind()]; !isAsked {
			scopes[r.GroupKind()], _ = cluster.Scope(r.GroupKind()) // Without an answer it stays unknown.
		}
		facts := *r.Facts
		facts.Scope = scopes[r.GroupKind()]
		resources[i].Facts = &facts
	}
	return resources
}
