package settle

import (
	"cmp"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// readyStatus returns a status by which a resource is ready, under its kind's rule and for function-auto-ready.
func readyStatus(rule kinds.Readiness, o object) object {
	kind, status := resource.KindOf(o), object{}
	types := []string{"Ready", "Synced"}
	if kinds.Kubernetes(kind.Group) {
		types = nil
	}
	if rule.Condition != "" && !slices.Contains(types, rule.Condition) {
		types = append(types, rule.Condition)
	}
	switch cmp.Or(rule.Rule, kind.GroupKind().String()) {
	case "Deployment.apps", "StatefulSet.apps", "ReplicaSet.apps", "ReplicationController":
		for _, field := range []string{"replicas", "readyReplicas", "availableReplicas", "updatedReplicas", "currentReplicas", "fullyLabeledReplicas"} {
			status[field] = cmp.Or(fieldpath.Get(o, "spec", "replicas"), any(int64(1)))
		}
		types = []string{"Available", "Progressing"}
	case "DaemonSet.apps":
		for _, field := range []string{"desiredNumberScheduled", "currentNumberScheduled", "updatedNumberScheduled", "numberAvailable", "numberReady"} {
			status[field] = int64(1)
		}
	case "PersistentVolumeClaim":
		status["phase"] = "Bound"
	case kinds.CRD.String():
		types = []string{"Established"}
	case "pod":
		status["phase"], types = "Running", []string{"Ready"}
	case "service":
		if fieldpath.Get(o, "spec", "type") == "LoadBalancer" {
			status["loadBalancer"] = object{"ingress": []any{object{"ip": "192.0.2.1"}}}
		}
	case "rollout":
		status["phase"], status["workloadObservedGeneration"] = "Healthy", "1"
	case "route":
		var parents []any
		for _, ref := range fieldpath.List(o, "spec", "parentRefs") {
			parents = append(parents, object{"parentRef": ref, "conditions": conditions("Accepted", "ResolvedRefs")})
		}
		status["parents"] = parents
	case "policy":
		status["ancestors"] = []any{object{"conditions": conditions("Accepted")}}
	case "package":
		types = []string{"Installed", "Healthy"}
	case "xrd":
		types = []string{"Established", "Offered"}
	}
	if kinds.Kubernetes(kind.Group) {
		status["observedGeneration"] = int64(1)
	}
	if len(types) > 0 {
		status["conditions"] = conditions(types...)
	}
	return status
}

func conditions(types ...string) []any {
	all := make([]any, len(types))
	for i, name := range types {
		all[i] = object{"type": name, "status": "True", "reason": name}
		if name == "Progressing" {
			all[i] = object{"type": name, "status": "True", "reason": "NewReplicaSetAvailable"}
		}
	}
	return all
}
