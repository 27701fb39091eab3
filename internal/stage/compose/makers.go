package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/include"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// withMakers returns one of this step's resources with what the evaluation of its overlay knows of it, and no build does.
func (p Plan) withMakers(r resource.Resource) (resource.Resource, error) {
	if r.Class != resource.ThisStep {
		return r, nil
	}
	place, root := r.Facts.Place, p.roots[r.Facts.Place.Copy]
	if root.Listed[place.First()] {
		r.Facts = new(*r.Facts) // They are the cache's.
		r.Facts.IsListed = true
	}
	written := overlay.Written{In: place.File, Kind: r.Kind, Namespace: r.Facts.WrittenNamespace, Name: r.WrittenName}
	if place.File == "" && len(place.Via) > 0 {
		written.In = place.Via[len(place.Via)-1]
	}
	maker, isMade := root.Made[written]
	if !isMade || !r.HoldsData() {
		return r, nil
	}
	r.Facts = new(*r.Facts)
	if maker.Loop != "" {
		r.Facts.Makers.Loop = p.loopDigest(maker.Loop)
	} else {
		r.Facts.Makers.NameFrom = value.Digest(maker.NameFrom)
	}
	var err error
	r.Content, err = r.Content.WithOrigin(r.Facts.Origin())
	return r, err
}

// loopDigest stands for a loop. If it reads a local, an edit of any could rename what it makes.
func (p Plan) loopDigest(written string) string {
	parts := []any{written}
	if strings.Contains(written, "locals") {
		parts = append(parts, p.Input.Locals)
		for _, entry := range p.Input.Include {
			parts = append(parts, entry.Locals)
		}
	}
	return value.Digest(parts)
}

// IsSwitchedOff reports whether the XR's data has taken a resource out of the build: its item has
// left its list or its loop, or its when is false. An edit of the expressions for those does not count.
func (p Plan) IsSwitchedOff(old build.Origin) bool {
	// Format 2 has an item on record, and no entry.
	isEntry := func(digest string) bool { return digest == old.Entry || old.Entry == "" }
	hasEntry := slices.ContainsFunc(p.Input.Include, func(entry v1beta1.Include) bool { return isEntry(include.Digest(&entry)) })
	hasCopy := slices.ContainsFunc(p.Copies, func(c include.Copy) bool { return c.Key == old.Item && isEntry(c.Digest) })
	return old.IsInCopy() && hasEntry && !hasCopy || old.Loop != "" && p.hasLoop(old.Loop)
}

func (p Plan) hasLoop(digest string) (found bool) {
	overlays := []any{p.Input.Kustomization}
	for _, entry := range p.Input.Include {
		overlays = append(overlays, entry.Kustomization)
	}
	if index, err := p.index(); err == nil && p.hasTemplates() {
		for _, root := range p.roots {
			files, _ := index.Reached(root.Paths) // They have been evaluated.
			for _, file := range files {
				overlays = append(overlays, file.Written)
			}
		}
	}
	_, _ = value.Map(overlays, func(leaf any) (any, error) { // It cannot fail.
		written := fmt.Sprint(leaf)
		found = found || expr.Has(written) && p.loopDigest(written) == digest
		return leaf, nil
	})
	return found
}
