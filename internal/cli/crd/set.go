package crd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// A Set holds the definitions of custom kinds: those in some files, and then those
// of a cluster. A nil Set has none. It is safe for concurrent use.
type Set struct {
	files map[schema.GroupKind]object
	api   *live.API
	// offline has only the files.
	offline *Set

	mu      sync.Mutex
	schemas map[schema.GroupVersionKind]*Schema
}

// NewSet returns the CRDs and XRDs under a path, and those of a cluster. Either may be missing.
func NewSet(path string, api *live.API) (*Set, error) {
	s := &Set{files: map[schema.GroupKind]object{}, api: api, schemas: map[schema.GroupVersionKind]*Schema{}}
	s.offline = &Set{files: s.files, schemas: map[schema.GroupVersionKind]*Schema{}}
	if path == "" {
		return s, nil
	}
	objects, err := live.ReadObjects(path)
	if err != nil {
		return nil, err
	}
	for _, o := range objects {
		if o["kind"] == "CustomResourceDefinition" || isXRD(o) {
			s.files[definedBy(o)] = o
		}
	}
	if len(s.files) == 0 {
		return nil, fmt.Errorf("%s holds no CustomResourceDefinition", path)
	}
	return s, nil
}

func definedBy(definition object) schema.GroupKind {
	return schema.GroupKind{Group: fieldpath.String(definition, "spec", "group"), Kind: fieldpath.String(definition, "spec", "names", "kind")}
}

// Elsewhere returns the Set for another cluster, of whose kinds the control plane knows nothing.
func (s *Set) Elsewhere() *Set {
	if s == nil || s.api == nil {
		return s
	}
	return s.offline
}

// OpenAPI returns the schema that a function gets for a kind, or nil.
func (s *Set) OpenAPI(_ context.Context, kind schema.GroupVersionKind) (live.Object, error) {
	if s == nil {
		return nil, nil //nolint:nilnil // There is none.
	}
	for _, version := range fieldpath.Objects(s.files[kind.GroupKind()], "spec", "versions") {
		if version["name"] == kind.Version {
			return fieldpath.Object(version, "schema", "openAPIV3Schema"), nil
		}
	}
	if s.api == nil {
		return nil, nil //nolint:nilnil // There is none.
	}
	return s.api.OpenAPI(kind)
}

// Called returns the definition in the files that has a name, if there is one.
func (s *Set) Called(name string) []live.Object {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(s.files)), func(o object) bool { return resource.NameOf(o) != name })
}

// Of returns the schema of a custom kind, or nil if the Set has no definition of it.
func (s *Set) Of(ctx context.Context, kind schema.GroupVersionKind) (*Schema, error) {
	if s == nil || isBuiltIn(kind) {
		return nil, nil //nolint:nilnil // There is none.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, asked := s.schemas[kind]; asked {
		return known, nil
	}
	definition := s.files[kind.GroupKind()]
	var found *Schema
	var err error
	if definition == nil && s.api != nil {
		definition, err = s.api.CRD(ctx, kind)
	}
	if definition != nil {
		found, err = schemaIn(definition, kind.Version)
	}
	if err == nil {
		s.schemas[kind] = found
	}
	return found, err
}

func schemaIn(definition object, version string) (*Schema, error) {
	if isXRD(definition) {
		xrd, err := parseXRD(definition, version)
		if err != nil {
			return nil, err
		}
		return xrd.Schema, nil
	}
	typed := &extv1.CustomResourceDefinition{}
	if err := convert(definition, typed); err != nil {
		return nil, fmt.Errorf("the CRD of %s: %w", definedBy(definition).Kind, err)
	}
	return newSchema(typed, version)
}

func convert(o object, typed any) error {
	text, err := json.Marshal(o)
	return errors.Join(err, json.Unmarshal(text, typed))
}

// Check says why the API server would refuse a desired resource. Old is the live one
// or nil, and applied what Crossplane last applied to that. Known is false if no
// definition of the kind is at hand, so that only the metadata was checked.
func (s *Set) Check(ctx context.Context, desired, old, applied object, holes ...build.Hole) (faults []string, known bool, err error) {
	kind := resource.KindOf(desired)
	faults = checkMetadata(desired)
	if isBuiltIn(kind) {
		return append(faults, checkBuiltIn(desired)...), true, nil
	}
	if !strings.Contains(kind.Group, ".") { // A CRD's group has a dot.
		return append(faults, fmt.Sprintf("Kubernetes has no kind %s in %s", kind.Kind, kind.GroupVersion())), true, nil
	}
	custom, err := s.Of(ctx, kind)
	switch {
	case errors.Is(err, ErrNoVersion) || errors.Is(err, live.ErrNotServed):
		return append(faults, err.Error()), true, nil
	case custom == nil:
		return faults, false, err
	}
	stored := runtime.DeepCopyJSON(desired)
	// Server-side apply refuses a field that a plain update would only drop.
	faults = append(faults, unknownFields(custom.Store(stored))...)
	if resource.KindOf(old) != kind {
		return append(faults, custom.Validate(ctx, stored, nil, holes...)...), true, nil
	}
	stored = crossplane.AfterApply(runtime.DeepCopyJSON(old), applied, runtime.DeepCopyJSON(desired))
	custom.Store(stored)
	return append(faults, custom.Validate(ctx, stored, old)...), true, nil
}
