package keys

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// guard refuses what looks like replacing an observed resource by accident.
func (o Options) guard(resources []resource.Resource) ([]resource.Resource, error) {
	unclaimed := o.Observed.Unclaimed(resources)
	for i, r := range resources {
		if r.Source != resource.ThisStep {
			continue
		}
		observedKind := resource.KindOf(r.Observed).GroupKind()
		kindChanges := r.Observed != nil && observedKind != r.GroupKind()
		switch {
		case kindChanges && resource.IsProtected(r.Observed):
			return nil, fmt.Errorf("%s %s would take the key %s from a live %s, which is protected; pin another key with the annotation %s",
				r.GroupKind(), r.Name, r.Key, observedKind, v1beta1.AnnotationPin)
		case kindChanges && o.AllowReplace:
			resources[i].Observed = nil
		case kindChanges:
			return nil, fmt.Errorf("%s %s would take the key %s from a live %s, which Crossplane would then abandon; pin another key with the annotation %s, or set allowReplace",
				r.GroupKind(), r.Name, r.Key, observedKind, v1beta1.AnnotationPin)
		case r.Observed == nil && holdsData(r) && !o.AllowReplace:
			if err := o.guardNew(r, resources, unclaimed); err != nil {
				return nil, err
			}
		}
	}
	return resources, nil
}

// holdsData reports whether replacing r would lose more than its manifest.
func holdsData(r resource.Resource) bool {
	gk := r.GroupKind()
	return r.Built.Managed || gk == schema.GroupKind{Kind: "PersistentVolumeClaim"} || gk == schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
}

// guardNew refuses to create a resource while an unclaimed one may be the same thing.
func (o Options) guardNew(r resource.Resource, resources []resource.Resource, unclaimed []string) error {
	var suspects []string
	for _, key := range unclaimed {
		observed := resource.KindOf(o.Observed.Get(key)).GroupKind()
		switch {
		case observed.Kind != r.Kind || kinds.Unscoped(observed.Group) != kinds.Unscoped(r.Group):
		case observed.Group != r.Group:
			return fmt.Errorf("%s %s would be created, and the live %s under the key %s deleted, as a resource cannot change scope; "+
				"to keep that one, go back to its group and annotate the resource with %s: %s; to replace it, set allowReplace",
				r.GroupKind(), r.Name, observed, key, v1beta1.AnnotationPin, key)
		case o.mayBe(r, key, resources):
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

// mayBe reports whether a new resource may be the unclaimed one of its kind under a key.
func (o Options) mayBe(r resource.Resource, key string, resources []resource.Resource) bool {
	isDefaultKey := resource.IsDefaultKey(key, r.GroupKind())
	old, recorded := resource.OriginOf(o.Observed.Get(key))
	if !recorded {
		return !isDefaultKey || mayHaveBeenRenamed(r, key, resource.NameOf(o.Observed.Get(key)))
	}
	if now := r.Built.Origin(); old.Step > o.Step || !now.IsCopyOf(old) {
		return false
	}
	// One copy of a base goes as another comes. They are different copies if the
	// old one's overlays are merely unused, or if the edit renamed no other copy.
	isSwap := !r.Built.Place.IsAt(old.Place) && (isDefaultKey && o.hasDirectories(old.Via) || hasUnchangedCopy(old, resources))
	return !isSwap
}

// mayHaveBeenRenamed is for a resource that the first release composed, where
// names are all there is. A rename changes only a key that is made of a final
// name, which a resource gets while its base is used twice.
func mayHaveBeenRenamed(r resource.Resource, key, observedName string) bool {
	usedTwiceNow := r.DefaultKey != r.WrittenKey()
	usedTwiceThen := r.Name != r.WrittenName && strings.HasSuffix(key, "/"+observedName)
	namedByPatch := !strings.Contains(r.Name, r.WrittenName)
	return (usedTwiceNow || usedTwiceThen) && (namedByPatch || strings.Contains(observedName, r.WrittenName))
}

func (o Options) hasDirectories(dirs []string) bool {
	files := value.Keys(o.Files)
	return !slices.ContainsFunc(dirs, func(dir string) bool {
		return !slices.ContainsFunc(files, func(file string) bool { return path.Dir(file) == dir })
	})
}

// hasUnchangedCopy reports whether another copy of a resource has the final name that it had.
func hasUnchangedCopy(old build.Origin, resources []resource.Resource) bool {
	return slices.ContainsFunc(resources, func(r resource.Resource) bool {
		if r.Source != resource.ThisStep || !r.Built.Origin().IsCopyOf(old) {
			return false
		}
		recorded, _ := resource.OriginOf(r.Observed)
		return recorded.Final == r.Built.Origin().Final
	})
}
