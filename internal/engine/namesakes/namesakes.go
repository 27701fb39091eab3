// Package namesakes keeps Kustomize's rules for Kubernetes' own kinds off a kind
// of the same name in another group, such as an API Gateway Deployment. Several
// of those rules name a kind and no group.
package namesakes

import (
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

var workloadPaths = []string{"spec/selector/matchLabels", "spec/template/metadata/labels", "spec/template/metadata/annotations", "spec/replicas"}

// groupless lists, by kind, the paths of Kustomize's field specs that have no group.
var groupless = map[string][]string{
	"DaemonSet":             workloadPaths,
	"Deployment":            workloadPaths,
	"ReplicaSet":            workloadPaths,
	"ReplicationController": append([]string{"spec/selector"}, workloadPaths...),
	"Service":               {"spec/selector"},
	"StatefulSet":           workloadPaths,
}

// Specs returns the field specs that are meant for r.
func Specs(all types.FsSlice, r *resource.Resource) types.FsSlice {
	if !isSpared(r) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), isGroupless)
}

// SpecsForAll is Specs for a transformer that takes one list for all resources.
func SpecsForAll(all types.FsSlice, resources []*resource.Resource) types.FsSlice {
	var specs types.FsSlice
	for _, spec := range all {
		ofKind := slices.DeleteFunc(slices.Clone(resources), func(r *resource.Resource) bool { return r.GetKind() != spec.Kind })
		if !isGroupless(spec) || !slices.ContainsFunc(ofKind, isSpared) {
			specs = append(specs, spec)
			continue
		}
		for _, r := range slices.DeleteFunc(ofKind, isSpared) {
			if spec.Gvk = r.GetGvk(); !slices.Contains(specs, spec) {
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

func isGroupless(spec types.FieldSpec) bool {
	return spec.Group == "" && slices.Contains(groupless[spec.Kind], spec.Path)
}

// isSpared reports whether r is a namesake that the rules do not fit. They do fit
// a workload that is modelled on Kubernetes' own, such as OpenKruise's DaemonSet,
// whose selector could not change again.
func isSpared(r *resource.Resource) bool {
	if groupless[r.GetKind()] == nil || isKubernetes(r) {
		return false
	}
	return r.GetKind() == "Service" || fieldpath.Node(r.YNode(), "spec", "template", "spec", "containers") == nil
}

func isKubernetes(r *resource.Resource) bool { return kinds.Kubernetes(track.GroupKind(r).Group) }
