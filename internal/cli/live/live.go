// Package live reads what is in a cluster, from its API server or from a dump of it.
package live

import (
	"context"
	"fmt"
	"path"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// An Object is a Kubernetes object, as plain values.
type Object = map[string]any

// A Cluster holds objects, and gives each caller its own copy. It is safe for concurrent use.
type Cluster interface {
	// All returns every object of a kind.
	All(ctx context.Context, kind schema.GroupVersionKind) ([]Object, error)
	// Select returns the objects that Crossplane would send for a requirement.
	Select(ctx context.Context, s requirement.Selector) ([]Object, error)
	// Composed returns the composed resources that Crossplane would observe for an XR.
	Composed(ctx context.Context, xr Object) (Composed, error)
}

// Composed is what a Cluster has of one XR's resources.
type Composed struct {
	Resources []Object
	// Unknown are those that the XR lists, and that a dump lacks. They may exist all the same.
	Unknown []Reference
}

// An ID names an object, in whichever version.
type ID struct {
	schema.GroupKind

	Namespace, Name string
}

// IDOf returns the ID of a plain or protobuf object.
func IDOf(object any) ID {
	return ID{GroupKind: resource.KindOf(object).GroupKind(), Namespace: resource.NamespaceOf(object), Name: resource.NameOf(object)}
}

// Path returns NAME or NAMESPACE/NAME.
func (id ID) Path() string { return path.Join(id.Namespace, id.Name) }

func (id ID) String() string { return id.Kind + " " + id.Path() }

// A Reference is an XR's record of a composed resource.
type Reference struct {
	ID

	// APIVersion is the one in which Crossplane applied it.
	APIVersion string
}

// Machinery returns one of the fields of spec that Crossplane manages, wherever this XR's generation of Crossplane has it.
func Machinery(xr Object, fields ...string) any {
	if v := fieldpath.Get(fieldpath.Get(xr, "spec", "crossplane"), fields...); v != nil {
		return v
	}
	return fieldpath.Get(xr["spec"], fields...)
}

// IsXR reports whether Crossplane composes for a live object, which may also be a claim.
func IsXR(o Object) bool {
	return Machinery(o, "compositionRef") != nil || Machinery(o, "resourceRefs") != nil
}

// References returns the composed resources that an XR lists.
func References(xr Object) []Reference {
	var all []Reference
	for _, ref := range fieldpath.List(Machinery(xr, "resourceRefs")) {
		id := ID{GroupKind: resource.KindOf(ref).GroupKind(), Namespace: resource.NamespaceOf(xr), Name: fieldpath.String(ref, "name")}
		if id.Namespace == "" {
			id.Namespace = fieldpath.String(ref, "namespace")
		}
		if id.Name != "" {
			all = append(all, Reference{ID: id, APIVersion: fieldpath.String(ref, "apiVersion")})
		}
	}
	return all
}

// KeyOf returns a composed resource's key, or "".
func KeyOf(o Object) string {
	return fieldpath.String(o, "metadata", "annotations", v1beta1.AnnotationPin)
}

// ByKey holds one XR's composed resources.
type ByKey map[string]Object

// Keyed returns composed resources by their keys.
func Keyed(composed []Object) (ByKey, error) {
	all := make(ByKey, len(composed))
	for _, o := range composed {
		key := KeyOf(o)
		switch {
		case key == "":
			return nil, fmt.Errorf("%s %s has no annotation %s, which holds its key", o["kind"], resource.NameOf(o), v1beta1.AnnotationPin)
		case all[key] != nil:
			return nil, fmt.Errorf("two resources have the key %s; give those of one XR", key)
		}
		all[key] = o
	}
	return all, nil
}

// An owner is an object's controller. Its ID has no namespace, as an owner reference has none.
type owner struct {
	ID

	uid string
}

func ownerOf(o Object) owner {
	refs := fieldpath.List(o, "metadata", "ownerReferences")
	i := slices.IndexFunc(refs, func(ref any) bool { return fieldpath.Get(ref, "controller") == true })
	if i < 0 {
		return owner{}
	}
	return owner{ID{GroupKind: resource.KindOf(refs[i]).GroupKind(), Name: fieldpath.String(refs[i], "name")}, fieldpath.String(refs[i], "uid")}
}

// OwnerKind returns the kind of an object's controller. It is empty if there is none.
func OwnerKind(o Object) schema.GroupKind { return ownerOf(o).GroupKind }

// Controls reports whether an XR is an object's controller.
func Controls(xr, o Object) bool { return ownerOf(o).is(xr, resource.NamespaceOf(o)) }

func (o owner) isNone() bool { return o.Name == "" }

// is reports whether the owner of an object in a namespace is this XR. An XR that is written by hand has no UID.
func (o owner) is(xr Object, namespace string) bool {
	id, uid := IDOf(xr), fieldpath.String(xr, "metadata", "uid")
	return o.GroupKind == id.GroupKind && o.Name == id.Name && (id.Namespace == "" || namespace == "" || namespace == id.Namespace) &&
		(uid == "" || o.uid == "" || o.uid == uid)
}

// Unwrap returns the resource in an Object of provider-kubernetes, and that without it. Both are nil for nil.
func Unwrap(o Object) (inner, wrapper Object) {
	if o == nil {
		return nil, nil
	}
	s, _ := structpb.NewStruct(o) // It came from JSON.
	innerStruct, wrapperStruct := resource.Unwrap(s)
	return value.FromStruct(innerStruct), value.FromStruct(wrapperStruct)
}
