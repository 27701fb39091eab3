package kinds_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestSameProvider(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"ec2.aws.upbound.io", "iam.aws.upbound.io"}:           true,
		{"ec2.aws.upbound.io", "aws.upbound.io"}:               true,
		{"azure.upbound.io", "network.azure.upbound.io"}:       true,
		{"helm.crossplane.io", "helm.crossplane.io"}:           true,
		{"a.example.org", "b.example.org"}:                     true,
		{"lambda.services.k8s.aws", "iam.services.k8s.aws"}:    true,
		{"ec2.aws.upbound.io", "iam.aws.m.upbound.io"}:         false,
		{"ec2.aws.upbound.io", "iam.aws.crossplane.io"}:        false,
		{"ec2.aws.upbound.io", "iam.gcp.upbound.io"}:           false,
		{"helm.crossplane.io", "kubernetes.crossplane.io"}:     false,
		{"helm.m.crossplane.io", "kubernetes.m.crossplane.io"}: false,
		{"keda.sh", "other.sh"}:                                false,
	} {
		fixture.Same(t, pair[0]+" and "+pair[1], want, kinds.SameProvider(pair[0], pair[1]))
	}
}

// A kind that is added to the built-in ones must change no key.
func TestKeysKnowOnlyTheScopesOfFormat1(t *testing.T) {
	set := fixture.Must(kinds.Load(nil, false, nil))
	for gk := range set {
		inFormat1 := kinds.Set{}.ClusterScopedInKeys(gk, nil, false)
		fixture.Same(t, gk.String(), inFormat1, set.ClusterScopedInKeys(gk, nil, false))
	}
}

func TestOneBuildsKindsDoNotReachAnother(t *testing.T) {
	rollout := schema.GroupKind{Group: "argoproj.io", Kind: "Rollout"}
	state := func() []any {
		set := fixture.Must(kinds.Load(nil, false, nil))
		return []any{len(set), set.Scope(rollout, nil), set.Of(rollout).References[0].Path.String(), fixture.Must(json.Marshal(set.Definitions()))}
	}
	before := state()
	fixture.Must(kinds.Load([]v1beta1.Kind{
		{Group: "example.org", Version: "v1", Kind: "Worker"},
		{
			Group: rollout.Group, Version: "v1alpha1", Kind: rollout.Kind, ClusterScoped: true,
			MergeKeys: map[string]string{"spec.strategy.canary.steps": "id"}, References: map[string]string{fmt.Sprint(before[2]): "none"},
		},
	}, false, nil))
	fixture.Same(t, "The built-in kinds are as they were.", before, state())
}

func BenchmarkProviderReferences(b *testing.B) {
	for b.Loop() {
		kinds.ProviderReferences(schema.GroupKind{Group: "example.org", Kind: "Unknown"})
	}
}
