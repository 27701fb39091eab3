package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A Result is the state after a pipeline's last step.
type Result struct {
	Observed, Desired *fnv1.State
	// Steps are in the pipeline's order.
	Steps []Step
	// Secrets are the values of the Secrets that steps were given, and what this function computed from those.
	Secrets []string
}

// A Step is what one step made. Of another function's, only the warnings are known.
type Step struct {
	respond.Outcome

	Name              string
	Input             *structpb.Struct
	IsOurs, IsSkipped bool
}

// Skipped returns the names of the steps that were left out.
func (r Result) Skipped() []string {
	var names []string
	for _, step := range r.Steps {
		if step.IsSkipped {
			names = append(names, step.Name)
		}
	}
	return names
}

// Warnings returns those of all steps.
func (r Result) Warnings() []string {
	var all []string
	for _, step := range r.Steps {
		if step.IsSkipped {
			all = append(all, "step "+step.Name+" is skipped, which hides what it would compose, change, call ready or put into the context")
		}
		for _, warning := range step.Warnings {
			all = append(all, "step "+step.Name+": "+warning)
		}
	}
	return all
}

// Applied returns each desired resource by key, with the name and the namespace that Crossplane would apply it under.
func (r Result) Applied() map[string]map[string]any {
	home := resource.NamespaceOf(r.Observed.GetComposite().GetResource())
	all := make(map[string]object, len(r.Desired.GetResources()))
	for key, desired := range r.Desired.GetResources() {
		o := &unstructured.Unstructured{Object: value.FromStruct(desired.GetResource())}
		if observed := r.Observed.GetResources()[key].GetResource(); observed != nil {
			o.SetName(resource.NameOf(observed))
			o.SetNamespace(cmp.Or(resource.NamespaceOf(observed), o.GetNamespace()))
		}
		o.SetNamespace(cmp.Or(home, o.GetNamespace()))
		delete(o.Object, "status")
		all[key] = o.Object
	}
	return all
}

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

// Resources returns those that this function's last step leaves.
func (r Result) Resources() []resource.Resource {
	for _, step := range slices.Backward(r.Steps) {
		if step.IsOurs {
			return step.Resources
		}
	}
	return nil
}

// Waiting says which resources still wait. It is empty if none does.
func (r Result) Waiting() string { return respond.Waiting(r.Resources()) }

// Protected says which resources have left the build and are kept. It is empty if there are none.
func (r Result) Protected() string { return respond.Protected(r.Resources()) }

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
