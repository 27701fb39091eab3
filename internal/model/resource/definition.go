package resource

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A Definition is a CRD or an XRD among a step's resources, as it concerns one kind.
type Definition struct {
	Resource

	Scope kinds.Scope
}

// A ClusterKind is a kind as one cluster has it. The control plane's Cluster is empty.
type ClusterKind struct {
	schema.GroupKind

	Cluster string
}

// ClusterKind returns r's kind in its cluster.
func (r Resource) ClusterKind() ClusterKind { return ClusterKind{r.GroupKind(), r.Cluster} }

// Definitions returns the kinds that some resources define.
func Definitions(resources []Resource) map[ClusterKind]Definition {
	all := map[ClusterKind]Definition{}
	for i := range resources {
		if r := &resources[i]; r.GroupKind() == kinds.CRD || r.GroupKind() == kinds.XRD {
			for gk, scope := range kinds.DefinedBy(r.Content.Struct()) {
				all[ClusterKind{gk, r.Cluster}] = Definition{*r, scope}
			}
		}
	}
	return all
}
