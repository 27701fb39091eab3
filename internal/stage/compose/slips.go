package compose

import (
	"fmt"
	"path"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/overlay"
	"github.com/functionkustomize/function-kustomize/internal/resource"
)

// CheckDeletions refuses to delete an observed resource that a slip may have
// taken out of the build. Resources are all that the step would desire.
func (p Plan) CheckDeletions(resources []resource.Resource, observed resource.Observed) error {
	for _, key := range observed.Unclaimed(resources) {
		object := observed.Get(key)
		origin, recorded := resource.OriginOf(object)
		if !recorded {
			continue
		}
		if slip, found := p.slipFor(origin); found && !p.stillBuilds(origin) {
			return fmt.Errorf("the live %s %s would be deleted, as %s %s", resource.KindOf(object).Kind, resource.NameOf(object), slip.File, slip.Reason)
		}
	}
	return nil
}

// slipFor returns a slip that could have taken a resource out of this step's build.
func (p Plan) slipFor(origin build.Origin) (slip build.Slip, found bool) {
	in := p.step.Input
	// A later step's resources are unclaimed only so far. An earlier step's may
	// be this one's, if a step has just been inserted, but only a file's name can tell.
	if origin.Step > p.step.Number || !in.HasTree() {
		return build.Slip{}, false
	}
	isOwn := origin.Step == p.step.Number
	isInline := (in.Kustomization != nil || len(in.Include) > 0) && origin.File == "" && len(origin.Via) == 0
	switch {
	case isOwn && in.Files != nil && len(in.Files) == 0 && !isInline:
		return build.Slip{File: "files", Reason: "is empty; if that is meant, remove the field"}, true
	case isOwn && in.Kustomization != nil && !mayBeIncluded(origin, in) && !overlay.NamesResources(in.Kustomization):
		return build.LostField("kustomization", origin.FieldIn(build.RootDir)), true
	}
	_, isInTree := p.step.Tree.Files[origin.File]
	for _, slip := range p.slips {
		mayHaveMoved := isOwn && !isInTree && slip.Field == "" && path.Base(slip.File) == path.Base(origin.File)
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
		return r.Source == resource.ThisStep && r.Built.Origin().IsWrittenLike(old)
	})
}
