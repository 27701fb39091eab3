package kinds

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

const ruleExists = "exists"

// rules are the ways to be ready that one condition cannot express. A kind's entry names one.
var rules = map[string]func(observed *structpb.Struct, others Finder) bool{
	// This is for a kind that reports nothing. One that does after all is believed.
	ruleExists: func(observed *structpb.Struct, _ Finder) bool {
		condition := conditionOf(observed, "Ready")
		return condition == nil || isTrue(condition, generationOf(observed))
	},
	// kstatus calls a Pod current once it has ended, however that was.
	"pod": func(observed *structpb.Struct, _ Finder) bool {
		return isCurrent(observed) && fieldpath.String(observed, "status", "phase") != "Failed"
	},
	// kstatus does not wait for a load balancer's address.
	"service": func(observed *structpb.Struct, _ Finder) bool {
		return fieldpath.String(observed, "spec", "type") != "LoadBalancer" || len(fieldpath.List(observed, "status", "loadBalancer", "ingress")) > 0
	},
	"rollout": func(observed *structpb.Struct, others Finder) bool {
		return fieldpath.String(observed, "status", "phase") == "Healthy" && hasSeenWorkload(observed, others)
	},
	"route": func(observed *structpb.Struct, _ Finder) bool {
		return allSay(observed, "parents", "Accepted", "ResolvedRefs") && allParentsHaveAnswered(observed)
	},
	"package": func(observed *structpb.Struct, _ Finder) bool { return hasConditions(observed, "Installed", "Healthy") },
	"xrd": func(observed *structpb.Struct, _ Finder) bool {
		return hasConditions(observed, "Established") && (fieldpath.Get(observed, "spec", "claimNames") == nil || hasConditions(observed, "Offered"))
	},
	"policy": func(observed *structpb.Struct, _ Finder) bool { return allSay(observed, "ancestors", "Accepted") },
}

func hasConditions(observed *structpb.Struct, conditionTypes ...string) bool {
	return !slices.ContainsFunc(conditionTypes, func(wanted string) bool { return !isTrue(conditionOf(observed, wanted), generationOf(observed)) })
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
	return !isStale(fieldpath.String(observed, "status", "workloadObservedGeneration"), generationOf(workload))
}

// allSay reports whether a list in a Gateway API status has entries, and each has these conditions.
func allSay(observed *structpb.Struct, list string, conditionTypes ...string) bool {
	entries := fieldpath.List(observed, "status", list)
	for _, entry := range entries {
		for _, conditionType := range conditionTypes {
			if !isTrue(find(fieldpath.List(entry, "conditions"), conditionType), generationOf(observed)) {
				return false
			}
		}
	}
	return len(entries) > 0
}

// allParentsHaveAnswered reports whether a route's status has an entry for each
// of its parentRefs. No controller writes one for a Gateway that does not exist.
func allParentsHaveAnswered(route *structpb.Struct) bool {
	// A controller may fill in the fields that have a default, or leave them out.
	parentOf := func(ref any) [3]string {
		namespace := cmp.Or(fieldpath.String(ref, "namespace"), fieldpath.String(route, "metadata", "namespace"))
		return [3]string{cmp.Or(fieldpath.String(ref, "kind"), "Gateway"), namespace, fieldpath.String(ref, "name")}
	}
	parents := fieldpath.List(route, "status", "parents")
	for _, wanted := range fieldpath.List(route, "spec", "parentRefs") {
		answers := func(parent any) bool {
			ref := fieldpath.Get(parent, "parentRef")
			section, wantedSection := fieldpath.String(ref, "sectionName"), fieldpath.String(wanted, "sectionName")
			return parentOf(ref) == parentOf(wanted) && (section == wantedSection || section == "" || wantedSection == "")
		}
		if !slices.ContainsFunc(parents, answers) {
			return false
		}
	}
	return true
}
