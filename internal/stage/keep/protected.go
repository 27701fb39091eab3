package keep

import (
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Protected returns the resources, and after them each protected one that has
// left the build. Only the live annotation releases one, so an edit cannot take
// away both the protection and the resource.
func Protected(resources []resource.Resource, observed resource.Observed) ([]resource.Resource, error) {
	draft := resource.DraftOf(resources)
	for i, r := range resources {
		if !r.InBuild || !r.Live.IsProtected || resource.IsProtected(r.Content.Struct()) {
			continue
		}
		content, err := r.Content.WithAnnotation(v1beta1.AnnotationProtect, "true")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
		draft.Edit(i).Content = content
	}
	all := draft.All()
	for _, old := range observed.Unclaimed(resources) {
		if !old.IsProtected {
			continue
		}
		kept, err := old.Leftover(resource.Protected, "no longer in the build, but protected")
		if origin := old.Origin; err == nil && origin.Exists() {
			origin.Left = true
			kept.Content, err = kept.Content.WithOrigin(origin)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, kept)
	}
	return all, nil
}

// Stranded is for a step that has no tree. It returns the resources, and after them each that was
// built at that position in the pipeline. The step has lost its tree; or else it has just
// been put before the one that builds them, which claims them back.
func Stranded(resources []resource.Resource, observed resource.Observed, position int) ([]resource.Resource, error) {
	all := slices.Clip(resources)
	for _, old := range observed.Unclaimed(resources) {
		if !old.Origin.Exists() || max(old.Origin.Position, old.Origin.Step) != position {
			continue
		}
		kept, err := old.Leftover(resource.Stranded, "kept, as its step has lost its tree")
		if err != nil {
			return nil, err
		}
		all = append(all, kept)
	}
	return all, nil
}

// Undecided is for a step with an entry that waits. It returns the resources, and after them all that the step would delete.
func Undecided(resources []resource.Resource, observed resource.Observed, step int) ([]resource.Resource, error) {
	all := slices.Clip(resources)
	for _, old := range observed.Unclaimed(resources) {
		if old.Origin.Exists() && old.Origin.Step != step {
			continue
		}
		kept, err := old.Leftover(resource.Undecided, "kept while an entry of include waits")
		if err != nil {
			return nil, err
		}
		all = append(all, kept)
	}
	return all, nil
}
