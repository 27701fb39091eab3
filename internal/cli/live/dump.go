package live

import (
	"context"
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
)

// A Dump is a Cluster in files.
type Dump struct {
	entries []*entry
	byID    map[ID]*entry
	byKind  map[schema.GroupKind][]*entry
	byOwner map[ID][]*entry

	isOfCluster bool
}

// An entry keeps its object as JSON, which takes a tenth of the memory.
type entry struct {
	ID

	apiVersion, uid string
	owner           owner
	hasKey          bool
	text            []byte
}

// ReadDump reads files and directories. It passes over a path that is empty.
func ReadDump(paths ...string) (*Dump, error) {
	d := &Dump{byID: map[ID]*entry{}, byKind: map[schema.GroupKind][]*entry{}, byOwner: map[ID][]*entry{}}
	for _, path := range paths {
		if path == "" {
			continue
		}
		if err := eachObject(path, d.add); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Dump) add(o Object, text []byte) {
	e := &entry{
		ID: IDOf(o), apiVersion: fieldpath.String(o, "apiVersion"), uid: fieldpath.String(o, "metadata", "uid"),
		owner: ownerOf(o), hasKey: KeyOf(o) != "", text: text,
	}
	if earlier := d.byID[e.ID]; earlier != nil && e.uid != "" && e.uid == earlier.uid {
		return // kubectl prints an object again for each category that it is in.
	}
	d.isOfCluster = d.isOfCluster || e.uid != "" || !e.owner.isNone()
	d.entries, d.byID[e.ID] = append(d.entries, e), e
	d.byKind[e.GroupKind] = append(d.byKind[e.GroupKind], e)
	d.byOwner[e.owner.ID] = append(d.byOwner[e.owner.ID], e)
}

func objectsOf(entries []*entry, keep func(*entry) bool) []Object {
	var objects []Object
	for _, e := range entries {
		if keep(e) {
			objects = append(objects, decode(e.text))
		}
	}
	return objects
}

// All returns every object of a kind, in whichever version it was dumped.
func (d *Dump) All(_ context.Context, kind schema.GroupVersionKind) ([]Object, error) {
	return objectsOf(d.byKind[kind.GroupKind()], func(*entry) bool { return true }), nil
}

// Select is Find.
func (d *Dump) Select(_ context.Context, s requirement.Selector) ([]Object, error) {
	return d.Find(s), nil
}

// Find matches as Crossplane does.
func (d *Dump) Find(s requirement.Selector) []Object {
	found := objectsOf(d.byKind[schema.FromAPIVersionAndKind(s.APIVersion, s.Kind).GroupKind()], func(e *entry) bool {
		// Only an object that has been in a cluster shows its scope by having no namespace.
		inScope := e.Namespace == s.Namespace || e.Namespace == "" && e.uid != "" || s.Namespace == "" && s.Name == ""
		return e.apiVersion == s.APIVersion && inScope && (s.Name == "" || s.Name == e.Name)
	})
	return slices.DeleteFunc(found, func(o Object) bool {
		return !labels.SelectorFromValidatedSet(s.Labels).Matches(labels.Set((&unstructured.Unstructured{Object: o}).GetLabels()))
	})
}

// Composed returns the resources with a key that an XR controls, and those without an owner that it lists.
func (d *Dump) Composed(_ context.Context, xr Object) (Composed, error) {
	id := IDOf(xr)
	id.Namespace = ""
	c := Composed{Resources: objectsOf(d.byOwner[id], func(e *entry) bool { return e.hasKey && e.owner.is(xr, e.Namespace) })}
	for _, ref := range References(xr) {
		switch e := d.byID[ref.ID]; {
		case e == nil:
			c.Unknown = append(c.Unknown, ref)
		case e.owner.isNone():
			c.Resources = append(c.Resources, decode(e.text))
		}
	}
	return c, nil
}

// MissingOwners returns the names of the controllers of a kind whose resources are in the dump, and that are not.
func (d *Dump) MissingOwners(kind schema.GroupKind) []string {
	var names []string
	for owner, owned := range d.byOwner {
		isMissing := func(e *entry) bool {
			return d.byID[owner] == nil && d.byID[ID{GroupKind: kind, Namespace: e.Namespace, Name: owner.Name}] == nil
		}
		if owner.GroupKind == kind && slices.ContainsFunc(owned, isMissing) {
			names = append(names, owner.Name)
		}
	}
	slices.Sort(names)
	return names
}

// IsOfCluster reports whether any object has a UID or a controller, which none that is written by hand has.
func (d *Dump) IsOfCluster() bool { return d.isOfCluster }

// Objects yields every object.
func (d *Dump) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, e := range d.entries {
			if !yield(decode(e.text)) {
				return
			}
		}
	}
}
