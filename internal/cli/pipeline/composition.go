package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

type object = map[string]any

// A Composition is a pipeline for one kind of XR.
type Composition struct {
	Name     string
	Labels   live.Object
	Composes schema.GroupVersionKind

	steps []step
}

// A step is one entry of spec.pipeline.
type step struct {
	name, function string
	isOurs         bool
	written        object
	input          *structpb.Struct
}

// ReadComposition returns the only Composition in a file.
func ReadComposition(path string) (Composition, error) {
	o, err := live.ReadOne(path, "Composition", func(o object) bool { return o["kind"] == "Composition" })
	if err != nil {
		return Composition{}, err
	}
	c, err := ParseComposition(o)
	if err != nil {
		return Composition{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// ParseComposition returns the Composition that an object is.
func ParseComposition(o object) (Composition, error) {
	c := Composition{
		Name: resource.NameOf(o), Labels: fieldpath.Object(o, "metadata", "labels"), Composes: resource.KindOf(fieldpath.Get(o, "spec", "compositeTypeRef")),
	}
	for _, written := range fieldpath.Objects(o, "spec", "pipeline") {
		s := step{name: fieldpath.String(written, "step"), function: fieldpath.String(written, "functionRef", "name"), written: written}
		s.isOurs = v1beta1.IsOurStep(fieldpath.String(written, "input", "apiVersion"), s.function)
		if input := fieldpath.Object(written, "input"); input != nil {
			var err error
			if s.input, err = structpb.NewStruct(input); err != nil {
				return Composition{}, fmt.Errorf("step %s: %w", s.name, err)
			}
		}
		c.steps = append(c.steps, s)
	}
	if len(c.steps) == 0 {
		return Composition{}, errors.New("the Composition has no spec.pipeline")
	}
	return c, nil
}

// checkNames refuses a flag that names no step or function, as a typo would otherwise change what is run.
func (c Composition) checkNames(flag string, given []string, nameOf func(step) string) error {
	var names []string
	for _, s := range c.steps {
		names = append(names, nameOf(s))
	}
	for _, name := range given {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s: the pipeline has no %s; it has %s", flag, name, value.Some(slices.Compact(slices.Sorted(slices.Values(names)))))
		}
	}
	return nil
}

// checkExpressions returns the variables that this function's steps read. It
// refuses a field that the XR's type lacks.
func (c Composition) checkExpressions(xr *expr.Type) (expr.Variables, error) {
	compiler, err := expr.NewCompiler(1) // Nothing is evaluated.
	if err != nil {
		return 0, err
	}
	var names expr.Variables
	var errs []error
	for _, s := range c.steps {
		if !s.isOurs {
			continue
		}
		checker, scope := compiler.NewChecker(xr)
		checkInput(scope, fieldpath.Object(s.written, "input"), v1beta1.ExpressionFields, nil)
		names |= checker.Names
		for _, fault := range checker.Faults {
			errs = append(errs, fmt.Errorf("step %s: %s", s.name, fault))
		}
	}
	return names, errors.Join(errs...)
}

// checkInput checks an Input, or an entry of its include.
func checkInput(scope expr.TypeScope, input object, fields []string, at expr.Path) {
	scope = scope.WithLocals(fieldpath.Object(input, "locals"), at.Field("locals"))
	for _, field := range fields {
		if field != "locals" && field != "include" {
			scope.Check(input[field], at.Field(field))
		}
	}
	for i, entry := range fieldpath.Objects(input, "include") {
		at, item := at.Field("include").Index(i), v1beta1.Include{As: fieldpath.String(entry, "as")}.ItemName()
		checkInput(scope.WithItem(item, scope.Check(entry["forEach"], at.Field("forEach"))), entry, value.Keys(entry), at)
	}
}

// mayFetchSecrets reports whether a step has credentials, or can have Crossplane fetch a Secret.
func (s step) mayFetchSecrets() bool {
	merges := slices.Concat(fieldpath.Objects(s.written, "input", "env"), fieldpath.Objects(s.written, "input", "include", "env"))
	return s.written["credentials"] != nil || s.written["requirements"] != nil || fieldpath.Get(s.written, "input", "required") != nil ||
		slices.ContainsFunc(merges, func(m object) bool { return m["allowValueFrom"] != nil })
}
