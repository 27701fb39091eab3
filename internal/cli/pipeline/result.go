package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
)

// A Result is the state after a pipeline's last step.
type Result struct {
	Observed, Desired *fnv1.State
	// Steps are in the pipeline's order.
	Steps []StepResult
	// Secrets are the values of the Secrets that steps were given, and what this function computed from those.
	Secrets []string
	// Conditions are those that the steps give the XR.
	Conditions []*fnv1.Condition
}

// A StepResult is what one step made. Of another function's, only the warnings are known.
type StepResult struct {
	respond.Outcome

	Name              string
	Input             *structpb.Struct
	IsOurs, IsSkipped bool

	checker *expr.Checker
}

// Readings returns what this function's steps read in observed or connections, by key.
func (r Result) Readings(variable expr.Variables) map[string][]*expr.Reading {
	all := map[string][]*expr.Reading{}
	for _, step := range r.Steps {
		byText := func(a, b expr.Lookup) int { return strings.Compare(a.Name+a.Expression, b.Name+b.Expression) }
		for _, l := range slices.SortedFunc(slices.Values(step.Lookups), byText) {
			for _, reading := range step.checker.Of(l) {
				if l.Variable == variable && !slices.Contains(all[l.Key], reading) {
					all[l.Key] = append(all[l.Key], reading)
				}
			}
		}
	}
	return all
}

// Built returns each resource as the last step that built or patched it left it, by key. It has those that are held back too.
func (r Result) Built() map[string]resource.Resource {
	all := map[string]resource.Resource{}
	for _, step := range r.Steps {
		for _, res := range step.Resources {
			if res.InBuild {
				all[res.Key] = res
			}
		}
	}
	return all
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

// Applied returns what Crossplane would apply, by key.
func (r Result) Applied() map[string]crossplane.Object {
	return crossplane.Apply(r.Observed, r.Desired)
}

// Made returns the resources as the steps made them. It leaves out what they only passed on from the cluster.
func (r Result) Made() []crossplane.Object {
	applied := r.Applied()
	for _, res := range r.Resources() {
		if res.IsHeld() || res.Class.IsLeftover() {
			delete(applied, res.Key)
		}
	}
	return slices.Collect(maps.Values(applied))
}

// HasSecretInName reports whether a resource's key or name may hold one.
func (r Result) HasSecretInName() bool { return r.Last().Exposure.Reach == build.InName }

// Objects returns the XR and then each desired resource with its key, as `crossplane render` prints them.
func (r Result) Objects() ([]map[string]any, error) {
	observed := r.Observed.GetComposite().GetResource()
	xr := &unstructured.Unstructured{Object: value.FromStruct(r.Desired.GetComposite().GetResource())}
	delete(xr.Object, "metadata")
	xr.SetGroupVersionKind(resource.KindOf(observed))
	xr.SetName(resource.NameOf(observed))
	xr.SetNamespace(resource.NamespaceOf(observed))

	objects, applied := []object{xr.Object}, r.Applied()
	for _, key := range value.Keys(applied) {
		if err := set(applied[key], key, "metadata", "annotations", v1beta1.AnnotationPin); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		objects = append(objects, applied[key])
	}
	return objects, nil
}

// Print returns objects as YAML.
func Print(objects []map[string]any) (string, error) {
	var text strings.Builder
	for _, o := range objects {
		data, err := yaml.Marshal(o)
		if err != nil {
			return "", err
		}
		text.WriteString("---\n" + string(data))
	}
	return text.String(), nil
}

// Last returns the outcome of this function's last step.
func (r Result) Last() respond.Outcome {
	for _, step := range slices.Backward(r.Steps) {
		if step.IsOurs {
			return step.Outcome
		}
	}
	known, _ := kinds.Load(nil, false, nil) // The built-in ones always load.
	return respond.Outcome{Kinds: known}
}

// Resources returns those that this function's last step leaves.
func (r Result) Resources() []resource.Resource { return r.Last().Resources }

// Kinds returns what that step knows about kinds.
func (r Result) Kinds() kinds.Set { return r.Last().Kinds }

// An Explanation says why a resource came out as it did. It holds no values.
type Explanation struct {
	KeyReason string
	// Copy names the entry of include and the item that it is from, if any.
	Copy string
	// Variables maps each variable to where its value came from.
	Variables                 map[string]string
	WaitsFor, DependsOn, Uses []string
	// Cluster is set if it goes to another one.
	Cluster string
	// Protected is set if it would outlast its place in the build, and Leftover if it has.
	Protected, Leftover bool
	// IsLeaving is set if it is deleted in its turn.
	IsLeaving bool
}

// Explanations returns one for each resource that is desired or held back, by key.
func (r Result) Explanations() map[string]Explanation {
	all := map[string]Explanation{}
	for _, step := range r.Steps {
		for _, res := range step.Resources {
			e, seen := all[res.Key]
			// A later step may claim what an earlier one only kept.
			if !seen || res.Class == resource.ThisStep {
				e = Explanation{KeyReason: res.KeyReason, Copy: res.Copy, Variables: map[string]string{}}
			}
			e.DependsOn = append(e.DependsOn, res.DependsOn...)
			e.Uses, e.Cluster, e.IsLeaving = res.Uses, res.Cluster, res.Class == resource.Leaving
			maps.Copy(e.Variables, res.Variables)
			e.WaitsFor, e.Leftover = res.WaitsFor(), res.Class.IsLeftover()
			e.Protected = resource.IsProtected(res.Content.Struct()) || res.Live.IsProtected
			all[res.Key] = e
		}
	}
	// A later step may have deleted some.
	maps.DeleteFunc(all, func(key string, e Explanation) bool {
		return r.Desired.GetResources()[key] == nil && len(e.WaitsFor) == 0
	})
	return all
}
