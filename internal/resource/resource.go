// Package resource is the model of a composed resource that the stages share.
// A stage takes resources by value and returns new ones, so it never changes
// what an earlier stage made.
package resource

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// A Source says where a resource came from.
type Source int

// The sources.
const (
	// ThisStep built it from its tree.
	ThisStep Source = iota
	// EarlierStep is a resource that an earlier step of the pipeline desires.
	EarlierStep
	// HeldBack is a resource that an earlier step of this function holds back. This
	// step can select and patch it, but what that step desired for it stands.
	HeldBack
	// Superseded is an observed ConfigMap or Secret that a generator has replaced,
	// and that pods may still use.
	Superseded
	// Protected is an observed resource that has left the build, and that its annotation keeps.
	Protected
)

// IsLeftover reports whether a resource is desired only so that it is not
// deleted. No step changes it, and a later step may claim it as its own.
func (s Source) IsLeftover() bool { return s == Superseded || s == Protected }

// A Resource is one composed resource.
type Resource struct {
	schema.GroupVersionKind

	Source Source
	// Key is its composition resource name, by which Crossplane knows it.
	Key string
	// KeyReason says why it has that key, for `render --explain`.
	KeyReason string
	// Pin is the key that its annotation asks for, and DefaultKey the one that
	// its name gives. Only this step's resources have a DefaultKey.
	Pin, DefaultKey string

	// Namespace is the one that the build gives it, until the stage namespaces has
	// put it into its own. Moves are the fields that this took.
	Namespace string
	Moves     []Move
	// Name is what it is called in the cluster. BuiltName is what the tree calls
	// it, which differs if it was created under an older prefix. WrittenName is
	// from before any transformer ran.
	Name, BuiltName, WrittenName string
	// Item is the key of the copy that it is in, if that has one. Copy names a copy of this step, as in include[0][mail].
	Item, Copy string

	Content Content
	// Observed is the resource as Crossplane observed it, or nil if it is new.
	Observed *structpb.Struct
	// Built is what this step's build made of it, or nil if it was not in the build.
	Built *build.Resource

	Ready fnv1.Ready
	// Holes are the fields that it waits for.
	Holes []build.Hole
	// DependsOn lists the keys of those that must be ready before it is created.
	DependsOn []string
	// Immutable is set if the API server would refuse to change Observed into Content.
	Immutable bool
	// Merged is set once this step or an earlier one has merged variables into it.
	Merged bool
	// Variables maps each variable that this step merged to where its value came from.
	Variables map[string]string
}

// InCopy returns words about r, after the name of its copy if it is in one.
func (r Resource) InCopy(words string) string {
	if r.Copy == "" {
		return words
	}
	return r.Copy + ": " + words
}

// Waits reports whether r lacks some fields for now.
func (r Resource) Waits() bool { return len(r.Holes) > 0 }

// IsHeld reports whether Content must not be applied. A new resource is then
// left out of the desired state, and an observed one stays as it is.
func (r Resource) IsHeld() bool { return r.Waits() || r.Immutable || r.Source == HeldBack }

// IsJob reports whether r is a Job, whose pod template cannot change.
func (r Resource) IsJob() bool { return r.Group == "batch" && r.Kind == "Job" }

// WaitsFor returns the expressions that r waits for, in order.
func (r Resource) WaitsFor() []string {
	expressions := make([]string, len(r.Holes))
	for i, hole := range r.Holes {
		expressions[i] = hole.For
	}
	slices.Sort(expressions)
	return slices.Compact(expressions)
}

// KindOf returns the group, version and kind of a plain or protobuf object.
func KindOf(object any) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(fieldpath.String(object, "apiVersion"), fieldpath.String(object, "kind"))
}

// NameOf returns the name of a plain or protobuf object.
func NameOf(object any) string { return fieldpath.String(object, "metadata", "name") }

// NamespaceOf returns the namespace of a plain or protobuf object.
func NamespaceOf(object any) string { return fieldpath.String(object, "metadata", "namespace") }
