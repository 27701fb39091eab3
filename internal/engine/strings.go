package engine

import (
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// keepingStrings extends a transformer that rewrites strings, such as the one
// for namePrefix. Kustomize forgets that the field was a string, so a claim's
// prefix 1e before the name 3 would give the number 1000.
type keepingStrings struct{ resmap.TransformerPlugin }

func (k keepingStrings) Transform(m resmap.ResMap) error {
	var before []*yaml.Node
	for _, r := range m.Resources() {
		before = appendStrings(before, r.YNode())
	}
	if err := k.TransformerPlugin.Transform(m); err != nil {
		return err
	}
	for _, n := range before {
		if n.Tag == "" && n.ShortTag() != yaml.NodeTagString {
			return message.Errorf("gives a string that Kustomize would turn into YAML's %s", strings.TrimPrefix(n.ShortTag(), "!!"))
		}
	}
	return nil
}

// appendStrings appends the values under n that are strings.
func appendStrings(all []*yaml.Node, n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.ScalarNode && n.ShortTag() == yaml.NodeTagString {
		return append(all, n)
	}
	for i, child := range n.Content {
		if isKey := n.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			all = appendStrings(all, child)
		}
	}
	return all
}
