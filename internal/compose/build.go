package compose

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/overlay"
)

// A Builder runs Kustomize. Owner identifies the Composition that asks.
type Builder interface {
	Build(ctx context.Context, req build.Request, owner func() string) (*build.Result, error)
}

// Build adds the tree's resources to the step, each under its key.
//
// Keys come from a build, and live data is found by key. So the first build
// sees no live data, and alone decides what exists. A second one fills in
// live values and live names, if there are any. Both are cached.
func (s *Step) Build(ctx context.Context, builder Builder, files map[string]string) error {
	if len(files) == 0 && s.in.Kustomization == nil {
		s.Scope.Observe(s.resolve)
		return nil
	}
	req, err := s.request(files)
	if err != nil {
		return err
	}
	pending, err := s.evaluate(&req)
	if err != nil {
		return err
	}
	result, err := builder.Build(ctx, req, s.owner)
	if err != nil {
		return err
	}
	if err := s.place(result); err != nil {
		return err
	}

	s.Scope.Observe(s.resolve)
	if pending {
		if _, err := s.evaluate(&req); err != nil {
			return err
		}
	}
	if req.Renames = s.liveNames(); pending || len(req.Renames) > 0 {
		if result, err = builder.Build(ctx, req, s.owner); err != nil {
			return err
		}
		if err := s.refill(result); err != nil {
			return err
		}
	}

	s.warnings = append(s.warnings, result.Warnings...)
	for _, r := range s.Resources {
		if r.built != nil {
			r.holes = slices.Clone(r.built.Holes)
		}
	}
	return nil
}

func (s *Step) request(files map[string]string) (build.Request, error) {
	req := build.Request{Kinds: s.in.Kinds, Stock: s.in.Stock, Files: files}
	if !s.in.IncludeDesired {
		if s.in.Kustomization != nil && !overlay.NamesResources(s.in.Kustomization) {
			return req, errors.New("kustomization: names no resources, and an empty build would delete every live one; add resources, or set includeDesired")
		}
		return req, nil
	}
	for _, r := range s.Resources {
		if slices.Contains(s.kept, r.Key) {
			continue
		}
		// The overlay must see the same name whether or not an earlier step has put back a live one.
		if r.BuiltName != r.Name && r.Name != "" {
			fieldpath.Object(r.Object(), "metadata")["name"] = r.BuiltName
		}
		object, err := json.Marshal(r.Object())
		if err != nil {
			return req, fmt.Errorf("%s: %w", r.Key, err)
		}
		req.Earlier = append(req.Earlier, build.Earlier{Key: r.Key, JSON: object, Holes: r.holes})
	}
	return req, nil
}

func (s *Step) evaluate(req *build.Request) (pending bool, err error) {
	if s.in.Kustomization == nil {
		return false, nil
	}
	root, err := overlay.Evaluate(s.Scope, s.in.Kustomization)
	req.Root = &root.Root
	return root.Pending, err
}

// owner is the same for all XRs of a Composition's step.
func (s *Step) owner() string {
	input, _ := proto.MarshalOptions{Deterministic: true}.Marshal(s.req.GetInput()) // It was just unmarshalled.
	sum := sha256.Sum256(input)
	return string(sum[:])
}

// place makes resources of the first build's result.
func (s *Step) place(result *build.Result) error {
	earlier := make(map[string]*Resource, len(s.Resources))
	for _, r := range s.Resources {
		earlier[r.Key] = r
	}
	own := make([]*Resource, 0, len(result.Resources))
	for i := range result.Resources {
		built := &result.Resources[i]
		r := earlier[built.EarlierKey]
		if r == nil {
			r = &Resource{Pin: built.Pin, WrittenName: built.WrittenName}
			own = append(own, r)
		}
		r.take(built)
	}
	// The overlay may have deleted what it was given.
	s.Resources = slices.DeleteFunc(s.Resources, func(r *Resource) bool {
		return s.in.IncludeDesired && r.built == nil && !slices.Contains(s.kept, r.Key)
	})
	return s.assignKeys(own)
}

func (r *Resource) take(built *build.Resource) {
	r.built, r.object = built, nil
	r.GroupVersionKind = schema.FromAPIVersionAndKind(built.APIVersion, built.Kind)
	if !built.Nameless {
		r.Name, r.BuiltName = built.Name, cmp.Or(built.RenamedFrom, built.Name)
	}
}

// liveNames lists the live resources that the tree would call something else.
// Crossplane keeps their names silently, which would break every reference.
func (s *Step) liveNames() []build.Rename {
	var renames []build.Rename
	for _, r := range s.Resources {
		if r.built == nil || r.Live == nil {
			continue
		}
		if live := textAt(r.Live, "metadata", "name"); live != "" && live != r.Name && !r.built.Nameless {
			renames = append(renames, build.Rename{
				From: build.ID{APIVersion: r.built.APIVersion, Kind: r.Kind, Namespace: r.built.Namespace, Name: stem(r.built)}, To: live,
			})
		}
	}
	return renames
}

// stem returns the name that the tree gives a resource, without any hash.
func stem(built *build.Resource) string {
	if built.RenamedFrom != "" {
		return built.RenamedFrom
	}
	if built.Hash != "" {
		return strings.TrimSuffix(built.Name, "-"+built.Hash)
	}
	return built.Name
}

// refill takes the second build's content, which must be for the same resources.
func (s *Step) refill(result *build.Result) error {
	type identity struct{ apiVersion, kind, namespace, stem, hash, pin string }
	identify := func(b *build.Resource, renamed bool) identity {
		id := identity{b.APIVersion, b.Kind, b.Namespace, stem(b), b.Hash, b.Pin}
		if renamed {
			id.hash = ""
		}
		return id
	}
	changed := func(b *build.Resource) error {
		return fmt.Errorf("%s %s comes, goes or is renamed with live data: %s", b.Kind, b.Name, build.IdentityRule)
	}

	second := make(map[identity]*build.Resource, len(result.Resources))
	for i := range result.Resources {
		built := &result.Resources[i]
		second[identify(built, built.RenamedFrom != "")] = built
	}
	for _, r := range s.Resources {
		if r.built == nil {
			continue
		}
		id := identify(r.built, false)
		if second[id] == nil {
			id = identify(r.built, true)
		}
		if second[id] == nil {
			return changed(r.built)
		}
		r.take(second[id])
		delete(second, id)
	}
	for i := range result.Resources {
		if built := &result.Resources[i]; second[identify(built, built.RenamedFrom != "")] != nil {
			return changed(built)
		}
	}
	return nil
}
