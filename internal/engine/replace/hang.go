package replace

import (
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// hangs reports whether Kustomize, with create, would add list entries without
// end. It adds one until a selector matches, and a pattern such as ^web$ does
// not match itself. A nil node is one that Kustomize would create.
func hangs(n *yaml.Node, path fieldpath.Path) bool {
	if len(path) == 0 {
		return false
	}
	if n != nil && n.Kind == yaml.ScalarNode {
		n = embedded(n)
	}
	element, next := path[0], []*yaml.Node{}
	if n != nil && n.Kind == yaml.SequenceNode {
		next = n.Content
	}
	switch element.Op {
	case fieldpath.Field:
		next = []*yaml.Node{fieldpath.Node(n, element.Name)}
	case fieldpath.Index:
		if element.Index >= len(next) {
			return hangs(nil, path[1:])
		}
		next = next[element.Index : element.Index+1]
	case fieldpath.Select:
		pattern, err := regexp.Compile(element.Value)
		if err != nil {
			return false
		}
		next = slices.DeleteFunc(slices.Clone(next), func(entry *yaml.Node) bool {
			if element.Name != "" {
				entry = fieldpath.Node(entry, element.Name)
			}
			// Kustomize compares a value as it is printed, with its quotes.
			printed, _ := yaml.NewRNode(entry).String()
			return entry == nil || !pattern.MatchString(strings.TrimSpace(printed))
		})
		if len(next) == 0 {
			return !pattern.MatchString(element.Value) || hangs(nil, path[1:])
		}
	case fieldpath.Every:
	}
	return slices.ContainsFunc(next, func(entry *yaml.Node) bool { return hangs(entry, path[1:]) })
}
