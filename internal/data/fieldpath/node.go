package fieldpath

import "sigs.k8s.io/kustomize/kyaml/yaml"

// Node is Get for YAML. n may be nil, or of any kind.
func Node(n *yaml.Node, fields ...string) *yaml.Node {
	for _, name := range fields {
		n = child(n, name)
	}
	return n
}

func child(n *yaml.Node, name string) *yaml.Node {
	for i := 0; n != nil && n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == name {
			return n.Content[i+1]
		}
	}
	return nil
}

// NodeText returns the text of the scalar that Node finds, or "".
func NodeText(n *yaml.Node, fields ...string) string {
	if found := Node(n, fields...); found != nil && !IsNull(found) {
		return found.Value
	}
	return ""
}

// EachNode calls f with each node at a path of fields, and the map that holds
// it. It passes through every entry of the lists on the way, and at the end.
func EachNode(holder *yaml.Node, fields Fields, f func(holder, n *yaml.Node)) {
	var descend func(n *yaml.Node)
	descend = func(n *yaml.Node) {
		switch {
		case n == nil || IsNull(n):
		case n.Kind == yaml.SequenceNode:
			for _, entry := range n.Content {
				descend(entry)
			}
		case len(fields) == 1:
			f(holder, n)
		default:
			EachNode(n, fields[1:], f)
		}
	}
	descend(Node(holder, fields[0]))
}

// IsNull reports whether n is YAML's null.
func IsNull(n *yaml.Node) bool { return n.Tag == yaml.NodeTagNull }

// StringNode returns a node that is a string, whatever it looks like.
func StringNode(s string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Value: s}
}
