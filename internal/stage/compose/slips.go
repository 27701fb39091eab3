package compose

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/expr/include"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// CheckDeletions refuses to delete an observed resource that a slip may have
// taken out of the build. Resources are all that the step would desire.
func (p Plan) CheckDeletions(resources []resource.Resource, observed resource.Observed) error {
	for _, old := range observed.Unclaimed(resources) {
		if slip, found := p.slipFor(old, observed); found && !old.IsLeaving() && !p.stillBuilds(old.Origin) {
			return fmt.Errorf("the live %s %s would be deleted, as %s %s", old.Kind, old.Name, slip.File, slip.Reason)
		}
	}
	return nil
}

// slipFor returns a slip that could have taken a resource out of this step's build.
func (p Plan) slipFor(old *resource.Live, observed resource.Observed) (slip build.Slip, found bool) {
	origin := old.Origin
	// A later step has not run yet, so it may still claim its own resources.
	if !origin.Exists() || origin.Step > p.Step || !p.Input.HasTree() {
		return build.Slip{}, false
	}
	counts := func(slip build.Slip) bool { return slip.Reason != "" && (!slip.OnlyData || old.HoldsData()) }
	isOwn := origin.Step == p.Step
	if slip := p.slipInInput(origin); isOwn && counts(slip) {
		return slip, true
	}
	for _, slip := range p.first.Slips {
		// A resource that is on record as an earlier step's is this step's if one has just been inserted
		// before it. So a slip on its way counts, but for one in the root, which every step has, and no copy needs.
		if counts(slip) && (isOwn && p.mayHaveMoved(old, slip, observed) || slip.Affects(origin.Place) && (isOwn && !origin.IsInCopy() || !slip.IsInRoot())) {
			return slip, true
		}
	}
	return build.Slip{}, false
}

// mayHaveMoved reports whether a resource's file or directory is gone, and a slip may be in its new place.
func (p Plan) mayHaveMoved(old *resource.Live, slip build.Slip, observed resource.Observed) bool {
	if _, isInTree := p.Tree.Files[old.Origin.File]; slip.Field == "" {
		return !isInTree && old.Origin.File != "" && (old.HoldsData() || path.Base(slip.File) == path.Base(old.Origin.File))
	}
	isGone := func(dir string) bool { return len(p.Tree.Names(dir)) == 0 }
	if slip.Field != build.FieldResources || slip.IsInComponent || slip.IsInRoot() || !old.HoldsData() || !slices.ContainsFunc(old.Origin.Via, isGone) {
		return false
	}
	// A directory that has given a live resource is no new place.
	return !slices.ContainsFunc(slices.Collect(maps.Values(observed)), func(l *resource.Live) bool { return slices.Contains(l.Origin.Via, path.Dir(slip.File)) })
}

// slipInInput returns the slip of an Input that has lost the part which a resource came from, or an empty one.
func (p Plan) slipInInput(origin build.Origin) build.Slip {
	in, field := p.Input, origin.FieldIn(build.RootDir)
	switch {
	case in.Files != nil && len(in.Files) == 0 && (!origin.IsInline() || in.Kustomization == nil && in.Include == nil):
		return build.Slip{File: "files", Reason: "is empty; if that is meant, remove the field and write kustomization: {resources: []}"}
	case origin.IsInCopy() && in.Include == nil:
		return build.LostField("the Input", "include", false)
	case origin.IsInCopy():
		var slip build.Slip
		for i, entry := range in.Include {
			if include.Digest(&entry) != origin.Entry {
				continue
			}
			if overlay.HasField(entry.Kustomization, field) {
				return build.Slip{}
			}
			slip = build.LostField(fmt.Sprintf("include[%d].kustomization", i), field, true)
		}
		return slip
	case in.Kustomization != nil && !overlay.HasField(in.Kustomization, field):
		return build.LostField("kustomization", field, overlay.NamesResources(in.Kustomization))
	case !p.first.HasRoot && in.Include != nil:
		return build.Slip{File: "an Input with include and no root", Reason: "composes only what its entries name; list the rest in kustomization.resources, or write [] there"}
	case !p.first.HasRoot && (origin.File == "" || len(origin.Via) > 0):
		return build.Slip{File: "the Input", Reason: "has lost its kustomization; if that is meant, list the files that are left in kustomization.resources"}
	}
	return build.Slip{}
}

// stillBuilds reports whether a resource is only being replaced, as an old Job
// or a generated resource's old version is.
func (p Plan) stillBuilds(old build.Origin) bool {
	return slices.ContainsFunc(p.Resources, func(r resource.Resource) bool {
		return r.Class == resource.ThisStep && r.Facts.Origin().IsWrittenLike(old)
	})
}
