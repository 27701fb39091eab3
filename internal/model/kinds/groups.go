package kinds

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Kubernetes reports whether group is one that Kubernetes itself serves.
func Kubernetes(group string) bool {
	switch group {
	case "gateway.networking.k8s.io", "snapshot.storage.k8s.io", "autoscaling.k8s.io":
		return false // CRDs, despite their names.
	}
	return !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")
}

// IsAlwaysServed reports whether every control plane has a kind in that version.
func IsAlwaysServed(kind schema.GroupVersionKind) bool {
	known, _ := builtin() // A test has loaded them.
	isStable := kind.Version == "v1" && kind.Group != "resource.k8s.io" || kind.Version == "v2" && kind.Group == "autoscaling"
	return isStable && Kubernetes(kind.Group) && known[kind.GroupKind()] != nil
}

// ACK reports whether group is one of AWS Controllers for Kubernetes.
func ACK(group string) bool { return strings.HasSuffix(group, ".services.k8s.aws") }

// IsLambda reports whether a kind is an AWS Lambda function, in any provider's API.
func IsLambda(gk schema.GroupKind) bool {
	return gk.Kind == "Function" && slices.Contains(lambdaGroups, gk.Group)
}

var lambdaGroups = []string{"lambda.aws.upbound.io", "lambda.aws.m.upbound.io", "lambda.aws.crossplane.io", "lambda.services.k8s.aws"}

// Spec lists the fields of a resource's spec, which tell a provider's managed
// resources from the other kinds under its domain, claims among them.
type Spec []string

// SpecOf returns the Spec of a resource in a request.
func SpecOf(object *structpb.Struct) Spec {
	return value.Keys(object.GetFields()["spec"].GetStructValue().GetFields())
}

var managedFields = []string{"initProvider", "deletionPolicy", "managementPolicies", "providerConfigRef", "writeConnectionSecretToRef"}

// Managed reports whether a resource stands for something outside the cluster.
func Managed(group, kind string, spec Spec) bool {
	foreign := func(field string) bool { return !slices.Contains(managedFields, field) }
	return slices.Contains(spec, "forProvider") || ACK(group) ||
		crossplane(group) && !slices.ContainsFunc(spec, foreign) && !setting(group, kind)
}

// Unscoped returns group without the ".m" that marks a provider's namespaced APIs.
func Unscoped(group string) string { return strings.Replace(group, ".m.", ".", 1) }

// ProviderGroup returns the group that a provider's other groups are under, such
// as aws.upbound.io for ec2.aws.upbound.io. A small provider has only that one.
func ProviderGroup(group string) string {
	_, parent, _ := strings.Cut(group, ".")
	switch strings.TrimPrefix(parent, "m.") {
	case "upbound.io", "crossplane.io": // Many providers share these.
		return group
	}
	if !strings.Contains(parent, ".") {
		return group
	}
	return parent
}

// SameProvider reports whether other is a group of the provider that serves group, in the same scope.
func SameProvider(group, other string) bool {
	provider := ProviderGroup(group)
	_, parent, _ := strings.Cut(other, ".")
	return other == provider || parent == provider
}

func crossplane(group string) bool {
	return strings.HasSuffix(group, ".upbound.io") || strings.HasSuffix(group, ".crossplane.io")
}

func setting(group, kind string) bool {
	return strings.HasSuffix(kind, "ProviderConfig") || group == "pkg.crossplane.io" || group == "apiextensions.crossplane.io"
}

// IsMachinery reports whether a kind is a ProviderConfig or one of Crossplane's own.
func IsMachinery(gk schema.GroupKind) bool {
	return setting(gk.Group, gk.Kind) || gk.Group == UsageGroup || gk.Group == "ops.crossplane.io"
}

// UsageGroup is that of Crossplane 2's Usage and ClusterUsage.
const UsageGroup = "protection.crossplane.io"
