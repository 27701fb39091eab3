package kinds

import (
	"strconv"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Readiness says when a kind's resources are ready. With neither field, kstatus
// decides for Kubernetes' own kinds, and the condition Ready for the others.
type Readiness struct {
	// Condition is the type of the condition that must be true.
	Condition string `json:"condition"`
	// Rule names one of rules.
	Rule string `json:"rule"`
}

// A Finder returns one of the XR's observed resources, or nil.
type Finder func(gk schema.GroupKind, namespace, name string) *structpb.Struct

// Ready returns the readiness of an observed resource, which is nil if it is new.
// It is unspecified where nothing is known, so that a later step, such as
// function-auto-ready, can still decide.
func (s Set) Ready(gk schema.GroupKind, managed bool, observed *structpb.Struct, others Finder) fnv1.Ready {
	r, generation := s.Of(gk).Ready, generationOf(observed)
	var ready bool
	switch {
	case r.Rule != "" && !managed:
		ready = observed != nil && rules[r.Rule](observed, others)
	case r.Condition != "":
		ready = isTrue(conditionOf(observed, r.Condition), generation)
	case Kubernetes(gk.Group):
		ready = observed != nil && isCurrent(observed)
	default:
		condition := conditionOf(observed, "Ready")
		// A provider always sets Ready in the end. ACK may report only that it has synced.
		if condition == nil && (!managed || ACK(gk.Group)) {
			return fnv1.Ready_READY_UNSPECIFIED
		}
		ready = isTrue(condition, generation)
	}
	if ready && !isStale(fieldpath.Get(observed, "status", "observedGeneration"), generation) && fieldpath.Get(observed, "metadata", "deletionTimestamp") == nil {
		return fnv1.Ready_READY_TRUE
	}
	return fnv1.Ready_READY_FALSE
}

func generationOf(observed *structpb.Struct) int64 {
	generation, _ := fieldpath.Get(observed, "metadata", "generation").(int64)
	return generation
}

func conditionOf(observed *structpb.Struct, conditionType string) map[string]any {
	// Each call asks this of each resource, so only the one is converted.
	for _, condition := range value.StructAt(observed, "status").GetFields()["conditions"].GetListValue().GetValues() {
		if fields := condition.GetStructValue(); fieldpath.String(fields, "type") == conditionType {
			return value.FromStruct(fields)
		}
	}
	return nil
}

// HasCondition reports whether an observed resource has a condition with a status.
func HasCondition(observed *structpb.Struct, conditionType, status string) bool {
	return conditionOf(observed, conditionType)["status"] == status
}

// IsSynced reports whether a provider has acted on a managed resource's current spec, without an error.
func IsSynced(observed *structpb.Struct) bool {
	synced := conditionOf(observed, "Synced")
	seen, _ := synced["observedGeneration"].(int64)
	return synced["status"] == "True" && seen >= generationOf(observed)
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
