package engine

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// takeAnnotations moves the function's annotations from a resource into its facts, and gives it its origin.
func (r *run) takeAnnotations(out *build.Resource, object map[string]any, gk schema.GroupKind) error {
	metadata := fieldpath.Object(object, "metadata")
	annotations := fieldpath.Object(metadata, "annotations")
	delete(annotations, v1beta1.AnnotationOrigin)
	for _, key := range value.Keys(annotations) {
		if strings.HasPrefix(key, v1beta1.AnnotationPrefix) && !slices.Contains(build.Annotations, key) {
			known := strings.ReplaceAll(value.Some(slices.Sorted(slices.Values(build.Annotations))), v1beta1.AnnotationPrefix, "")
			return message.Errorf("the function has no annotation %s; it has %s", key, known)
		}
	}
	if !slices.Contains([]string{"", "true", "false"}, fieldpath.String(annotations, v1beta1.AnnotationProtect)) {
		return message.Errorf(`%s must be "true" or "false"`, v1beta1.AnnotationProtect)
	}
	out.Pin = fieldpath.String(annotations, v1beta1.AnnotationPin)
	if number := out.Place.Copy; number > 0 && !slices.Contains(r.req.Copies[number-1].Root.ItemPins, out.Pin) {
		out.Pin = build.WithItem(out.Pin, out.Place.Item)
	}
	out.DependsOn = fieldpath.String(annotations, v1beta1.AnnotationDependsOn)
	out.Uses = fieldpath.String(annotations, v1beta1.AnnotationUses)
	out.Ready = fieldpath.String(annotations, v1beta1.AnnotationReady)
	out.KeepObserved = fieldpath.String(annotations, v1beta1.AnnotationKeepObserved)
	out.Hook = fieldpath.String(annotations, build.AnnotationHook)

	maps.DeleteFunc(annotations, func(key string, _ any) bool { return key == v1beta1.AnnotationPin || internals.IsHistory(key) })
	removeAnnotations(metadata, build.TakenAnnotations)
	if origin := r.originOf(out); origin != "" {
		fieldpath.Ensure(metadata, "annotations")[v1beta1.AnnotationOrigin] = origin
	}
	// commonAnnotations also puts ours on pods, which an edit of one would then restart.
	for _, template := range r.podTemplates(gk) {
		for _, theirs := range fieldpath.Objects(object, template.Child("metadata")...) {
			if len(fieldpath.Object(theirs, "annotations")) > 0 && len(template) > 0 {
				removeAnnotations(theirs, build.Annotations)
			}
		}
	}
	return nil
}

// podTemplates lists the fields that have metadata for pods, or for the Jobs that make them.
func (r *run) podTemplates(gk schema.GroupKind) []fieldpath.Fields {
	return append(r.kinds.PodTemplates(gk), fieldpath.Fields{"spec", "jobTemplate"})
}

func removeAnnotations(metadata map[string]any, keys []string) {
	annotations := fieldpath.Object(metadata, "annotations")
	for _, key := range keys {
		delete(annotations, key)
	}
	if len(annotations) == 0 {
		delete(metadata, "annotations")
	}
}
