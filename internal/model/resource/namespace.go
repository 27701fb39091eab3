package resource

import (
	"cmp"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// DefaultNamespace is for a new resource that nothing gives one, as with kubectl.
const DefaultNamespace = "default"

// A Home holds the namespace of a namespaced XR, or that of an XR's claim.
type Home struct{ XR, Claim string }

// HomeOf returns the Home of a plain or protobuf XR.
func HomeOf(xr any) Home {
	return Home{XR: NamespaceOf(xr), Claim: fieldpath.String(xr, "spec", "claimRef", "namespace")}
}

// Namespace returns the XR's namespace, or else its claim's. It is the only one
// in which a claim may choose what is read.
func (h Home) Namespace() string { return cmp.Or(h.XR, h.Claim) }

// In returns h as it counts for the resources of a cluster. In another one, the XR's namespace is only a default.
func (h Home) In(cluster string) Home {
	if cluster == "" {
		return h
	}
	return Home{Claim: h.Namespace()}
}

// For returns the namespace in which r would be created.
func (h Home) For(r Resource) string {
	h = h.In(r.Cluster)
	switch {
	case r.Facts.Scope == kinds.Cluster:
		return ""
	case r.Facts.Scope == kinds.Namespaced || r.GivenNamespace() != "":
		return cmp.Or(h.XR, r.Facts.Namespace, r.GivenNamespace(), r.Facts.ReleaseNamespace, h.Claim)
	case r.Facts.Namespace == "":
		// Crossplane checks the scope of a namespaced XR's resource only if it has no namespace.
		return ""
	}
	return cmp.Or(h.XR, r.Facts.Namespace)
}

// A Move is a field in which a step has put another namespace than its build did.
// A later step's build gets the field as it was, so that it selects and follows
// the same resources for every XR.
type Move struct {
	Path fieldpath.Pointer `json:"path"`
	From string            `json:"from,omitempty"`
	To   string            `json:"to,omitempty"`
}

// OwnNamespace is the Path of the Move of a resource itself.
var OwnNamespace = fieldpath.Pointer{"metadata", "namespace"}

// GivenNamespace returns the namespace that a step gave to r where it had none, or "".
// An earlier step may have known its kind, where this one does not.
func (r Resource) GivenNamespace() string {
	for _, m := range r.Moves {
		if m.From == "" && slices.Equal(m.Path, OwnNamespace) {
			return m.To
		}
	}
	return ""
}

// Unmoved returns r's fields without its Moves. One that a step of another
// function has changed since stays as that left it.
func (r Resource) Unmoved() map[string]any {
	object := r.Content.Object()
	for _, m := range r.Moves {
		m.Path.Replace(object, func(now string) string {
			if now == m.To {
				return m.From
			}
			return now
		})
	}
	return object
}
