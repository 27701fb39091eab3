package review

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// validateWaiting validates what each resource that waits has so far.
func (r Reviewer) validateWaiting(ctx context.Context, result pipeline.Result, review *Review) error {
	for _, res := range result.Resources() {
		if !res.Waits() {
			continue
		}
		s := subject{key: res.Key, content: res.Content.Object(), holes: res.Holes, isRemote: res.Cluster != ""}
		if err := r.validate(ctx, &s, review); err != nil {
			return fmt.Errorf("%s: %w", res.Key, err)
		}
	}
	return nil
}

// misreadings finds the fields that expressions read in observed, and that the resource's kind lacks.
func (r Reviewer) misreadings(ctx context.Context, result pipeline.Result, made map[string]resource.Resource) []string {
	if r.CRDs == nil {
		return nil
	}
	var faults []string
	for key, readings := range result.Readings(expr.Observed) {
		for _, reading := range readings {
			faults = append(faults, misread(reading, r.crdsFor(subject{isRemote: made[key].Cluster != ""}).TypeOf(ctx, made[key].GroupVersionKind), made[key].Kind)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(faults)))
}

func misread(reading *expr.Reading, t *expr.Type, kind string) []string {
	if t == nil {
		return nil
	}
	var faults []string
	for name, field := range reading.Fields {
		known, has := t.Field(name)
		if !has {
			fault := fmt.Sprintf("%s: a %s has no field %s", field.Where, kind, strings.TrimPrefix(t.Name+"."+name, "."))
			if len(t.Fields) > 0 {
				fault += "; there it has " + value.Some(nearestFirst(name, value.Keys(t.Fields)))
			}
			faults = append(faults, fault)
		}
		faults = append(faults, misread(field, known, kind)...)
	}
	// A loop over a map gives its keys.
	for _, entry := range slices.AppendSeq(slices.Clone(reading.Each), maps.Values(reading.At)) {
		if t.IsList {
			faults = append(faults, misread(entry, t.Entry, kind)...)
		}
	}
	return faults
}

// nearestFirst puts the names first that start as a misspelt one does, as a message lists only a few.
func nearestFirst(misspelt string, names []string) []string {
	common := func(name string) (n int) {
		for n < min(len(name), len(misspelt)) && strings.EqualFold(name[n:n+1], misspelt[n:n+1]) {
			n++
		}
		return n
	}
	slices.SortStableFunc(names, func(a, b string) int { return common(b) - common(a) })
	return names
}
