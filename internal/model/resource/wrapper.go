package resource

import (
	"cmp"
	"maps"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A resource that goes to another cluster travels in a wrapper: an Object of provider-kubernetes. This file
// alone takes one off and puts it on, so that the stages see the resource itself.

var (
	manifestPath    = []string{"spec", "forProvider", "manifest"}
	annotationsPath = []string{"metadata", "annotations"}
)

// IsWrapper reports whether the function has put a plain or protobuf object around a resource.
func IsWrapper(object any) bool {
	return kinds.IsObject(KindOf(object).GroupKind()) && OriginOf(object).Cluster != ""
}

// Unwrap returns the resource in an Object with the function's annotations, and the Object with neither.
func Unwrap(object *structpb.Struct) (inner, wrapper *structpb.Struct) {
	wrapper, inner = moveAnnotations(value.With(object, nil, manifestPath...), value.StructAt(object, manifestPath...))
	return inner, wrapper
}

// Outer returns what is desired for r, given its content. Of that, only the annotations are decoded.
func (r Resource) Outer(content Content) (Content, error) {
	if r.Cluster == "" {
		return content, nil
	}
	ours := map[string]any{}
	inner, err := content.Edited(annotationsPath, func(object map[string]any) {
		annotations := fieldpath.Object(object, annotationsPath...)
		for key, v := range annotations {
			if strings.HasPrefix(key, v1beta1.AnnotationPrefix) {
				ours[key] = v
				delete(annotations, key)
			}
		}
		if len(annotations) == 0 {
			delete(fieldpath.Object(object, "metadata"), "annotations")
		}
	})
	if err != nil {
		return Content{}, err
	}
	if origin := build.ParseOrigin(fieldpath.String(ours, v1beta1.AnnotationOrigin)); origin.Cluster != r.Cluster {
		origin.Cluster = r.Cluster
		ours[v1beta1.AnnotationOrigin] = origin.String()
	}
	wrapper := value.FromStruct(r.Wrapper)
	maps.Copy(fieldpath.Ensure(wrapper, annotationsPath...), ours)
	return inner.In(wrapper, manifestPath)
}

// OuterKind returns the kind that the control plane has for r.
func (r Resource) OuterKind() schema.GroupVersionKind {
	if r.Cluster == "" {
		return r.GroupVersionKind
	}
	return KindOf(r.Wrapper)
}

// moveAnnotations returns two objects, with the function's annotations of the first on the second.
func moveAnnotations(from, to *structpb.Struct) (_, _ *structpb.Struct) {
	left, arrived := map[string]*structpb.Value{}, map[string]*structpb.Value{}
	maps.Copy(arrived, value.StructAt(to, annotationsPath...).GetFields())
	for key, v := range value.StructAt(from, annotationsPath...).GetFields() {
		if strings.HasPrefix(key, v1beta1.AnnotationPrefix) {
			arrived[key] = v
		} else {
			left[key] = v
		}
	}
	with := func(object *structpb.Struct, annotations map[string]*structpb.Value) *structpb.Struct {
		if len(annotations) == 0 {
			return value.With(object, nil, annotationsPath...)
		}
		return value.With(object, &structpb.Struct{Fields: annotations}, annotationsPath...)
	}
	return with(from, left), with(to, arrived)
}

// Unwrapped returns the resource that a live Object has in a cluster.
func (l *Live) Unwrapped(cluster string) *Live {
	manifest, _ := Unwrap(l.Object)
	// The provider leaves its copy of the target as it was when an edit is refused, or the target is gone.
	target := value.StructAt(l.Object, "status", "atProvider", "manifest")
	isCurrent := target != nil && kinds.IsSynced(l.Object) && !kinds.HasCondition(l.Object, "Ready", "False")
	inner := NewLive(l.Key, manifest)
	if isCurrent {
		_, inner.Object = moveAnnotations(l.Object, target)
	}
	inner.Cluster, inner.Wrapper, inner.IsStale = cluster, l, !isCurrent
	inner.IsProtected, inner.IsBeingDeleted, inner.HasConnection = l.IsProtected || IsProtected(inner.Object), l.IsBeingDeleted, l.HasConnection
	return inner
}

// Outer returns what the control plane has for l.
func (l *Live) Outer() *Live { return cmp.Or(l.Wrapper, l) }

// IsOrphaned reports whether a resource stays in its cluster when its wrapper goes. The
// provider takes over whatever exists, and these kinds would take others' resources along.
func IsOrphaned(cluster string, gk schema.GroupKind) bool {
	return cluster != "" && (gk == kinds.CRD || gk == kinds.Namespace)
}

// ClusterName returns a Cluster for a message.
func ClusterName(cluster string) string {
	if cluster == "" {
		return "the control plane"
	}
	return "the cluster " + cluster
}

// TargetKind returns the kind of an Object's manifest, or else the object's own.
func TargetKind(object *structpb.Struct) schema.GroupKind {
	if kinds.IsObject(KindOf(object).GroupKind()) {
		object = value.StructAt(object, manifestPath...)
	}
	return KindOf(object).GroupKind()
}
