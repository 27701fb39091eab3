package crd

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Allocated stands for a default that the API server chooses once, and then keeps.
type Allocated struct{}

// A computed default depends on the fields beside it.
type computed func(beside object) any

var (
	containerDefaults = object{
		"terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
		"imagePullPolicy": computed(func(container object) any {
			image := fieldpath.String(container, "image")
			if name := image[strings.LastIndex(image, "/")+1:]; strings.Contains(name, ":") && !strings.Contains(name+"@", ":latest@") {
				return "IfNotPresent"
			}
			return "Always"
		}),
	}
	probeDefaults  = object{"timeoutSeconds": int64(1), "periodSeconds": int64(10), "successThreshold": int64(1), "failureThreshold": int64(3)}
	volumeDefaults = object{"defaultMode": int64(0o644)}
)

// builtInDefaults has the API server's defaults, under the name of the field that holds them. Such a value seems
// to have been applied if Crossplane wrote an empty one there, or if it is inside a value that managedFields treats as one.
var builtInDefaults = map[string]object{
	"": {"type": "Opaque", "reclaimPolicy": "Delete", "volumeBindingMode": "Immediate", "preemptionPolicy": "PreemptLowerPriority"},
	"spec": {
		"replicas": int64(1), "revisionHistoryLimit": int64(10), "progressDeadlineSeconds": int64(600), "podManagementPolicy": "OrderedReady",
		"restartPolicy": "Always", "dnsPolicy": "ClusterFirst", "schedulerName": "default-scheduler", "terminationGracePeriodSeconds": int64(30),
		"type": "ClusterIP", "sessionAffinity": "None", "externalTrafficPolicy": "Cluster", "clusterIP": Allocated{},
		"concurrencyPolicy": "Allow", "completionMode": "NonIndexed", "volumeMode": "Filesystem",
	},
	"strategy":       {"type": "RollingUpdate", "rollingUpdate": object{"maxSurge": "25%", "maxUnavailable": "25%"}},
	"updateStrategy": {"type": "RollingUpdate"},
	"containers":     containerDefaults, "initContainers": containerDefaults,
	"livenessProbe": probeDefaults, "readinessProbe": probeDefaults, "startupProbe": probeDefaults,
	"secret": volumeDefaults, "configMap": volumeDefaults, "projected": volumeDefaults, "downwardAPI": volumeDefaults,
	"httpGet":              {"scheme": "HTTP", "path": "/"},
	"ports":                {"protocol": "TCP", "nodePort": Allocated{}, "targetPort": computed(func(port object) any { return port["port"] })},
	"fieldRef":             {"apiVersion": "v1"},
	"resourceFieldRef":     {"divisor": "0"},
	"serviceAccountToken":  {"expirationSeconds": int64(3600)},
	"onPodConditions":      {"status": "True"},
	"roleRef":              {"apiGroup": "rbac.authorization.k8s.io"},
	"subjects":             {"apiGroup": "rbac.authorization.k8s.io"},
	"rules":                {"scope": "*"},
	"resourceRules":        {"scope": "*"},
	"service":              {"port": int64(443)},
	"matchConstraints":     {"matchPolicy": "Equivalent", "namespaceSelector": object{}, "objectSelector": object{}},
	"volumeClaimTemplates": {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "status": object{"phase": "Pending"}},
	"limits": {
		"default": computed(func(limit object) any { return limit["max"] }),
		"defaultRequest": computed(func(limit object) any {
			return value.Overlaid(value.Overlaid(limit["min"], limit["max"]), limit["default"])
		}),
	},
}

// addBuiltInDefaults adds those defaults to a value that stands under a field.
func addBuiltInDefaults(under string, v any) {
	for _, o := range fieldpath.Objects(v) {
		for name, inner := range o {
			addBuiltInDefaults(name, inner)
		}
		for name, standard := range builtInDefaults[under] {
			if compute, isComputed := standard.(computed); isComputed {
				standard = compute(o)
			}
			if o[name] == nil {
				o[name] = standard
			}
		}
	}
}

// WithDefaults returns a copy of o with the defaults that are known for its kind, and
// whether there are any. Custom is the kind's schema, or nil.
func WithDefaults(o live.Object, custom *Schema) (defaulted live.Object, known bool) {
	defaulted = runtime.DeepCopyJSON(o)
	switch {
	case custom != nil:
		custom.Store(defaulted)
	case isBuiltIn(resource.KindOf(o)):
		addBuiltInDefaults("", defaulted)
	default:
		return defaulted, false
	}
	return defaulted, true
}
