package pipeline

import (
	"fmt"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A store holds the resources that a step may require.
type store []object

func (f Files) store() (store, error) {
	if f.Required == "" {
		return nil, nil
	}
	return readObjects(f.Required)
}

// fetch answers a step's own requirements, and those that its function asks for.
func (s store) fetch(step any, asked *fnv1.Requirements) (map[string]*fnv1.Resources, error) {
	selectors := map[string]*fnv1.ResourceSelector{}
	for _, own := range fieldpath.List(step, "requirements", "requiredResources") {
		selectors[fieldpath.String(own, "requirementName")] = selectorOf(own)
	}
	maps.Copy(selectors, asked.GetResources())

	answers := make(map[string]*fnv1.Resources, len(selectors))
	for _, name := range value.Keys(selectors) {
		answers[name] = &fnv1.Resources{}
		for _, o := range s {
			if !selects(selectors[name], o) {
				continue
			}
			content, err := structpb.NewStruct(o)
			if err != nil {
				return nil, fmt.Errorf("the required %s %s: %w", o["kind"], resource.NameOf(o), err)
			}
			answers[name].Items = append(answers[name].Items, &fnv1.Resource{Resource: content})
		}
	}
	return answers, nil
}

func selectorOf(own any) *fnv1.ResourceSelector {
	s := &fnv1.ResourceSelector{
		ApiVersion: fieldpath.String(own, "apiVersion"), Kind: fieldpath.String(own, "kind"), Namespace: new(fieldpath.String(own, "namespace")),
		Match: &fnv1.ResourceSelector_MatchName{MatchName: fieldpath.String(own, "name")},
	}
	if s.GetMatchName() == "" {
		labels := map[string]string{}
		for key := range fieldpath.Object(own, "matchLabels") {
			labels[key] = fieldpath.String(own, "matchLabels", key)
		}
		s.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: labels}}
	}
	return s
}

// selects matches as `crossplane render` does.
func selects(s *fnv1.ResourceSelector, o object) bool {
	if o["apiVersion"] != s.GetApiVersion() || o["kind"] != s.GetKind() {
		return false
	}
	if s.GetMatchName() != "" {
		return resource.NameOf(o) == s.GetMatchName() && resource.NamespaceOf(o) == s.GetNamespace()
	}
	for key, text := range s.GetMatchLabels().GetLabels() {
		if fieldpath.Get(o, "metadata", "labels", key) != text {
			return false
		}
	}
	return s.GetNamespace() == "" || resource.NamespaceOf(o) == s.GetNamespace()
}
