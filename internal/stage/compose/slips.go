package compose

import (
	"fmt"
	"path"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// CheckDeletions refuses to delete an observed resource that a slip may have
// taken out of the build. Resources are all that the step would desire.
func (p Plan) CheckDeletions(resources []resource.Resource, observed resource.Observed) error {
	for _, old := range observed.Unclaimed(resources) {
		if slip, found := p.slipFor(old.Origin); found && !p.stillBuilds(old.Origin) {
			return fmt.Errorf("the live %s %s would be deleted, as %s %s", old.Kind, old.Name, slip.File, slip.Reason)
		}
	}
	return nil
}

// slipFor returns a slip that could have taken a resource out of this step's build.
func (p Plan) slipFor(origin build.Origin) (slip build.Slip, found bool) {
	in := p.Input
	// A later step has not run yet, so it may still claim its own resources.
	if !origin.Exists() || origin.Step > p.Step || !in.HasTree() {
		return build.Slip{}, false
	}
	isOwn := origin.Step == p.Step
	isInline := (in.Kustomization != nil || len(in.Include) > 0) && origin.File == "" && len(origin.Via) == 0
	switch {
	case isOwn && in.Files != nil && len(in.Files) == 0 && !isInline:
		return build.Slip{File: "files", Reason: "is empty; if that is meant, remove the field"}, true
	case isOwn && in.Kustomization != nil && !mayBeIncluded(origin, in) && !overlay.NamesResources(in.Kustomization):
		return build.LostField("kustomization", origin.FieldIn(build.RootDir)), true
	}
	_, isInTree := p.Tree.Files[origin.File]
	for _, slip := range p.slips {
		// One edit may move a file and empty it. Then only its name is as it was.
		mayHaveMoved := isOwn && !isInTree && slip.Field == "" && path.Base(slip.File) == path.Base(origin.File)
		// A resource that is on record as an earlier step's is this step's if one has just been
		// inserted before it. So a slip on its way counts, but for one in the root, which every step has.
		if mayHaveMoved || slip.Affects(origin.Place) && (isOwn || !slip.IsInRoot()) {
			return slip, true
		}
	}
	return build.Slip{}, false
}

// mayBeIncluded reports whether an entry of include could have given a resource.
func mayBeIncluded(origin build.Origin, in *v1beta1.Input) bool {
	return slices.ContainsFunc(in.Include, func(entry v1beta1.Include) bool { return origin.Item != "" || entry.ForEach == nil && entry.Key == nil })
}

// stillBuilds reports whether a resource is only being replaced, as an old Job
// or a generated resource's old version is.
func (p Plan) stillBuilds(old build.Origin) bool {
	return slices.ContainsFunc(p.Resources, func(r resource.Resource) bool {
		return r.Class == resource.ThisStep && r.Facts.Origin().IsWrittenLike(old)
	})
}
