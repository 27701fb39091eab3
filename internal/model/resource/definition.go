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

// Definitions returns the kinds that some resources define.
func Definitions(resources []Resource) map[schema.GroupKind]Definition {
	all := map[schema.GroupKind]Definition{}
	for i := range resources {
		if r := &resources[i]; r.GroupKind() == kinds.CRD || r.GroupKind() == kinds.XRD {
			for gk, scope := range kinds.DefinedBy(r.Content.Struct()) {
				all[gk] = Definition{*r, scope}
			}
		}
	}
	return all
}
