package crd

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// This file has rules of Kubernetes' own kinds that their Go types do not show.

// oldestRelease is the minor version of Kubernetes that a cluster is taken to have at least, if it cannot be asked.
const oldestRelease = 33

// Unserved says why a cluster has no such kind of Kubernetes' own, or returns "". A nil Set goes by the releases.
func (s *Set) Unserved(kind schema.GroupVersionKind) (string, error) {
	typed, _ := scheme.Scheme.New(kind) // Then it is nil.
	if typed != nil && s != nil && s.api != nil {
		err := s.api.Serves(kind)
		if errors.Is(err, live.ErrNotServed) {
			return err.Error(), nil
		}
		return "", err
	}
	if dated, isDated := typed.(interface{ APILifecycleRemoved() (major, minor int) }); isDated {
		if major, minor := dated.APILifecycleRemoved(); minor <= oldestRelease {
			return fmt.Sprintf("Kubernetes %d.%d has removed %s from %s", major, minor, kind.Kind, kind.GroupVersion()), nil
		}
	}
	return "", nil
}

// A nameRule is stricter than that for all resources.
type nameRule struct {
	fits  func(string) bool
	words string
}

var (
	asLabel = nameRule{func(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }, "at most 63 characters, and no dot"}

	nameRules = map[string]nameRule{
		"Service":          {func(name string) bool { return len(validation.IsDNS1035Label(name)) == 0 }, "at most 63 characters, no dot, and a letter first"},
		"Namespace":        asLabel,
		"StatefulSet.apps": asLabel,
		"Job.batch":        {func(name string) bool { return len(name) <= 63 }, "at most 63 characters"},
		"CronJob.batch":    {func(name string) bool { return len(name) <= 52 }, "at most 52 characters"},
	}
)

// RefusedName says why a new resource's kind refuses its name, or returns "".
func RefusedName(o live.Object) string {
	kind, name := resource.KindOf(o).GroupKind(), resource.NameOf(o)
	if rule, has := nameRules[kind.String()]; has && name != "" && !rule.fits(name) {
		return fmt.Sprintf("metadata.name: that of a %s has %s", kind.Kind, rule.words)
	}
	return ""
}

// immutable lists the fields that no update may change. One with a ? may still be set while it has no value.
var immutable = map[string][]string{
	"Deployment.apps":  {"spec.selector"},
	"ReplicaSet.apps":  {"spec.selector"},
	"DaemonSet.apps":   {"spec.selector"},
	"StatefulSet.apps": {"spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"},
	"Job.batch":        {"spec.selector", "spec.completionMode", "spec.podFailurePolicy", "spec.successPolicy", "spec.backoffLimitPerIndex", "spec.managedBy"},
	"Service":          {"spec.clusterIP?", "spec.loadBalancerClass?"},
	"Secret":           {"type"},
	"ResourceQuota":    {"spec.scopes"},
	"PersistentVolume": {"spec.volumeMode", "spec.csi.driver", "spec.csi.volumeHandle", "spec.csi.volumeAttributes", "spec.hostPath", "spec.local", "spec.nfs"},
	"PersistentVolumeClaim": {
		"spec.accessModes", "spec.storageClassName?", "spec.volumeName?", "spec.volumeMode", "spec.selector", "spec.dataSource", "spec.dataSourceRef",
	},
	"RoleBinding.rbac.authorization.k8s.io":         {"roleRef"},
	"ClusterRoleBinding.rbac.authorization.k8s.io":  {"roleRef"},
	"StorageClass.storage.k8s.io":                   {"provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"},
	"PriorityClass.scheduling.k8s.io":               {"value", "preemptionPolicy"},
	"IngressClass.networking.k8s.io":                {"spec.controller"},
	"RuntimeClass.node.k8s.io":                      {"handler"},
	"EndpointSlice.discovery.k8s.io":                {"addressType"},
	"CustomResourceDefinition.apiextensions.k8s.io": {"spec.scope"},
}

// Immutable returns the field of a live resource that an edit at a path would change, and that cannot be; or "".
func Immutable(o live.Object, path string, hadValue bool) string {
	kind := resource.KindOf(o).GroupKind().String()
	fields := immutable[kind]
	if (kind == "Secret" || kind == "ConfigMap") && fieldpath.Get(o, "immutable") == true {
		fields = append(slices.Clip(fields), "data", "binaryData", "immutable")
	}
	for _, listed := range fields {
		field, maySet := strings.CutSuffix(listed, "?")
		if rest, isBelow := strings.CutPrefix(path, field); isBelow && (rest == "" || strings.ContainsAny(rest[:1], ".[ ")) && (hadValue || !maySet) {
			return field
		}
	}
	return ""
}
