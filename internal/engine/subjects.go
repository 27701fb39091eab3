package engine

import (
	"slices"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/references"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// Kustomize gives its namespace to each subject of a binding that is the account default, which no tree
// has as a resource. If the step puts the resources into another namespace, that subject must go along.

func eachDefaultAccount(binding *resource.Resource, f func(namespace *yaml.Node)) {
	if track.GroupKind(binding).Group != "rbac.authorization.k8s.io" {
		return
	}
	fieldpath.EachNode(binding.YNode(), fieldpath.Fields{"subjects"}, func(_, subject *yaml.Node) {
		if namespace := fieldpath.Node(subject, "namespace"); namespace != nil && fieldpath.NodeText(subject, "name") == "default" {
			f(namespace)
		}
	})
}

// noteSubjects is for the resources that have just been given a namespace.
func (r *run) noteSubjects(m resmap.ResMap) {
	for _, res := range m.Resources() {
		eachDefaultAccount(res, func(namespace *yaml.Node) { r.stamped[res] = namespace.Value })
	}
}

// subjectLinks ties each such subject to its binding, or else to another resource of that namespace.
func (r *run) subjectLinks(m resmap.ResMap) []references.Link {
	var links []references.Link
	for _, res := range m.Resources() {
		eachDefaultAccount(res, func(namespace *yaml.Node) {
			others := append([]*resource.Resource{res}, m.Resources()...)
			i := slices.IndexFunc(others, func(other *resource.Resource) bool {
				return other.GetNamespace() == namespace.Value && track.Scope(other, r.kinds) == kinds.Namespaced
			})
			if i >= 0 && r.stamped[res] == namespace.Value {
				links = append(links, references.Link{From: res, To: others[i], Path: fieldpath.PointerTo(res.YNode(), namespace)})
			}
		})
	}
	return links
}
