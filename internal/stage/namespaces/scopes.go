package namespaces

import (
	"cmp"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// LearnScopes returns the resources with the scope of each that needs a namespace if it can have one, and whose kind
// is not known. A definition beside it says that, or else a live resource of its kind, or else the cluster's CRD.
func LearnScopes(resources []resource.Resource, observed resource.Observed, home resource.Home, cluster *requirement.Reader) []resource.Resource {
	isUnknown := func(r resource.Resource) bool {
		// Crossplane puts all of a namespaced XR's resources into its namespace.
		return r.Class == resource.ThisStep && r.Facts.Scope == "" && r.Facts.Namespace == "" && home.In(r.Cluster).XR == ""
	}
	if !slices.ContainsFunc(resources, isUnknown) {
		return resources
	}
	scopes := map[resource.ClusterKind]kinds.Scope{}
	for _, live := range observed {
		kind := resource.ClusterKind{GroupKind: live.GroupKind(), Cluster: live.Cluster}
		if scopes[kind] = cmp.Or(scopes[kind], kinds.Cluster); live.Namespace != "" {
			scopes[kind] = kinds.Namespaced
		}
	}
	for kind, definition := range resource.Definitions(resources) {
		scopes[kind] = definition.Scope
	}
	resources = slices.Clone(resources)
	for i, r := range resources {
		if !isUnknown(r) {
			continue
		}
		switch _, isAsked := scopes[r.ClusterKind()]; {
		case isAsked:
		case r.Cluster != "":
			scopes[r.ClusterKind()] = kinds.Namespaced // That cluster cannot be asked, and ignores a namespace that is not needed.
		default:
			scopes[r.ClusterKind()], _ = cluster.Scope(r.GroupKind()) // Without an answer it stays unknown.
		}
		facts := *r.Facts
		facts.Scope = scopes[r.ClusterKind()]
		resources[i].Facts = &facts
	}
	return resources
}
