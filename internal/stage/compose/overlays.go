package compose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// maxOverlays bounds the bytes of all overlays and templates. A claim's list multiplies them.
const maxOverlays = 16 << 20

// numbers lists those of the Input's kustomizations: 0 for the root, and then the copies'.
func (o Options) numbers() []int {
	numbers := []int{0}
	for i := range o.Copies {
		numbers = append(numbers, i+1)
	}
	return numbers
}

// evaluate puts the overlays that have these numbers into a request, with their templates. It also
// returns where each of Flux's variables came from.
func (p Plan) evaluate(scope expr.Scope, request *build.Request, numbers []int) (all map[int]*overlay.Root, sources map[string]string, err error) {
	var substitutes *expr.Substitutes
	if p.Input.Substitute != nil {
		if substitutes, err = scope.Substitutes(p.Input.Substitute); err != nil {
			return nil, nil, err
		}
	}
	all, size := map[int]*overlay.Root{}, 0
	request.Templates = slices.DeleteFunc(slices.Clone(request.Templates), func(t build.Template) bool { return slices.Contains(numbers, t.Copy) })
	for _, number := range numbers {
		root, err := p.evaluateOne(p.Copies.Scope(scope, number), number, substitutes)
		if err != nil {
			return nil, nil, cmp.Or(checkMissing(substitutes), err)
		}
		all[number] = root
		request.Exposure.Add(root.Exposure)
		size += root.Size()
		for _, t := range root.Templates {
			t.Copy = number
			request.Templates, size = append(request.Templates, t), size+t.Root.Size()
		}
		switch {
		case size > maxOverlays:
			return nil, nil, fmt.Errorf("the kustomizations and templates have over %d MiB once they are evaluated; move what the copies share into a plain base", maxOverlays>>20)
		case number > 0:
			c := p.Copies[number-1]
			request.Copies[number-1] = build.Copy{Root: root.Root, Item: c.Key, Name: c.At.String(), Entry: c.Digest}
		case p.Input.Kustomization != nil:
			request.Root = &root.Root
		}
	}
	return all, substitutes.Sources(), checkMissing(substitutes)
}

func (p Plan) evaluateOne(scope expr.Scope, number int, substitutes *expr.Substitutes) (root *overlay.Root, err error) {
	switch {
	case number > 0:
		c := p.Copies[number-1]
		if root, err = p.Overlays.Entries[c.Index].Evaluate(scope, c.At.Field("kustomization"), p.Tree); err != nil {
			return nil, err
		}
		if err := p.addTemplates(scope, root, substitutes); err != nil {
			return nil, fmt.Errorf("%s: %w", c.At, err)
		}
		return root, nil
	case p.Input.Kustomization != nil:
		if root, err = p.Overlays.Root.Evaluate(scope, expr.Path{"kustomization"}, p.Tree); err != nil {
			return nil, err
		}
	case p.hasTemplates():
		root = p.treesRoot()
	default:
		root = overlay.NewRoot()
	}
	return root, p.addTemplates(scope, root, substitutes)
}

func (o Options) checkNamesResources() error {
	in := o.Input
	for i, entry := range in.Include {
		if !overlay.NamesResources(entry.Kustomization) {
			return fmt.Errorf("include[%d].kustomization: names no resources, and an overlay changes only its own; add resources", i)
		}
	}
	if in.Kustomization != nil && !in.IncludeDesired && in.Include == nil && !overlay.NamesResources(in.Kustomization) {
		return errors.New("kustomization: names no resources, and an empty build would delete every live one; add resources, or set includeDesired")
	}
	return nil
}

// checkOrigins refuses two overlays of the Input that give resources of one origin.
// An entry's position is not on record, so nothing would tell those apart later.
func (o Options) checkOrigins(result *build.Result) error {
	if len(o.Copies) == 0 {
		return nil
	}
	name := func(number int) string {
		if number == 0 {
			return "the root"
		}
		return o.Copies[number-1].At.String()
	}
	owners := make(map[string]int, len(result.Resources))
	for i := range result.Resources {
		built := &result.Resources[i]
		if built.EarlierKey != "" {
			continue
		}
		origin := built.Origin()
		origin.Final, origin.Hash, origin.Pin, origin.Entry = "", "", "", ""
		record := origin.String()
		if other, taken := owners[record]; taken && other != built.Place.Copy {
			return fmt.Errorf("%s and %s both have the %s %s, from the same place; give the entries different values of key",
				name(min(other, built.Place.Copy)), name(max(other, built.Place.Copy)), built.Kind, built.WrittenName)
		}
		owners[record] = built.Place.Copy
	}
	return nil
}
