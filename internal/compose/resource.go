package compose

import (
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A Resource is one composed resource, of this step or of an earlier one.
type Resource struct {
	schema.GroupVersionKind

	Key, Pin string
	// Name is the live name, if there is one; BuiltName is the one that the tree gives.
	Name, BuiltName, WrittenName string
	// Live is the resource as Crossplane observed it, or nil.
	Live *structpb.Struct
	// Merged is set once this step or an earlier one has merged variables into it.
	Merged bool
	// Variables maps each merged variable to where its value came from.
	Variables map[string]string

	why        string          // It has this key.
	defaultKey string          // Empty for a resource of an earlier step.
	built      *build.Resource // Nil if it took no part in the build.
	earlier    *fnv1.Resource  // As an earlier step left it.
	object     map[string]any  // Once something has needed it.
	ready      fnv1.Ready
	holes      []build.Hole
	// settled is set if an earlier step made it wait. Its object is then only a
	// draft, and what that step desired stands.
	settled bool
}

// own reports whether this step composed r.
func (r *Resource) own() bool { return r.defaultKey != "" }

// Object returns the resource's content, for reading and for changing. Most
// resources go from the cache to the wire without it.
func (r *Resource) Object() map[string]any {
	if r.object != nil {
		return r.object
	}
	content := r.earlier.GetResource()
	if r.built != nil {
		content = &structpb.Struct{}
		if err := proto.Unmarshal(r.built.Body, content); err != nil {
			panic(fmt.Errorf("a worker sent a resource that cannot be read: %w", err))
		}
	}
	r.object = content.AsMap()
	return r.object
}

// PodTemplate returns the path of the pod template, if `kinds` gave one.
func (s *Step) PodTemplate(r *Resource) []string {
	if r.built != nil {
		return r.built.PodTemplate
	}
	return s.describedPodTemplate(r.GroupKind())
}

// Wait makes r wait for the data that belongs in some of its fields.
func (r *Resource) Wait(holes ...build.Hole) { r.holes = append(r.holes, holes...) }

// waitsFor returns the expressions that r waits for.
func (r *Resource) waitsFor() []string {
	expressions := make([]string, len(r.holes))
	for i, hole := range r.holes {
		expressions[i] = hole.For
	}
	slices.Sort(expressions)
	return slices.Compact(expressions)
}

// Waits reports whether r waits, and so may lack fields for now.
func (r *Resource) Waits() bool { return len(r.holes) > 0 }

// HasKey reports whether key is r's key, its pin or its default key.
func (r *Resource) HasKey(key string) bool {
	return key == r.Key || key == r.Pin || key == r.defaultKey
}

// desired returns r for the response, or nil if it is held back.
func (r *Resource) desired() (*fnv1.Resource, error) {
	out := &fnv1.Resource{Ready: r.ready, ConnectionDetails: r.earlier.GetConnectionDetails()}
	var err error
	switch {
	case r.settled:
		return r.earlier, nil
	case r.Waits() && r.Live == nil:
		return nil, nil //nolint:nilnil // Held back.
	case r.Waits():
		out.Resource, err = value.ToStruct(applied(r.Live))
	case r.object != nil:
		out.Resource, err = value.ToStruct(r.object)
	case r.built != nil:
		// Protobuf sends unknown fields as they are, and the receiver knows these.
		// So a cached resource is never decoded, nor encoded again.
		out.Resource = &structpb.Struct{}
		out.GetResource().ProtoReflect().SetUnknown(r.built.Body)
	default:
		return r.earlier, nil
	}
	return out, err
}

// at returns the value at a path of fields, without converting anything.
func at(s *structpb.Struct, path ...string) *structpb.Value {
	var v *structpb.Value
	for _, name := range path {
		v = s.GetFields()[name]
		s = v.GetStructValue()
	}
	return v
}

func textAt(s *structpb.Struct, path ...string) string { return at(s, path...).GetStringValue() }

func gvkOf(s *structpb.Struct) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(textAt(s, "apiVersion"), textAt(s, "kind"))
}
