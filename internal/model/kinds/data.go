package kinds

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// stateless lists, by group, the kinds that hold no data: to make one again loses nothing. With no kind, it is all of the group.
var stateless = map[string][]string{
	"":                             {"ConfigMap", "Endpoints", "LimitRange", "Pod", "PodTemplate", "ReplicationController", "ResourceQuota", "Service", "ServiceAccount"},
	"admissionregistration.k8s.io": nil,
	"apps":                         {"DaemonSet", "Deployment", "ReplicaSet"},
	"autoscaling":                  nil,
	"batch":                        nil,
	"networking.k8s.io":            {"Ingress", "IngressClass", "NetworkPolicy"},
	"policy":                       nil,
	"rbac.authorization.k8s.io":    nil,

	"apiextensions.crossplane.io": {"Usage"},
	"argoproj.io":                 {"AnalysisRun", "AnalysisTemplate", "ClusterAnalysisTemplate", "Experiment", "Rollout"},
	"gateway.networking.k8s.io":   {"BackendTLSPolicy", "GRPCRoute", "HTTPRoute", "ReferenceGrant", "TCPRoute", "TLSRoute", "UDPRoute"},
	"keda.sh":                     nil,
	"monitoring.coreos.com":       {"PodMonitor", "Probe", "PrometheusRule", "ServiceMonitor"},
	"networking.istio.io":         nil,
	"protection.crossplane.io":    nil,
	"security.istio.io":           nil,
	"serving.knative.dev":         nil,
}

// HoldsData reports whether deleting a resource of a kind may lose more than its manifest. An unknown kind does.
func HoldsData(gk schema.GroupKind) bool {
	names, listed := stateless[gk.Group]
	return !listed || names != nil && !slices.Contains(names, gk.Kind)
}
