package scenario

import (
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Live holds an XR's live resources, by key.
type Live map[string]object

// Apply returns what is live once Crossplane has acted on a response to the scenario.
func (s Scenario) Apply(rsp *fnv1.RunFunctionResponse) Live {
	observed := s.Request().GetObserved()
	live := crossplane.Apply(observed, rsp.GetDesired())
	for key, o := range live {
		if (resource.IsWrapper(o) || resource.IsUsage(o)) && resource.NameOf(o) == "" {
			fieldpath.Ensure(o, "metadata")["name"] = crossplane.GeneratedName(observed.GetComposite().GetResource(), key, o)
		}
	}
	return live
}

// With returns a copy of the set, with what others have written to it.
func (c Live) With(changes map[string]object) Live {
	after := Live{}
	maps.Copy(after, c)
	for key, change := range changes {
		after[key] = merged(c[key], change)
	}
	return after
}

func merged(base, top object) object {
	out := object{}
	maps.Copy(out, base)
	for name, v := range top {
		if child, ok := v.(object); ok {
			v = merged(fieldpath.Object(out, name), child)
		}
		out[name] = v
	}
	return out
}

// changes names the resources that are new in after, and those that are gone.
func (c Live) changes(after Live) (created, deleted []string) {
	only := func(in, notIn Live) []string {
		names := []string{}
		for key, o := range in {
			if notIn[key] == nil {
				names = append(names, NameOf(o))
			}
		}
		slices.Sort(names)
		return names
	}
	return only(after, c), only(c, after)
}

// NameOf goes by the resource in a wrapper, and for a Usage by its ends.
func NameOf(o object) string {
	if resource.IsUsage(o) {
		return fieldpath.String(o, "spec", "by", "resourceRef", "name") + ">" + fieldpath.String(o, "spec", "of", "resourceRef", "name")
	}
	return resource.NameOf(review.Itself(o))
}

// WithoutOrigin returns a resource's content as it would be with no record.
func WithoutOrigin(content *structpb.Struct) map[string]any {
	o := content.AsMap()
	annotations := fieldpath.Object(o, "metadata", "annotations")
	if annotations[v1beta1.AnnotationOrigin] == nil {
		return o
	}
	delete(annotations, v1beta1.AnnotationOrigin)
	if len(annotations) == 0 {
		delete(fieldpath.Object(o, "metadata"), "annotations")
	}
	return o
}
