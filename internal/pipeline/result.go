package pipeline

import (
	"fmt"
	"maps"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// Objects returns the XR and then each desired resource with its key, as
// `crossplane render` prints them.
func (r Result) Objects() ([]map[string]any, error) {
	observed := r.Observed.GetComposite().GetResource()
	namespace := resource.NamespaceOf(observed)
	xr := value.FromStruct(r.Desired.GetComposite().GetResource())
	xr["apiVersion"], xr["kind"] = fieldpath.Get(observed, "apiVersion"), fieldpath.Get(observed, "kind")
	xr["metadata"] = object{"name": resource.NameOf(observed)}

	objects := []object{xr}
	for _, key := range value.Keys(r.Desired.GetResources()) {
		o := value.FromStruct(r.Desired.GetResources()[key].GetResource())
		if err := set(o, key, "metadata", "annotations", v1beta1.AnnotationPin); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		objects = append(objects, o)
	}
	if namespace != "" {
		for _, o := range objects {
			fieldpath.Object(o, "metadata")["namespace"] = namespace
		}
	}
	return objects, nil
}

// Waiting says which resources still wait after the last step. It is empty if none does.
func (r Result) Waiting() string { return respond.Waiting(r.resources()) }

// Protected says which resources have left the build and are kept. It is empty if there are none.
func (r Result) Protected() string { return respond.Protected(r.resources()) }

// resources returns those that the last step leaves.
func (r Result) resources() []resource.Resource {
	if len(r.Steps) == 0 {
		return nil
	}
	return r.Steps[len(r.Steps)-1].Resources
}

// An Explanation says why a resource came out as it did. It holds no values.
type Explanation struct {
	KeyReason string
	// Copy names the entry of include and the item that it is from, if any.
	Copy string
	// Variables maps each variable to where its value came from.
	Variables           map[string]string
	WaitsFor, DependsOn []string
	// Protected is set if it would outlast its place in the build, and Leftover if it has.
	Protected, Leftover bool
}

// Explanations returns one for each resource that is desired or held back, by key.
func (r Result) Explanations() map[string]Explanation {
	all := map[string]Explanation{}
	for _, step := range r.Steps {
		for _, res := range step.Resources {
			e, seen := all[res.Key]
			// A later step may claim what an earlier one only kept.
			if !seen || res.Source == resource.ThisStep {
				e = Explanation{KeyReason: res.KeyReason, Copy: res.Copy, Variables: map[string]string{}}
			}
			e.DependsOn = append(e.DependsOn, res.DependsOn...)
			maps.Copy(e.Variables, res.Variables)
			e.WaitsFor, e.Leftover = res.WaitsFor(), res.Source.IsLeftover()
			e.Protected = resource.IsProtected(res.Content.Struct()) || resource.IsProtected(res.Observed)
			all[res.Key] = e
		}
	}
	// A later step may have deleted some.
	maps.DeleteFunc(all, func(key string, e Explanation) bool {
		return r.Desired.GetResources()[key] == nil && len(e.WaitsFor) == 0
	})
	return all
}
