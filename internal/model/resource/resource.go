// Package resource is the model of a composed resource that the stages share.
// A stage takes resources by value and returns new ones, so it never changes
// what an earlier stage made.
package resource

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A Class says why a resource is among those of a step.
type Class int

// The classes.
const (
	// ThisStep built it from its tree.
	ThisStep Class = iota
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
	// Stranded is an observed resource of a step that has lost its whole tree.
	Stranded
	// Undecided is an observed resource that an entry of include may yet give, once that has its data.
	Undecided
	// Leaving is an observed resource that is deleted in its turn: one that is still used, or a Usage.
	Leaving
	// Usage is one that the function composes for the annotation uses.
	Usage
)

// IsLeftover reports whether a resource is desired only so that it is not
// deleted. No step changes it, and a later step may claim it as its own.
func (s Class) IsLeftover() bool { return s >= Superseded }

// A Resource is one composed resource.
type Resource struct {
	schema.GroupVersionKind

	Class Class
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
	// Cluster is set if it goes to another one, and is the ProviderConfig's name as deployTo gives it.
	// Wrapper is the Object for that, without a manifest, and AllowsSecrets is from its entry.
	Cluster       string
	Wrapper       *structpb.Struct
	AllowsSecrets bool
	// Live is the resource that has its key in the cluster, or NotLive.
	Live *Live
	// InBuild is set if this step's build has it, which includeDesired extends to those of earlier
	// steps. Facts are then the build's, and otherwise what its content shows. Neither pointer is ever nil.
	InBuild bool
	Facts   *build.Facts

	Ready fnv1.Ready
	// StandsIn has it called unready, whatever Ready says, in the place of those that wait.
	StandsIn bool
	// Holes are the fields that it waits for.
	Holes []build.Hole
	// DependsOn lists the keys of those that must be ready before it is created, and Uses those that must outlast it.
	DependsOn, Uses []string
	// Immutable is set if the API server would refuse to change Live into Content.
	Immutable bool
	// IsRerun is set for a new Job that replaces a live one.
	IsRerun bool
	// Merged is set once this step or an earlier one has merged variables into it.
	Merged bool
	// Variables maps each variable that this step merged to where its value came from.
	Variables map[string]string
}

// New returns a resource that no build has, with the facts that its content shows.
func New(class Class, key string, content *structpb.Struct, live *Live, known kinds.Set) Resource {
	if IsWrapper(content) {
		inner, wrapper := Unwrap(content)
		r := ofContent(class, key, inner, live, known)
		r.Cluster, r.Wrapper = OriginOf(inner).Cluster, wrapper
		return r
	}
	return ofContent(class, key, content, live, known)
}

func ofContent(class Class, key string, content *structpb.Struct, live *Live, known kinds.Set) Resource {
	id, gvk, spec := build.IDOf(content), KindOf(content), kinds.SpecOf(content)
	return Resource{
		Class: class, Key: key, GroupVersionKind: gvk, Namespace: id.Namespace, Name: id.Name, BuiltName: id.Name, Content: StructContent(content), Live: live,
		Facts: &build.Facts{ID: id, Managed: kinds.Managed(gvk.Group, gvk.Kind, spec), Scope: known.Scope(gvk.GroupKind(), spec)},
	}
}

// IsNew reports whether r is not live yet.
func (r Resource) IsNew() bool { return !r.Live.Exists() }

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
func (r Resource) IsHeld() bool { return r.Waits() || r.Immutable || r.Class == HeldBack }

// HoldsData reports whether deleting r may lose more than its manifest.
func (r Resource) HoldsData() bool { return r.Facts.Hash == "" && kinds.HoldsData(r.GroupKind()) }

// IsJob reports whether r is a Job, whose pod template cannot change.
func (r Resource) IsJob() bool { return r.GroupKind() == kinds.Job }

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

// ControllerOf returns the UID of the controller of a plain or protobuf object, or "".
func ControllerOf(object any) string {
	for _, owner := range fieldpath.List(object, "metadata", "ownerReferences") {
		if fieldpath.Get(owner, "controller") == true {
			return fieldpath.String(owner, "uid")
		}
	}
	return ""
}

// Edges maps a key to the keys of those that its resource needs.
type Edges map[string][]string

// Circle returns the keys on the shortest way from a key back to itself, with that one at both ends, or nil.
func (e Edges) Circle(key string) []string {
	seen := map[string]bool{}
	for ways := [][]string{{key}}; len(ways) > 0; ways = ways[1:] {
		for _, next := range e[ways[0][len(ways[0])-1]] {
			if next == key {
				return append(ways[0], key)
			}
			if !seen[next] {
				seen[next], ways = true, append(ways, append(slices.Clip(ways[0]), next))
			}
		}
	}
	return nil
}
