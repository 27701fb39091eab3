// Package compose builds a step's tree into resources, in two builds.
//
// Keys come from a build, and observed resources are found by key. So the first
// build cannot see observed data: each such value is a hole in it, and it alone
// decides which resources exist. Once those have keys, a second build fills the
// holes and puts in the names that the resources have in the cluster.
package compose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/include"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/expr/template"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Options are what both builds work from.
type Options struct {
	Builder  build.Builder
	Input    *v1beta1.Input
	Overlays overlay.Overlays
	Tree     build.Tree
	// Owner is the same for all XRs of one Composition's step.
	Owner string
	// Position counts the earlier steps of this function, and Step those that have a tree.
	Step, Position int
	// Copies are those of the Input's include.
	Copies include.Copies
	// Waits has a hole for each entry that makes none for now.
	Waits []build.Hole
	// Exposure starts as that of the earlier steps' secrets, and each build adds to it.
	Exposure *build.Exposure
}

// A Plan is the outcome of the first build.
type Plan struct {
	Options
	// Resources are the earlier steps', and then this step's, which have no keys yet.
	Resources []resource.Resource
	// Substitutes says where each of Flux's variables came from.
	Substitutes map[string]string

	request build.Request
	first   *build.Result
	// roots are the evaluated overlays, by number: 0 for the root, or a copy's.
	roots map[int]*overlay.Root
	// index is that of the tree, which most steps never need.
	index func() (*template.Index, error)
}

// Plan runs the first build. Scope must not see observed resources.
func (o Options) Plan(ctx context.Context, scope expr.Scope, earlier []resource.Resource) (Plan, error) {
	includes, index := o.Input.Include != nil, sync.OnceValues(func() (*template.Index, error) { return template.IndexOf(ctx, o.Tree, o.Input) })
	if len(o.Input.Templates) > 0 {
		if _, err := index(); err != nil {
			return Plan{}, err
		}
	}
	if len(o.Tree.Files) == 0 && o.Input.Kustomization == nil && !includes {
		return Plan{Resources: earlier, Options: o, first: &build.Result{}, index: index}, nil
	}
	if err := o.checkNamesResources(); err != nil {
		return Plan{}, err
	}
	plan := Plan{Options: o, index: index, request: build.Request{
		Tree: o.Tree, Step: o.Step, Kinds: o.Input.Kinds, Stock: o.Input.Stock, Includes: includes, Copies: make([]build.Copy, len(o.Copies)),
	}}
	if o.Position != o.Step {
		plan.request.Position = o.Position
	}
	if o.Input.IncludeDesired {
		plan.request.Exposure = *o.Exposure
	}
	var err error
	if plan.roots, plan.Substitutes, err = plan.evaluate(scope, &plan.request, o.numbers()); err != nil {
		return Plan{}, err
	}
	for _, r := range earlier {
		if !o.includes(r) {
			continue
		}
		included, err := forBuild(r)
		if err != nil {
			return Plan{}, fmt.Errorf("%s: %w", r.Key, err)
		}
		plan.request.Earlier = append(plan.request.Earlier, included)
	}

	if plan.first, err = plan.build(ctx, plan.request); err != nil {
		return Plan{}, err
	}
	if plan.Resources, err = plan.combine(earlier); err != nil {
		return Plan{}, err
	}
	return plan, o.checkOrigins(plan.first)
}

// build runs the Builder, and notes where that has taken the secrets.
func (p Plan) build(ctx context.Context, request build.Request) (*build.Result, error) {
	result, err := p.Builder.Build(ctx, request, p.Owner)
	if err == nil {
		p.Exposure.Add(result.Exposure)
	}
	return result, err
}

// includes reports whether an earlier step's resource joins the build.
func (o Options) includes(r resource.Resource) bool {
	return o.Input.IncludeDesired && !r.Class.IsLeftover()
}

func forBuild(r resource.Resource) (build.Earlier, error) {
	object := r.Unmoved()
	// An earlier step may have put back the observed name. This step's prefix
	// must go on the same name as it did when the resource was new.
	if r.Name != "" {
		fieldpath.Object(object, "metadata")["name"] = r.BuiltName
	}
	text, slots, err := overlay.Earlier(object)
	return build.Earlier{Key: r.Key, JSON: text, Slots: slots, Holes: r.Holes}, err
}

// combine returns the earlier resources as the build left them, and then the build's own.
func (p Plan) combine(earlier []resource.Resource) ([]resource.Resource, error) {
	result, rebuilt := p.first, map[string]*build.Resource{}
	for i := range result.Resources {
		if built := &result.Resources[i]; built.EarlierKey != "" {
			rebuilt[built.EarlierKey] = built
		}
	}
	resources := slices.Grow([]resource.Resource(nil), len(earlier)+len(result.Resources)-len(rebuilt))
	for _, r := range earlier {
		switch {
		case !p.includes(r):
			resources = append(resources, r)
		case rebuilt[r.Key] != nil: // Otherwise a patch has deleted it.
			resources = append(resources, withBuilt(r, rebuilt[r.Key]))
		}
	}
	for i := range result.Resources {
		if built := &result.Resources[i]; built.EarlierKey == "" {
			r := resource.Resource{Class: resource.ThisStep, Pin: built.Pin, WrittenName: built.WrittenName, Item: built.Place.Item, Live: resource.NotLive}
			if number := built.Place.Copy; number > 0 {
				r.Copy = p.Copies[number-1].At.String()
			}
			r, err := p.withMakers(withBuilt(r, built))
			if err != nil {
				return nil, err
			}
			resources = append(resources, r)
		}
	}
	return resources, nil
}

// withBuilt returns r with the content that a build gave it.
func withBuilt(r resource.Resource, built *build.Resource) resource.Resource {
	r.InBuild, r.Facts, r.Content, r.Holes = true, &built.Facts, resource.EncodedContent(built.Body), built.Holes
	r.GroupVersionKind = schema.FromAPIVersionAndKind(built.APIVersion, built.Kind)
	r.Namespace = built.FinalNamespace()
	if !built.Nameless {
		r.Name, r.BuiltName = built.Name, cmp.Or(built.RenamedFrom, built.Name)
	}
	return r
}
