package kinds

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Scope says whether a kind's resources have a namespace. It is empty if that is not known.
type Scope string

// The scopes, as a CRD spells them.
const (
	Namespaced Scope = "Namespaced"
	Cluster    Scope = "Cluster"
)

// Scope returns a resource's scope.
func (s Set) Scope(gk schema.GroupKind, spec Spec) Scope {
	switch known := s.Of(gk).scope; {
	case known != "":
		return known
	case clusterScopedByGroup(gk, spec):
		return Cluster
	case ACK(gk.Group), gk.Group != Unscoped(gk.Group) && (Managed(gk.Group, gk.Kind, spec) || gk.Kind == "ProviderConfig"):
		return Namespaced
	}
	return ""
}

// A key leaves out the namespace of a kind that format 1 knew to be cluster-scoped,
// and Crossplane deletes a resource whose key changes. So the rest of this file is
// frozen. A kind's scope goes into its entry in builtin, which no key reads.

var (
	// Kubernetes' cluster-scoped kinds that Kustomize does not know, or not in every version.
	newerClusterScoped = []string{
		"ClusterTrustBundle", "DeviceClass", "FlowSchema", "IPAddress", "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
		"PriorityLevelConfiguration", "ResourceSlice", "ServiceCIDR", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
		"VolumeAttributesClass",
	}

	builtinInFormat1 = []schema.GroupKind{
		{Group: "argoproj.io", Kind: "ClusterAnalysisTemplate"}, {Group: "gateway.networking.k8s.io", Kind: "GatewayClass"},
	}
)

// ClusterScopedInKeys reports whether a resource's key has no namespace, where
// Kustomize does not know it to be cluster-scoped.
func (s Set) ClusterScopedInKeys(gk schema.GroupKind, spec Spec, stock bool) bool {
	said := s.Of(gk).scopeInKeys
	return said == Cluster || said == "" && !stock && slices.Contains(builtinInFormat1, gk) || clusterScopedByGroup(gk, spec)
}

func clusterScopedByGroup(gk schema.GroupKind, spec Spec) bool {
	if !crossplane(gk.Group) {
		return Kubernetes(gk.Group) && slices.Contains(newerClusterScoped, gk.Kind)
	}
	if strings.Contains(gk.Group, ".m.") {
		return gk.Kind == "ClusterProviderConfig"
	}
	return Managed(gk.Group, gk.Kind, spec) || setting(gk.Group, gk.Kind)
}
