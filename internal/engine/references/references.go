// Package references makes the references that Kustomize does not know follow a
// rename. Kustomize's nameReference cannot do this job: it ignores a
// reference's own kind, and adds a namespace.
package references

import (
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
)

// Options say which references there are.
type Options struct {
	Kinds kinds.Set
	// Stock leaves out those that are known only by a field's name.
	Stock bool
	// Configurations are the texts of the user's `configurations`. The
	// references that they cover are left to Kustomize.
	Configurations [][]byte
}

// A candidate is a resource that a reference may mean.
type candidate struct {
	*resource.Resource

	ids []resid.ResId // Every id that it has had. The current one is last.
}

// Follow points the references in a finished build's resources at the final
// names. Hidden resources can be referred to, but are not in the output. All
// must still have Kustomize's record of renames.
func Follow(resources, hidden []*resource.Resource, options Options) error {
	all := slices.Concat(resources, hidden)
	finder := newFinder(all, options)
	var byName map[string][]candidate
	for _, r := range resources {
		// A field may be listed for several kinds. The first that has the name wins.
		followed := map[*yaml.Node]bool{}
		for _, ref := range finder.referencesIn(r) {
			if followed[ref.name] {
				continue
			}
			if byName == nil {
				byName = index(all) // Most builds have no such reference, and are spared this.
			}
			candidates := narrow(r, ref, byName[ref.name.Value], options.Kinds)
			if len(candidates) == 0 {
				continue
			}
			if err := ref.pointAt(candidates, options.Kinds); err != nil {
				return message.Errorf("%s: %s: %v", track.Describe(r), ref.path, err)
			}
			followed[ref.name] = true
		}
	}
	return nil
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

// narrow returns the candidates that ref may mean, the likeliest ones only.
func narrow(from *resource.Resource, ref reference, named []candidate, known kinds.Set) []candidate {
	namespace := fieldpath.NodeText(ref.holder, "namespace")
	named = filter(named, func(c candidate) bool {
		switch {
		case c.GetKind() != ref.kind || !ref.inGroup(track.GroupKind(c.Resource).Group):
			return false
		case track.IsClusterScoped(c.Resource, known):
			return true
		case namespace != "":
			return slices.ContainsFunc(c.ids, func(id resid.ResId) bool { return id.EffectiveNamespace() == namespace })
		}
		return track.IsClusterScoped(from, known) || c.CurId().IsNsEquals(from.CurId())
	})

	// As in Kustomize: among copies of one base, take the one that was renamed alike.
	for _, allowEmpty := range []bool{true, false} {
		if len(named) > 1 {
			named = filter(named, func(c candidate) bool { return c.PrefixesSuffixesEquals(from, allowEmpty) })
		}
	}
	for _, prefer := range []func(candidate) bool{
		func(c candidate) bool { return c.ids[0].Name == ref.name.Value },
		func(c candidate) bool { return c.GetNamespace() == from.GetNamespace() },
	} {
		if preferred := filter(named, prefer); len(preferred) > 0 {
			named = preferred
		}
	}
	return named
}

func filter(all []candidate, keep func(candidate) bool) []candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return !keep(c) })
}

// pointAt gives ref the final name of the candidates, which must agree on it.
func (ref reference) pointAt(candidates []candidate, known kinds.Set) error {
	to := candidates[0].Resource
	for _, other := range candidates[1:] {
		if other.GetName() != to.GetName() {
			return message.Errorf("%s could be %s or %s; give them different names", ref.name.Value, track.Describe(to), track.Describe(other.Resource))
		}
	}
	if to.GetName() != ref.name.Value {
		*ref.name = *fieldpath.StringNode(to.GetName())
	}
	if fieldpath.NodeText(ref.holder, "namespace") != "" && to.GetNamespace() != "" && !track.IsClusterScoped(to, known) {
		*fieldpath.Node(ref.holder, "namespace") = *fieldpath.StringNode(to.GetNamespace())
	}
	return nil
}
