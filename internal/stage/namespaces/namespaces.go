// Package namespaces puts each resource of the build into the namespace that it
// has in the cluster, and makes the references to it follow. This comes after
// the keys, so no namespace that is chosen here can enter one.
package namespaces

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Assign returns the resources in their namespaces, and a warning for each
// observed one that the build asks to move.
func Assign(resources []resource.Resource, home resource.Home) (assigned []resource.Resource, warnings []string, err error) {
	anyStays := slices.ContainsFunc(resources, func(r resource.Resource) bool { return staysBehind(r, home) })
	namespaces := make([]string, len(resources))
	moved, users := map[build.ID]string{}, sync.OnceValue(func() map[mention][]string { return mentionsIn(resources) })
	for i, r := range resources {
		if !r.InBuild {
			continue
		}
		namespaces[i] = home.For(r)
		// Crossplane could never read a reference that lacks its namespace.
		if namespaces[i] == "" && r.Class == resource.ThisStep && r.Facts.Scope == kinds.Namespaced && (r.IsNew() || r.Live.Namespace != "") {
			namespaces[i] = resource.DefaultNamespace
		}
		switch observed := r.Live.Namespace; {
		case staysBehind(r, home) && namespaces[i] != "":
			// Crossplane would keep the namespace too, but silently.
			if r.Namespace != "" {
				warnings = append(warnings, fmt.Sprintf("%s stays in namespace %s: a live resource cannot move to %s", r.Key, observed, r.Namespace))
			}
			namespaces[i] = observed
		case anyStays && r.IsNew() && resource.OriginOf(r.Content.Struct()).IsGenerated():
			namespaces[i], err = withUsers(r, users(), namespaces[i])
		}
		if err != nil {
			return nil, nil, err
		}
		if namespace := cmp.Or(namespaces[i], home.In(r.Cluster).XR); namespace != r.Namespace {
			moved[r.Facts.ID] = namespace
		}
	}

	assigned = slices.Clone(resources)
	for i, r := range resources {
		if !r.InBuild {
			continue
		}
		assigned[i], err = move(r, namespaces[i], moved)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", r.Key, err)
		}
	}
	return assigned, warnings, nil
}

// staysBehind reports whether r is observed in another namespace than it would be created in.
func staysBehind(r resource.Resource, home resource.Home) bool {
	observed := r.Live.Namespace
	return r.InBuild && home.In(r.Cluster).XR == "" && observed != "" && observed != home.For(r)
}

// move returns r in a namespace, and with those of the moved resources that it names.
func move(r resource.Resource, namespace string, moved map[build.ID]string) (resource.Resource, error) {
	var wanted []resource.Move
	if namespace != r.Namespace {
		wanted = append(wanted, resource.Move{Path: resource.OwnNamespace, To: namespace})
	}
	for _, link := range r.Facts.Links {
		if theirs := moved[link.To]; theirs != "" {
			wanted = append(wanted, resource.Move{Path: link.Path, To: link.Before + theirs + link.After})
		}
	}
	r.Namespace, r.Moves = namespace, nil
	for _, m := range wanted {
		var err error
		r.Content, err = r.Content.Edited(m.Path, func(object map[string]any) {
			m.Path.Replace(object, func(old string) string {
				m.From = old
				return m.To
			})
		})
		if err != nil {
			return r, err
		}
		if m.From != m.To {
			r.Moves = append(r.Moves, m)
		}
	}
	return r, nil
}

// A mention is a string in the spec of a resource that the build puts into a namespace.
type mention struct{ cluster, namespace, text string }

// mentionsIn returns the namespaces in which the resources with each mention are observed.
func mentionsIn(resources []resource.Resource) map[mention][]string {
	all := map[mention][]string{}
	for _, r := range resources {
		if !r.InBuild || r.Live.Namespace == "" {
			continue
		}
		value.EachText(fieldpath.Get(r.Content.Struct(), "spec"), func(text string) {
			if m := (mention{r.Cluster, r.Namespace, text}); !slices.Contains(all[m], r.Live.Namespace) {
				all[m] = append(all[m], r.Live.Namespace)
			}
		})
	}
	return all
}

// withUsers returns the namespace of the observed resources that use a new
// generated one, or else otherwise. Those stay where they are when the build's
// namespace changes, and a pod cannot read another namespace's ConfigMap.
func withUsers(generated resource.Resource, users map[mention][]string, otherwise string) (string, error) {
	namespaces := users[mention{generated.Cluster, generated.Namespace, generated.Name}]
	switch len(namespaces) {
	case 0:
		return otherwise, nil
	case 1:
		return namespaces[0], nil
	}
	slices.Sort(namespaces)
	return "", fmt.Errorf("%s %s is used by live resources in several namespaces (%s), as some could not move; give each namespace its own generator",
		generated.Kind, generated.Name, value.Some(namespaces))
}
