package compose

import (
	"errors"
	"fmt"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// maxOverlays bounds the bytes of all copies' overlays. A claim's list multiplies them.
const maxOverlays = 16 << 20

// overlays lists the numbers of the Input's kustomizations: 0 for the root, and then the copies'.
func (o Options) overlays() []int {
	var numbers []int
	if o.Input.Kustomization != nil {
		numbers = append(numbers, 0)
	}
	for i := range o.Copies {
		numbers = append(numbers, i+1)
	}
	return numbers
}

// evaluate puts the overlays that have these numbers into a request.
func (o Options) evaluate(scope expr.Scope, request *build.Request, numbers []int) (map[int]overlay.Root, error) {
	all, size := map[int]overlay.Root{}, 0
	for _, number := range numbers {
		written, at := o.Input.Kustomization, expr.Path{"kustomization"}
		if number > 0 {
			written, at = o.Copies[number-1].Entry.Kustomization, o.Copies[number-1].At.Field("kustomization")
		}
		root, err := overlay.Evaluate(o.Copies.Scope(scope, number), written, at, o.Tree)
		if err != nil {
			return nil, err
		}
		all[number] = root
		request.Exposure.Add(root.Exposure)
		if number == 0 {
			request.Root = &root.Root
			continue
		}
		c := o.Copies[number-1]
		request.Copies[number-1] = build.Copy{Root: root.Root, Item: c.Key, Name: c.At.String(), Entry: c.Digest}
		if size += root.Size(); size > maxOverlays {
			return nil, fmt.Errorf("%s: takes the copies' kustomizations past %d MiB; move what they share into a base", c.At, maxOverlays>>20)
		}
	}
	return all, nil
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
