package references

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// notSearched are the parts of a resource that are not its settings. The last
// three describe the objects of another cluster, or of a chart.
var notSearched = []fieldpath.Fields{
	{"metadata"}, {"status"}, {"spec", "forProvider", "manifest"}, {"spec", "forProvider", "values"}, {"spec", "values"},
}

var providerConfig = []schema.GroupKind{{Kind: "ProviderConfig"}}

// evident finds the references of a custom kind that need no description.
func (from referrer) evident(described []kinds.Reference) []reference {
	skipped := slices.Clip(notSearched)
	for _, ref := range described {
		if len(ref.To) == 0 && !ref.KindAbove {
			skipped = append(skipped, ref.Path)
		}
	}
	var refs []reference
	var search func(n *yaml.Node, at fieldpath.Fields)
	search = func(n *yaml.Node, at fieldpath.Fields) {
		if n.Kind == yaml.SequenceNode {
			for _, entry := range n.Content {
				search(entry, at)
			}
		}
		from.Trace.Search(n, "name")
		if n.Kind != yaml.MappingNode || slices.ContainsFunc(skipped, at.Equal) {
			return
		}
		if name := fieldpath.Node(n, "name"); name != nil && len(at) > 0 {
			if ref := from.withTargets(reference{path: at.Child("name"), holder: n, name: name}); len(ref.targets) > 0 {
				refs = append(refs, ref)
			}
		}
		for i := 0; i+1 < len(n.Content); i += 2 {
			search(n.Content[i+1], append(at, n.Content[i].Value))
		}
	}
	search(from.root, nil)
	return refs
}

// withTargets gives targets to a field called name, if it is a reference.
func (from referrer) withTargets(ref reference) reference {
	at := ref.path[:len(ref.path)-1]
	field := at[len(at)-1]
	if field == "from" && len(at) > 1 && kinds.ACK(from.Group) {
		field = at[len(at)-2] // As in roleRef.from.name.
	}
	isRef := strings.HasSuffix(field, "Ref") || strings.HasSuffix(field, "Refs")
	statesKind := fieldpath.NodeText(ref.holder, "kind") != ""

	switch {
	case !from.managed:
		return from.to(ref, ref.holder, nil)
	case at.Equal(fieldpath.Fields{"spec", "providerConfigRef"}):
		ref = from.to(ref, ref.holder, providerConfig)
		kind := ref.targets[0].kind
		ref.targets = []target{inGroup(kind, from.Group), inGroup(kind, kinds.ProviderGroup(from.Group))}
	case isRef && !statesKind:
		ref.targets = from.guess(field, fieldpath.NodeText(ref.holder, "key") != "")
	case isRef || !slices.Contains(at, "forProvider") && !slices.Contains(at, "initProvider") && !kinds.ACK(from.Group):
		// Among a cloud's own settings, a kind and a name are just two of those.
		return from.to(ref, ref.holder, nil)
	}
	return ref
}

// guess takes a reference's kind from its field's name, as the last resort.
func (from referrer) guess(field string, hasKey bool) []target {
	isInName := func(kind string) bool { return strings.Contains(strings.ToLower(field), strings.ToLower(kind)) }
	var targets []target
	longest := ""
	for _, kind := range []string{"Secret", "ConfigMap"} {
		if isInName(kind) {
			targets, longest = append(targets, inGroup(kind, "")), kind
		}
	}
	if hasKey || field == "writeConnectionSecretToRef" {
		return targets
	}
	// The longest counts, so that securityGroupIdRefs names no Group.
	for gk := range from.inBuild {
		longer := len(gk.Kind) > len(longest) || len(gk.Kind) == len(longest) && gk.Kind < longest
		if longer && from.isOwnGroup(gk.Group) && isInName(gk.Kind) {
			longest = gk.Kind
		}
	}
	// Secrets Manager has a Secret too, so the provider's kind comes first.
	return slices.Insert(targets, 0, target{longest, from.isOwnGroup})
}
