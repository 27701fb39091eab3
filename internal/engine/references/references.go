// Package references makes the references that Kustomize does not know follow a
// rename. Kustomize's nameReference cannot do this job: it ignores a
// reference's own kind, and adds a namespace.
package references

import (
	"cmp"
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// Options say which references there are.
type Options struct {
	Kinds kinds.Set
	// Stock leaves out those that Kinds does not list.
	Stock bool
	// Configurations are the texts of the user's `configurations`. The
	// references that they cover are left to Kustomize.
	Configurations [][]byte
	Tracker        *track.Tracker
	Trace          *trace.Recorder
}

// A candidate is a resource that a reference may mean.
type candidate struct {
	*resource.Resource

	ids []resid.ResId // Every id that it has had. The current one is last.
}

// A Link is a field of one resource that holds the namespace of another.
type Link struct {
	From, To *resource.Resource
	Path     fieldpath.Pointer
	// Before and After are the field's text around the namespace.
	Before, After string
}

// Follow points the references in a finished build's resources at the final
// names. Hidden resources can be referred to, but are not in the output. All
// must still have Kustomize's record of renames.
func Follow(resources, hidden []*resource.Resource, options Options) ([]Link, error) {
	all := slices.Concat(resources, hidden)
	finder := newFinder(all, options)
	f := follower{Options: options}
	for _, r := range resources {
		for _, ref := range finder.referencesIn(r) {
			if f.byName == nil {
				f.byName = index(all) // Most builds have no such reference, and are spared this.
			}
			if err := f.follow(r, ref); err != nil {
				return nil, message.Errorf("%s: %s: %v", track.Describe(r), ref.path, err)
			}
		}
	}
	return f.links, nil
}

type follower struct {
	Options

	byName map[string][]candidate
	links  []Link
}

// index lists each resource under every name that it has had.
func index(all []*resource.Resource) map[string][]candidate {
	byName := map[string][]candidate{}
	for _, r := range all {
		c := candidate{Resource: r, ids: append(r.PrevIds(), r.CurId())}
		for i, id := range c.ids {
			if !slices.ContainsFunc(c.ids[:i], func(earlier resid.ResId) bool { return earlier.Name == id.Name }) {
				byName[id.Name] = append(byName[id.Name], c)
			}
		}
	}
	return byName
}

// follow points ref at the first of its targets that has the name.
func (f *follower) follow(from *resource.Resource, ref reference) error {
	// These are what mentionOf does with the name.
	f.Trace.Split(ref.name.Value, "./")
	f.Trace.Match(serviceHost.String(), ref.name.Value)
	for _, t := range ref.targets {
		said := mentionOf(ref, t)
		named := filter(f.byName[said.name], func(c candidate) bool { return t.is(track.GroupKind(c.Resource)) })
		if ref.isFinal {
			named = f.calledNow(from, said, named)
		} else {
			named = f.narrow(from, said, named)
		}
		if len(named) == 0 {
			continue
		}
		to := named[0].Resource
		for _, other := range named[1:] {
			if other.GetName() != to.GetName() {
				return message.Errorf("%s could be %s or %s; give them different names", said.name, track.Describe(to), track.Describe(other.Resource))
			}
		}
		f.point(from, ref, said, to)
		return nil
	}
	return nil
}

func (f *follower) isClusterScoped(r *resource.Resource) bool {
	return track.Scope(r, f.Kinds) == kinds.Cluster
}

func (f *follower) isEarlier(r *resource.Resource) bool { return f.Tracker.Facts(r).EarlierKey != "" }

// calledNow returns the candidates that a final reference names.
func (f *follower) calledNow(from *resource.Resource, said mention, named []candidate) []candidate {
	namespace := said.namespace
	if namespace == "" && !f.isClusterScoped(from) {
		namespace = from.GetNamespace()
	}
	named = filter(named, func(c candidate) bool { return c.GetName() == said.name })
	there := filter(named, func(c candidate) bool {
		return c.CurId().EffectiveNamespace() == cmp.Or(namespace, resid.DefaultNamespace)
	})
	if len(there) > 0 || !f.isEarlier(from) {
		return there
	}
	// An earlier step has put in the live name. Kustomize follows only a former
	// name, so it has left the namespace behind.
	return f.narrow(from, said, named)
}

// narrow returns the candidates that a reference may mean, the likeliest ones only.
func (f *follower) narrow(from *resource.Resource, said mention, named []candidate) []candidate {
	named = filter(named, func(c candidate) bool {
		switch {
		case f.isClusterScoped(c.Resource):
			return true
		case said.namespace != "":
			return slices.ContainsFunc(c.ids, func(id resid.ResId) bool { return id.EffectiveNamespace() == said.namespace })
		}
		return f.isClusterScoped(from) || c.CurId().IsNsEquals(from.CurId())
	})

	named, onlyOthers := f.nearest(from, named)
	// As in Kustomize: among copies of one base, take the one that was renamed alike.
	// That would drop all of other items, and leave the reference dangling without a word.
	for _, allowEmpty := range []bool{true, false} {
		if len(named) > 1 && !onlyOthers {
			named = filter(named, func(c candidate) bool { return c.PrefixesSuffixesEquals(from, allowEmpty) })
		}
	}
	for _, prefer := range []func(candidate) bool{
		func(c candidate) bool { return c.ids[0].Name == said.name },
		func(c candidate) bool { return c.GetNamespace() == from.GetNamespace() },
	} {
		if preferred := filter(named, prefer); len(preferred) > 0 {
			named = preferred
		}
	}
	return named
}

// nearest returns the candidates in from's own copy, or else the shared ones, or else
// those that another entry has for its item. OnlyOthers is set if there are none of these.
func (f *follower) nearest(from *resource.Resource, named []candidate) (nearest []candidate, onlyOthers bool) {
	own := f.Tracker.Facts(from).Place
	for _, isNear := range []func(build.Place) bool{
		func(p build.Place) bool { return p.Copy == own.Copy },
		func(p build.Place) bool { return p.Item == "" },
		func(p build.Place) bool { return p.Item == own.Item },
	} {
		if near := filter(named, func(c candidate) bool { return isNear(f.Tracker.Facts(c.Resource).Place) }); len(near) > 0 {
			return near, false
		}
	}
	return named, true
}

func filter(all []candidate, keep func(candidate) bool) []candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return !keep(c) })
}

// point gives ref a resource's final name and namespace, and notes where that namespace stands.
func (f *follower) point(from *resource.Resource, ref reference, said mention, to *resource.Resource) {
	namespaced := !f.isClusterScoped(to)
	namespace := said.namespace
	if namespaced && (namespace != "" || ref.needsNamespace && f.isEarlier(from)) {
		namespace = cmp.Or(to.GetNamespace(), namespace)
	}
	link := Link{From: from, To: to}
	if said.around != nil {
		link.Before, link.After = said.around(to.GetName())
		link.Path = fieldpath.PointerTo(from.YNode(), ref.name)
		setText(ref.name, link.Before+namespace+link.After)
	} else {
		setText(ref.name, to.GetName())
		setNamespace(ref.holder, namespace)
		if namespace != "" || ref.needsNamespace {
			link.Path = append(fieldpath.PointerTo(from.YNode(), ref.holder), "namespace")
		}
	}
	if namespaced && link.Path != nil {
		f.links = append(f.links, link)
	}
}

func setNamespace(holder *yaml.Node, namespace string) {
	switch field := fieldpath.Node(holder, "namespace"); {
	case namespace == "":
	case field == nil:
		holder.Content = append(holder.Content, fieldpath.StringNode("namespace"), fieldpath.StringNode(namespace))
	default:
		setText(field, namespace)
	}
}

// setText leaves a node that is right already in its own style.
func setText(n *yaml.Node, text string) {
	if n.Value != text {
		*n = *fieldpath.StringNode(text)
	}
}
