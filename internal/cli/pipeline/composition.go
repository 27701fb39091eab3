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

// checkSkipped refuses a name of no step, as a typo would otherwise change what is run.
func (c Composition) checkSkipped(given []string) error {
	for _, name := range given {
		if !slices.Contains(c.StepNames(), name) {
			return fmt.Errorf("--skip-step: the pipeline has no %s; it has %s", name, value.Some(slices.Sorted(slices.Values(c.StepNames()))))
		}
	}
	return nil
}

// StepNames returns the names of its steps, in order.
func (c Composition) StepNames() []string {
	names := make([]string, len(c.steps))
	for i, s := range c.steps {
		names[i] = s.name
	}
	return names
}
