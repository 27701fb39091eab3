package keys

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// guard refuses what looks like replacing an observed resource by accident.
func (o Options) guard(resources []resource.Resource) ([]resource.Resource, error) {
	var unclaimed []*candidate
	for _, old := range o.Observed.Unclaimed(resources) {
		if !old.Origin.Left {
			unclaimed = append(unclaimed, o.candidate(old))
		}
	}
	for i, r := range resources {
		if r.Class != resource.ThisStep {
			continue
		}
		observedKind := r.Live.GroupKind()
		kindChanges := r.Live.Exists() && observedKind != r.GroupKind()
		var err error
		switch {
		case kindChanges && r.Live.IsProtected:
			err = fmt.Errorf("%s %s would take the key %s from a live %s, which is protected; pin another key with the annotation %s",
				r.GroupKind(), r.Name, r.Key, observedKind, v1beta1.AnnotationPin)
		case kindChanges && o.AllowReplace:
			resources[i].Live = resource.NotLive
		case kindChanges:
			err = fmt.Errorf("%s %s would take the key %s from a live %s, which Crossplane would then abandon; pin another key with the annotation %s, or set allowReplace",
				r.GroupKind(), r.Name, r.Key, observedKind, v1beta1.AnnotationPin)
		case o.AllowReplace || !holdsData(r):
		case r.IsNew():
			err = o.guardNew(r, resources, unclaimed)
		case r.Pin != "":
			err = guardPin(r, unclaimed)
		}
		if err != nil {
			return nil, err
		}
	}
	return resources, nil
}

// holdsData reports whether replacing r would lose more than its manifest.
func holdsData(r resource.Resource) bool {
	gk := r.GroupKind()
	return r.Facts.Managed || gk == schema.GroupKind{Kind: "PersistentVolumeClaim"} || gk == schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
}

// guardPin refuses to delete the resource that has r's pin on record, just because r has another one's name.
func guardPin(r resource.Resource, unclaimed []*candidate) error {
	for _, old := range unclaimed {
		if old.origin.Pin == r.Pin && old.GroupKind == r.GroupKind() {
			return fmt.Errorf("%s %s has the name of the live one under the key %s, but the pin of the one under %s, which would be deleted; "+
				"remove one of them in an edit of its own, or set allowReplace", r.Kind, r.Name, r.Key, old.key)
		}
	}
	return nil
}

// guardNew refuses to create a resource while an unclaimed one may be the same thing.
func (o Options) guardNew(r resource.Resource, resources []resource.Resource, unclaimed []*candidate) error {
	var suspects []string
	for _, old := range unclaimed {
		switch {
		case old.Kind != r.Kind || kinds.Unscoped(old.Group) != kinds.Unscoped(r.Group):
		case old.Group != r.Group:
			return fmt.Errorf("%s %s would be created, and the live %s under the key %s deleted, as a resource cannot change scope; "+
				"to keep that one, go back to its group and annotate the resource with %s: %s; to replace it, set allowReplace",
				r.GroupKind(), r.Name, old.GroupKind, old.key, v1beta1.AnnotationPin, old.key)
		case !old.origin.Exists() && mayBeByName(r, old), old.origin.Exists() && o.mayBeByRecord(r, old, resources):
			suspects = append(suspects, old.key)
		}
	}
	switch {
	case len(suspects) == 0:
		return nil
	case r.Item != "":
		return fmt.Errorf("%s: %s %s would be created, and what is live under %s deleted; to keep a resource, give its copy the name that it has now, "+
			"or its key in the annotation %s, by an expression that reads the item; to replace it, set allowReplace",
			r.Copy, r.Kind, r.Name, value.Some(suspects), v1beta1.AnnotationPin)
	case len(suspects) == 1:
		return fmt.Errorf("%s %s would be created, and the live %s under the key %s deleted; to keep that one, annotate the resource with %s: %s; "+
			"to replace it, or if a later step composes it, set allowReplace", r.Kind, r.Name, r.Kind, suspects[0], v1beta1.AnnotationPin, suspects[0])
	}
	return fmt.Errorf("%s %s would be created, and the live ones under the keys %s deleted; to keep them, give each resource its key in the annotation %s, "+
		"by a patch in its overlay if it is a copy, or leave the renaming for a later edit; to replace them, or if a later step composes them, set allowReplace",
		r.Kind, r.Name, value.Some(suspects), v1beta1.AnnotationPin)
}

// mayBeByName is for a resource that another function or the first release
// composed, where names are all there is. A rename changes only a key that is
// made of a final name, which a resource gets while its base is used twice.
func mayBeByName(r resource.Resource, old *candidate) bool {
	usedTwiceNow := r.DefaultKey != r.WrittenKey() || r.Item != ""
	usedTwiceThen := r.Name != r.WrittenName && old.hasNameInKey()
	namedByPatch := !strings.Contains(r.Name, r.WrittenName)
	return !resource.IsDefaultKey(old.key, old.GroupKind) ||
		(usedTwiceNow || usedTwiceThen) && (namedByPatch || strings.Contains(old.name, r.WrittenName))
}

// mayBeByRecord suspects a resource that was written with the same name, unless
// one copy of a base is swapped for another.
func (o Options) mayBeByRecord(r resource.Resource, old *candidate, resources []resource.Resource) bool {
	now := r.Facts.Origin()
	switch {
	case now.IsWrittenLike(old.origin):
		return true
	case old.origin.Step > o.Step:
		return false
	case (now.Item == "") != (old.origin.Item == ""): // The base may be moving into a copy, or out of one.
		now.Item = old.origin.Item
		return now.Written() == old.origin.Written()
	case now.Written() != old.origin.Written():
		return false
	}
	isCopy := resource.IsDefaultKey(old.key, old.GroupKind) && (old.hasNameInKey() || r.DefaultKey != r.WrittenKey())
	isSwap := hasUnchangedCopy(old.origin, resources) || isCopy && o.isUnused(old.origin.Place, resources)
	return !isSwap
}

// hasUnchangedCopy reports whether another copy of a resource has the final
// name that it had. Then the edit is not one that renames them all.
func hasUnchangedCopy(old build.Origin, resources []resource.Resource) bool {
	return slices.ContainsFunc(resources, func(r resource.Resource) bool {
		if r.Class != resource.ThisStep || r.IsNew() || r.WrittenName != old.Name || r.Facts.Origin().Written() != old.Written() {
			return false
		}
		return r.Live.Origin.Final == r.Facts.Origin().Final
	})
}

// isUnused reports whether the tree still has a place's innermost overlay, which
// has then not moved, and the build no longer uses it.
func (o Options) isUnused(place build.Place, resources []resource.Resource) bool {
	if len(place.Via) == 0 {
		return false
	}
	overlay := place.Via[max(0, len(place.Via)-2)]
	uses := func(r resource.Resource) bool {
		return r.Class == resource.ThisStep && slices.Contains(r.Facts.Place.Via, overlay)
	}
	for file := range o.Files {
		if path.Dir(file) == overlay {
			return !slices.ContainsFunc(resources, uses)
		}
	}
	return false
}
