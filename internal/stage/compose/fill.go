package compose

import (
	"context"
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Fill runs the second build, if it could differ from the first. Resources are
// the plan's, with their keys, and scope sees the observed resources.
func (p Plan) Fill(ctx context.Context, scope expr.Scope, resources []resource.Resource) (filled []resource.Resource, warnings []string, err error) {
	request := p.request
	request.Renames = observedNames(resources)
	late := slices.DeleteFunc(p.numbers(), func(number int) bool { return p.roots[number] == nil || len(p.roots[number].WaitsOn) == 0 })
	if len(late)+len(request.Renames) == 0 {
		return resources, p.warningsOf(p.first), nil
	}
	request.Copies = slices.Clone(request.Copies)
	roots, _, err := p.evaluate(scope, &request, late)
	if err != nil {
		return nil, nil, err
	}
	result, err := p.build(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	if filled, err = refill(resources, result); err != nil {
		return nil, nil, err
	}
	for i, r := range filled {
		r.Holes = withWaitsOn(withWaitsOn(r.Holes, roots[r.Facts.Place.Copy]), roots[0])
		if filled[i], err = p.withMakers(r); err != nil {
			return nil, nil, err
		}
	}
	return filled, p.warningsOf(result), nil
}

// withWaitsOn returns the holes with the resources that each waits on.
func withWaitsOn(holes []build.Hole, root *overlay.Root) []build.Hole {
	holes = slices.Clone(holes) // They are the cache's.
	for i, hole := range holes {
		if hole.On == nil && root != nil {
			holes[i].On = root.WaitsOn[hole.For]
		}
	}
	return holes
}

// observedNames lists the observed resources that the tree calls something
// else. Crossplane would silently keep their names, and leave every reference
// to them pointing at nothing.
func observedNames(resources []resource.Resource) []build.Rename {
	var renames []build.Rename
	for _, r := range resources {
		if !r.InBuild || r.Facts.Nameless || r.Live.Name == "" || r.Live.Name == r.Name {
			continue
		}
		from := r.Facts.ID
		from.Name = r.Facts.UnhashedName()
		renames = append(renames, build.Rename{From: from, To: r.Live.Name, Hash: r.Facts.Hash})
	}
	return renames
}

// An identity is what must be the same for a resource in both builds.
type identity struct {
	build.ID

	hash, pin string
}

func identityOf(built *build.Facts) identity {
	id := identity{ID: built.ID, hash: built.Hash, pin: built.Pin}
	id.Name = built.UnhashedName()
	return id
}

// refill gives each resource its content from the second build, which must have
// the same resources as the first.
func refill(resources []resource.Resource, second *build.Result) ([]resource.Resource, error) {
	unmatched := make(map[identity]*build.Resource, len(second.Resources))
	for i := range second.Resources {
		unmatched[identityOf(&second.Resources[i].Facts)] = &second.Resources[i]
	}
	resources = slices.Clone(resources)
	for i, r := range resources {
		if !r.InBuild {
			continue
		}
		id := identityOf(r.Facts)
		if unmatched[id] == nil {
			return nil, differs(r.Facts)
		}
		built := *unmatched[id]
		built.Scope = r.Facts.Scope // The cluster may have told that since the first build.
		resources[i] = withBuilt(r, &built)
		delete(unmatched, id)
	}
	for i := range second.Resources {
		if built := &second.Resources[i].Facts; unmatched[identityOf(built)] != nil {
			return nil, differs(built)
		}
	}
	return resources, nil
}

func differs(built *build.Facts) error {
	return fmt.Errorf("%s %s comes, goes or is renamed with observed data: %s", built.Kind, built.Name, build.IdentityRule)
}
