package kinds

import (
	"slices"
	"strconv"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

var rollout = schema.GroupKind{Group: "argoproj.io", Kind: "Rollout"}

// A Finder returns one of the XR's observed resources, or nil.
type Finder func(gk schema.GroupKind, namespace, name string) *structpb.Struct

// Ready returns what a kind's own rule says of an observed resource, which is
// nil if it is new. It is unspecified where there is no rule, so that a later
// step, such as function-auto-ready, can still decide.
func Ready(gk schema.GroupKind, managed bool, observed *structpb.Struct, others Finder) fnv1.Ready {
	generation, _ := fieldpath.Get(observed, "metadata", "generation").(int64)
	var ready bool
	switch {
	case Kubernetes(gk.Group):
		ready = observed != nil && isCurrent(observed)
	case gk == rollout:
		ready = fieldpath.String(observed, "status", "phase") == "Healthy" && hasSeenWorkload(observed, others)
	case gk.Group == "gateway.networking.k8s.io" && strings.HasSuffix(gk.Kind, "Route"):
		parents := fieldpath.List(observed, "status", "parents")
		ready = len(parents) > 0 && !slices.ContainsFunc(parents, func(parent any) bool {
			conditions := fieldpath.List(parent, "conditions")
			return !isTrue(find(conditions, "Accepted"), generation) || !isTrue(find(conditions, "ResolvedRefs"), generation)
		})
	default:
		condition := find(fieldpath.List(observed, "status", "conditions"), "Ready")
		// A provider always sets Ready in the end. ACK may report only that it has synced.
		if condition == nil && (!managed || strings.HasSuffix(gk.Group, ".services.k8s.aws")) {
			return fnv1.Ready_READY_UNSPECIFIED
		}
		ready = isTrue(condition, generation)
	}
	if ready && !isStale(fieldpath.Get(observed, "status", "observedGeneration"), generation) && fieldpath.Get(observed, "metadata", "deletionTimestamp") == nil {
		return fnv1.Ready_READY_TRUE
	}
	return fnv1.Ready_READY_FALSE
}

// hasSeenWorkload reports whether a Rollout's status is about the present pod
// template of its workloadRef. That changes without a new generation of the Rollout.
func hasSeenWorkload(observed *structpb.Struct, others Finder) bool {
	ref := fieldpath.Object(observed, "spec", "workloadRef")
	if ref == nil {
		return true
	}
	gk := schema.FromAPIVersionAndKind(fieldpath.String(ref, "apiVersion"), fieldpath.String(ref, "kind")).GroupKind()
	workload := others(gk, fieldpath.String(observed, "metadata", "namespace"), fieldpath.String(ref, "name"))
	generation, _ := fieldpath.Get(workload, "metadata", "generation").(int64)
	return !isStale(fieldpath.String(observed, "status", "workloadObservedGeneration"), generation)
}

func find(conditions []any, conditionType string) map[string]any {
	for _, condition := range conditions {
		if fieldpath.String(condition, "type") == conditionType {
			return fieldpath.Object(condition)
		}
	}
	return nil
}

func isTrue(condition map[string]any, generation int64) bool {
	return condition["status"] == "True" && !isStale(condition["observedGeneration"], generation)
}

// isStale reports whether a status or a condition is about an older spec.
func isStale(observedGeneration any, generation int64) bool {
	switch seen := observedGeneration.(type) {
	case int64:
		return seen < generation
	case string: // A Rollout's.
		return generation > 0 && seen != strconv.FormatInt(generation, 10)
	}
	return false
}

// isCurrent asks kstatus. The largest parts of a resource mean nothing to it,
// and are not converted.
func isCurrent(observed *structpb.Struct) bool {
	only := func(field string, keep func(name string) bool) map[string]any {
		out := map[string]any{}
		for name, v := range observed.GetFields()[field].GetStructValue().GetFields() {
			if keep(name) {
				out[name] = value.FromProto(v)
			}
		}
		return out
	}
	result, err := status.Compute(&unstructured.Unstructured{Object: map[string]any{
		"apiVersion": fieldpath.String(observed, "apiVersion"),
		"kind":       fieldpath.String(observed, "kind"),
		"metadata":   only("metadata", func(name string) bool { return name == "generation" || strings.HasSuffix(name, "Timestamp") }),
		"spec":       only("spec", func(name string) bool { return name != "template" && name != "jobTemplate" && name != "versions" }),
		"status":     only("status", func(string) bool { return true }),
	}})
	return err == nil && result.Status == status.CurrentStatus
}
