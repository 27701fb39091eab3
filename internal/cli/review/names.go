package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// A Name is one that only one XR can have: an object's in the cluster, or its name in a cloud.
type Name struct {
	live.ID

	// InCloud is set for the latter. Account, which is a ProviderConfig, and Region bound where it must be unique.
	InCloud         bool
	Account, Region string
}

// NamesOf returns the names that a desired resource takes. Observed is the live one, or nil.
func NamesOf(desired object, observed any) []Name {
	if resource.IsWrapper(desired) {
		id := live.IDOf(Itself(desired))
		if resource.IsOrphaned(resource.OriginOf(desired).Cluster, id.GroupKind) {
			return nil // XRs can share it.
		}
		ref := fieldpath.Object(desired, "spec", "providerConfigRef")
		if ref["kind"] == v1beta1.KindProviderConfig {
			return []Name{{ID: id, Account: resource.NamespaceOf(desired) + "/" + fieldpath.String(ref, "name")}}
		}
		return []Name{{ID: id, Account: fieldpath.String(ref, "name")}}
	}
	id := live.IDOf(desired)
	var names []Name
	if id.Name != "" {
		names = append(names, Name{ID: id})
	}
	spec := fieldpath.Object(desired, "spec")
	onlyObserves := slices.Equal(fieldpath.List(spec, "managementPolicies"), []any{"Observe"})
	if !kinds.Managed(id.Group, id.Kind, value.Keys(spec)) || kinds.IsObject(id.GroupKind) || onlyObserves {
		return names
	}
	// A provider ignores the namespace, and takes the object's own name only if it is given no other.
	id.Group, id.Namespace, id.Name = kinds.Unscoped(id.Group), "", cmp.Or(
		fieldpath.String(spec, "forProvider", "name"), fieldpath.String(spec, "name"), externalName(desired), externalName(observed), id.Name)
	if id.Name == "" {
		return names
	}
	return append(names, Name{
		ID: id, InCloud: true, Account: cmp.Or(fieldpath.String(spec, "providerConfigRef", "name"), "default"), Region: fieldpath.String(spec, "forProvider", "region"),
	})
}

func externalName(o any) string {
	return fieldpath.String(o, "metadata", "annotations", meta.AnnotationKeyExternalName)
}

// IsRefused reports whether Crossplane fails the second XR that has a name. It does not see a
// cloud or another cluster, and this function leaves out a Namespace that is there.
func (n Name) IsRefused() bool {
	return !n.InCloud && n.Account == "" && n.GroupKind != kinds.Namespace
}

// Shared is the finding for a name that a resource of several XRs has.
func (n Name) Shared(key string) string {
	if n.InCloud {
		return fmt.Sprintf("%s has the cloud name of another XR's %s, so both may manage one thing; put the XR's namespace and name into it", key, n.Kind)
	}
	return fmt.Sprintf("%s has the name of another XR's %s, and only one XR can own it; put the XR's name into namePrefix", key, n.Kind)
}
