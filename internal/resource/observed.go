package resource

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// Observed holds the composed resources that Crossplane observed, by key.
type Observed map[string]*fnv1.Resource

// Get returns the observed resource that has a key, or nil.
func (o Observed) Get(key string) *structpb.Struct { return o[key].GetResource() }

// Find returns the observed resource that has a name, or nil.
func (o Observed) Find(gk schema.GroupKind, namespace, name string) *structpb.Struct {
	for key := range o {
		if object := o.Get(key); NameOf(object) == name && NamespaceOf(object) == namespace && KindOf(object).GroupKind() == gk {
			return object
		}
	}
	return nil
}

// Unclaimed returns, in order, the keys that Crossplane would delete if it were
// given these resources. Those that are being deleted already are left out.
func (o Observed) Unclaimed(resources []Resource) []string {
	claimed := make(map[string]bool, len(resources))
	for _, r := range resources {
		claimed[r.Key] = true
	}
	var keys []string
	for key := range o {
		if !claimed[key] && fieldpath.Get(o.Get(key), "metadata", "deletionTimestamp") == nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// OriginOf returns the record on a plain or protobuf object. It has none if the
// first release or another function composed it.
func OriginOf(object any) (origin build.Origin, recorded bool) {
	return build.ParseOrigin(fieldpath.String(object, "metadata", "annotations", v1beta1.AnnotationOrigin))
}

// IsProtected reports whether a plain or protobuf object must outlast its place
// in the build. A value that someone mistyped on a live object protects it too.
func IsProtected(object any) bool {
	protect := fieldpath.String(object, "metadata", "annotations", v1beta1.AnnotationProtect)
	return protect != "" && protect != "false"
}
