// Package kinds holds what is known about kinds: how their lists merge, where
// their pods are, what they refer to, their scope, and when they are ready. The
// facts are in the directory builtin, and in upjet.txt.
package kinds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// A Kind is what is known about one kind, in all its versions.
type Kind struct {
	Ready       Readiness
	PodTemplate fieldpath.Fields
	Selector    Field
	Replicas    Field
	// References may list a field twice. The first counts.
	References []Reference
	// NamespaceOf are the references whose name Kustomize itself follows. Their
	// paths lead to a map that has the name, and may have a namespace.
	NamespaceOf []Reference

	variables []Variables
	scope     Scope
	// scopeInKeys is the scope that keys go by, if one of the Input's kinds has set it.
	scopeInKeys Scope
	mergings    map[string]*merging // By version.
}

// A Field is set where it exists, and created only if the kind's description names it.
type Field struct {
	Path   fieldpath.Fields
	Create bool
}

// A Reference is a field that names a resource.
type Reference struct {
	Path fieldpath.Fields
	// To lists the kinds that it may name, in order. An empty group is not stated.
	// With no kind, neither the field nor any below it is a reference.
	To []schema.GroupKind
	// KindAbove is set in the place of To, if the kind is stated one level above the name.
	KindAbove bool
}

// A Set is the kinds that one build knows.
type Set map[schema.GroupKind]*Kind

// Load returns the built-in kinds, and the user's on top of them. With stock,
// nothing built in changes Kustomize's output. Read gives the text of a CRD.
// The Set must not be changed.
func Load(custom []v1beta1.Kind, stock bool, read func(path string) ([]byte, error)) (Set, error) {
	load := builtin
	if stock {
		load = builtinStock
	}
	set, err := load()
	if err != nil || len(custom) == 0 {
		return set, err
	}
	set = maps.Clone(set)
	for i, k := range custom {
		if k.CRD != "" {
			err = set.addCRDs(k.CRD, read)
		} else {
			err = set.addDescription(k)
		}
		if err != nil {
			return nil, fmt.Errorf("kinds[%d]: %w", i, err)
		}
	}
	return set, nil
}

// Of returns what is known about a kind, which may be nothing.
func (s Set) Of(gk schema.GroupKind) Kind {
	if known := cmp.Or(s[gk], s[schema.GroupKind{Group: anyGroup, Kind: gk.Kind}]); known != nil {
		return *known
	}
	return Kind{}
}

// HasKubernetesKind reports whether one of Kubernetes' own kinds in s has this name.
func (s Set) HasKubernetesKind(name string) bool {
	for gk := range s {
		if gk.Kind == name && gk.Group != anyGroup && Kubernetes(gk.Group) {
			return true
		}
	}
	return false
}

// edit puts a copy in a kind's place, and returns it. All builds share the built-in ones.
func (s Set) edit(group, name string) *Kind {
	gk := schema.GroupKind{Group: group, Kind: name}
	k := s.Of(gk)
	k.References, k.mergings = slices.Clone(k.References), cloneMergings(k.mergings)
	s[gk] = &k
	return &k
}

func (s Set) addDescription(in v1beta1.Kind) error {
	k := s.edit(in.Group, in.Kind)
	if in.ClusterScoped {
		k.scopeInKeys = Cluster
	}
	return k.describe(entry{Kind: in})
}
