package diff

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// This file follows a change into a composed resource that is an XR itself.

const (
	// below joins the key of a nested XR and that of one of its resources.
	below = " > "
	// maxDepth ends a dump whose owners form a circle.
	maxDepth = 16
)

// An ancestry is what a nested XR takes over from those above it.
type ancestry struct {
	depth   int
	secrets []string
	// isPlain is set if none of them can have given it a secret before.
	isPlain bool
}

// follow compares a changed resource's own resources, if it is an XR. If it cannot, any of those may be deleted.
func (r *run) follow(ctx context.Context, c change, observed object, schema *crd.Schema) {
	if !live.IsXR(observed) {
		return
	}
	var applied object
	if resource.RecordsApplied(observed) {
		applied, _ = resource.AppliedTo(observed) // It has been compared.
	}
	xr := crossplane.AfterApply(runtime.DeepCopyJSON(observed), applied, runtime.DeepCopyJSON(r.applied[c.key]))
	if schema != nil {
		schema.Store(xr)
	}
	nested := r.differOf(ctx, xr)
	composed, err := r.Cluster.Composed(ctx, observed)
	if nested == nil || err != nil || len(composed.Unknown) > 0 || r.above.depth == maxDepth {
		r.changes = append(r.changes, change{action: Deleted, key: c.key, live: c.live, isPossible: true})
		return
	}
	o := nested.compareXR(ctx, xr, ancestry{depth: r.above.depth + 1, secrets: r.mask.secrets, isPlain: c.isPlain})
	for i := range o.changes {
		o.changes[i].key = c.key + below + o.changes[i].key
	}
	for _, messages := range [][]string{o.failures, o.notes} {
		for i := range messages {
			messages[i] = c.key + below + messages[i]
		}
	}
	r.inner = append(r.inner, o)
}

// differOf returns the differ for a nested XR, or nil if its Composition is not at hand or has a step that cannot be run.
func (d *differ) differOf(ctx context.Context, xr object) *differ {
	s := requirement.Selector{APIVersion: "apiextensions.crossplane.io/v1", Kind: "Composition", Name: fieldpath.String(live.Machinery(xr, "compositionRef", "name"))}
	if live.Machinery(xr, "compositionUpdatePolicy") == "Manual" || live.Machinery(xr, "compositionRevisionSelector") != nil {
		s.Kind, s.Name = "CompositionRevision", cmp.Or(fieldpath.String(live.Machinery(xr, "compositionRevisionRef", "name")), "unknown")
	}
	kind := resource.KindOf(xr).GroupKind()
	id := [3]string{kind.String(), s.Kind, s.Name}
	known, has := d.nested.Load(id)
	if !has {
		// With no name, the only one for its kind is meant. If it may not be read, it is not at hand.
		found, _ := d.Cluster.Select(ctx, s)
		var fitting []*differ
		for _, o := range found {
			if c, err := pipeline.ParseComposition(o); err == nil && c.Composes.GroupKind() == kind {
				runner := d.Runner.For(c)
				reviewer := review.Reviewer{CRDs: d.Reviewer.CRDs, IsAsked: d.Reviewer.IsAsked}
				fitting = append(fitting, &differ{Options: Options{Runner: runner, Cluster: d.Cluster, Reviewer: reviewer, Server: d.Server}, live: runner})
			}
		}
		if len(fitting) == 1 && fitting[0].Runner.RunsAll() {
			known = fitting[0]
		}
		d.nested.Store(id, known)
	}
	nested, _ := known.(*differ)
	return nested
}

// dropComposed notes the resources that go with a deleted one, if that is an XR.
func (r *run) dropComposed(ctx context.Context, key string, xr object, depth int) error {
	if !live.IsXR(xr) {
		return nil
	}
	composed, err := r.Cluster.Composed(ctx, xr)
	if len(composed.Unknown) > 0 || live.IsForbidden(err) || depth == maxDepth {
		r.notes, err = append(r.notes, key+" is an XR, and not all that goes with it is at hand to be listed"), nil
	}
	for _, o := range composed.Resources {
		if inner := key + below + live.KeyOf(o); err == nil && depth < maxDepth {
			r.changes = append(r.changes, change{action: Deleted, key: inner, live: live.IDOf(review.Itself(o))})
			err = r.dropComposed(ctx, inner, o, depth+1)
		}
	}
	return err
}
