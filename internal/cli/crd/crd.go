// Package crd does to an object what an API server would: it applies a
// definition's defaults, prunes and validates, with the API server's own libraries.
package crd

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

type object = map[string]any

// ErrNoVersion is for a version that a definition does not serve.
var ErrNoVersion = errors.New("does not serve that version")

// A Schema is one version of a custom kind. It is safe for concurrent use.
type Schema struct {
	Scope kinds.Scope

	structure *structural.Structural
	openAPI   validation.SchemaValidator
	rules     *cel.Validator
	fields    func() *expr.Type
}

func newSchema(definition *extv1.CustomResourceDefinition, version string) (*Schema, error) {
	i := slices.IndexFunc(definition.Spec.Versions, func(v extv1.CustomResourceDefinitionVersion) bool { return v.Name == version && v.Served })
	if i < 0 {
		return nil, fmt.Errorf("%s: the definition of %s %w", version, definition.Spec.Names.Kind, ErrNoVersion)
	}
	written := definition.Spec.Versions[i].Schema
	if written == nil || written.OpenAPIV3Schema == nil {
		return nil, fmt.Errorf("the definition of %s has no schema for %s", definition.Spec.Names.Kind, version)
	}
	s, props := &Schema{Scope: kinds.Scope(definition.Spec.Scope)}, &apiextensions.JSONSchemaProps{}
	var errs [3]error
	errs[0] = extv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(written.OpenAPIV3Schema, props, nil)
	s.structure, errs[1] = structural.NewStructural(props)
	s.openAPI, _, errs[2] = validation.NewSchemaValidator(props)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, fmt.Errorf("the schema of %s: %w", definition.Spec.Names.Kind, err)
	}
	s.fields = sync.OnceValue(func() *expr.Type { return typeOfResource(s.structure) })
	s.rules = cel.NewValidator(s.structure, true, celconfig.PerCallLimit)
	return s, nil
}

// Store changes o into what the API server would store, and returns the paths
// of the fields that the schema lacks.
func (s *Schema) Store(o object) (unknown []string) {
	unknown = pruning.PruneWithOptions(o, s.structure, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(o, s.structure)
	defaulting.Default(o, s.structure)
	return unknown
}

// Validate says why the API server would refuse a stored object. Old is the one
// that it replaces, or nil. What is wrong there already, and stays, is no fault. Nor is what a hole may yet mend.
func (s *Schema) Validate(ctx context.Context, o, old object, holes ...build.Hole) []string {
	return faultsOf(slices.DeleteFunc(s.validate(ctx, o, old), func(err *field.Error) bool {
		at := fieldpath.Fields(strings.Split(listIndex.ReplaceAllString(err.Field, ""), "."))
		return slices.ContainsFunc(holes, func(hole build.Hole) bool { return err.Field == "<nil>" || hole.Fields.Overlaps(at) })
	}))
}

var listIndex = regexp.MustCompile(`\[[^]]*\]`)

func (s *Schema) validate(ctx context.Context, o, old object) field.ErrorList {
	var errs field.ErrorList
	var previous any
	var options []cel.Option
	if old == nil {
		errs = validation.ValidateCustomResource(nil, o, s.openAPI)
	} else {
		both := common.NewCorrelatedObject(o, old, &model.Structural{Structural: s.structure})
		errs = validation.ValidateCustomResourceUpdate(nil, o, old, s.openAPI, validation.WithRatcheting(both))
		previous, options = old, []cel.Option{cel.WithRatcheting(both)}
	}
	errs = slices.Concat(errs, objectmeta.Validate(nil, o, s.structure, false), listtype.ValidateListSetsAndMaps(nil, s.structure, o))
	if len(errs) == 0 { // A rule may assume that the types are right.
		errs, _ = s.rules.Validate(ctx, nil, s.structure, o, previous, celconfig.RuntimeCELCostBudget, options...)
	}
	return errs
}

// HasConditions reports whether a resource's status can have conditions.
func (s *Schema) HasConditions() bool {
	o := object{"status": object{"conditions": []any{}}}
	s.Store(o)
	return fieldpath.Get(o, "status", "conditions") != nil
}

// faultsOf words errors without the values, which may be secrets or variables.
func faultsOf(errs field.ErrorList) []string {
	faults := make([]string, len(errs))
	for i, err := range errs {
		detail := err.Detail
		if _, after, found := strings.Cut(detail, " in body "); found {
			detail = strings.TrimSuffix(after, fmt.Sprintf(": %q", err.BadValue))
		}
		if detail == "" {
			detail = strings.ToLower(err.Type.String())
		}
		faults[i] = strings.TrimPrefix(err.Field+": ", "<nil>: ") + detail
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}

func unknownFields(paths []string) []string {
	faults := make([]string, len(paths))
	for i, path := range paths {
		faults[i] = path + ": unknown field"
	}
	return faults
}
