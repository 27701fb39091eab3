// Package diff runs a Composition for every live XR of its kind, and compares
// the results with what Crossplane last applied.
package diff

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
)

type object = map[string]any

// atOnce XRs keep a cluster's API server and the workers busy, and overload neither.
const atOnce = 8

// Options say what is compared.
type Options struct {
	Runner   *pipeline.Runner
	Cluster  live.Cluster
	Reviewer review.Reviewer
	// Admit is the schema that each XR must pass first, or nil.
	Admit *crd.Schema
	// Server, if set, judges each apply as a dry run.
	Server *live.API
	// Progress is told of each XR that is done, by one caller at a time.
	Progress func(done, all int)
}

type differ struct {
	Options

	// live runs the Composition that is in the cluster. It is nil if that is not at hand.
	live *pipeline.Runner

	// common holds the findings that are the same for every XR.
	once   sync.Once
	common []string
	// nested has the differ for each Composition of a nested XR, or nil if that cannot be run.
	nested sync.Map
}

// Run returns the report. An error is about no XR in particular.
func Run(ctx context.Context, o Options) (*Report, error) {
	xrs, notes, err := o.choose(ctx)
	if err != nil {
		return nil, err
	}
	d := &differ{Options: o}
	d.findLive(ctx)

	outcomes, done := make([]outcome, len(xrs)), 0
	var group errgroup.Group
	var progress sync.Mutex
	group.SetLimit(atOnce)
	for i, xr := range xrs {
		group.Go(func() error {
			outcomes[i], xrs[i] = d.compareXR(ctx, xr, ancestry{isPlain: true}), nil
			progress.Lock()
			defer progress.Unlock()
			done++
			o.Progress(done, len(xrs))
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return newReport(o.Runner.Composes.Kind, outcomes, notes, d.common), nil
}

// choose returns the XRs that the Composition would be run for, in order, and says which it leaves out.
func (o Options) choose(ctx context.Context) (xrs []object, notes []string, err error) {
	kind, name := o.Runner.Composes, o.Runner.Name
	all, err := o.Cluster.All(ctx, kind)
	if err != nil {
		return nil, nil, err
	}
	if dump, isDump := o.Cluster.(*live.Dump); isDump {
		if len(all) == 0 {
			return nil, nil, fmt.Errorf("the dump has no %s; it needs the XRs themselves, not only their claims or resources", kind.GroupKind())
		}
		if missing := dump.MissingOwners(kind.GroupKind()); len(missing) > 0 {
			notes = append(notes, "left out, as the dump has their resources but not the XRs themselves: "+value.Some(missing))
		}
	}
	slices.SortFunc(all, func(a, b object) int { return strings.Compare(live.IDOf(a).Path(), live.IDOf(b).Path()) })
	all = slices.DeleteFunc(all, func(xr object) bool { return fieldpath.Get(xr, "metadata", "deletionTimestamp") != nil })

	xrs = slices.DeleteFunc(slices.Clone(all), func(xr object) bool {
		uses := fieldpath.String(live.Machinery(xr, "compositionRef", "name"))
		return name != "" && uses != "" && uses != name
	})
	switch others := len(all) - len(xrs); {
	case others == 0:
		return xrs, notes, nil
	case len(xrs) == 0:
		return all, append(notes, "no XR uses the Composition "+name+" yet, so this is what moving each to it would do"), nil
	default:
		return xrs, append(notes, fmt.Sprintf("left out, as they use another Composition: %d of %d XRs", others, len(all))), nil
	}
}

// findLive looks for the Composition that made the live resources. Only it can tell which of their values are secrets.
func (d *differ) findLive(ctx context.Context) {
	if d.Runner.Name == "" {
		return
	}
	// Without it, old values are hidden.
	found, _ := d.Cluster.Select(ctx, requirement.Selector{APIVersion: "apiextensions.crossplane.io/v1", Kind: "Composition", Name: d.Runner.Name})
	for _, o := range found {
		if c, err := pipeline.ParseComposition(o); err == nil {
			d.live = d.Runner.For(c)
		}
	}
}
