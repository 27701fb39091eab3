package keys

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// guard refuses what looks like replacing an observed resource by accident.
func (o Options) guard(resources []resource.Resource) ([]resource.Resource, error) {
	unclaimed := o.unclaimed(resources)
	for i, r := range resources {
		if r.Source != resource.ThisStep {
			continue
		}
		observedKind := resource.KindOf(r.Observed).GroupKind()
		kindChanges := r.Observed != nil && observedKind != r.GroupKind()
		switch {
		case kindChanges && o.AllowReplace:
			resources[i].Observed = nil
		case kindChanges:
			return nil, fmt.Errorf("%s %s would take the key %s from a live %s, which Crossplane would then abandon; pin another key with the annotation %s, or set allowReplace",
				r.GroupKind(), r.Name, r.Key, observedKind, v1beta1.AnnotationPin)
		case r.Observed == nil && r.Built.Managed && !o.AllowReplace:
			if err := o.guardNew(r, unclaimed); err != nil {
				return nil, err
			}
		}
	}
	return resources, nil
}

// unclaimed returns the keys of the observed resources that nothing desires so far.
func (o Options) unclaimed(resources []resource.Resource) []string {
	claimed := make(map[string]bool, len(resources))
	for _, r := range resources {
		claimed[r.Key] = true
	}
	var keys []string
	for key := range o.Observed {
		if !claimed[key] && !resource.IsBeingDeleted(o.Observed.Get(key)) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// guardNew refuses to create a managed resource while an unclaimed one may be the same thing.
func (o Options) guardNew(r resource.Resource, unclaimed []string) error {
	var suspects []string
	for _, key := range unclaimed {
		observed := resource.KindOf(o.Observed.Get(key)).GroupKind()
		switch {
		case observed.Kind != r.Kind || kinds.Unscoped(observed.Group) != kinds.Unscoped(r.Group):
		case observed.Group != r.Group:
			return fmt.Errorf("%s %s would be created, and the live %s under the key %s deleted, as a resource cannot change scope; "+
				"to keep that one, go back to its group and annotate the resource with %s: %s; to replace it, set allowReplace",
				r.GroupKind(), r.Name, observed, key, v1beta1.AnnotationPin, key)
		case !resource.IsDefaultKey(key, observed) || couldBeOlderPrefix(r, key, resource.NameOf(o.Observed.Get(key))):
			suspects = append(suspects, key)
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	return fmt.Errorf("%s %s would be created, and the live %s under the key %s deleted; to keep that one, annotate the resource with %s: %s; "+
		"to replace it, or if a later step composes it, set allowReplace",
		r.Kind, r.Name, r.Kind, value.Some(suspects), v1beta1.AnnotationPin, strings.Join(suspects[:min(len(suspects), 3)], " or "))
}

// couldBeOlderPrefix reports whether an observed resource under a default key
// could be r under an older prefix. A prefix changes only a key that is made of
// a final name, which a resource gets while its base is used twice.
func couldBeOlderPrefix(r resource.Resource, key, observedName string) bool {
	usedTwiceNow := r.DefaultKey != r.WrittenKey()
	usedTwiceThen := r.Name != r.WrittenName && strings.HasSuffix(key, "/"+observedName)
	return strings.Contains(observedName, r.WrittenName) && (usedTwiceNow || usedTwiceThen)
}
