package files

import (
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// EachNode calls f with n and every node below it.
func EachNode(n *yaml.Node, f func(*yaml.Node)) {
	f(n)
	for _, child := range n.Content {
		EachNode(child, f)
	}
}

// Tidy readies a document to be printed into a packed tree. It drops the
// comments, which may hold a login or differ from run to run.
func Tidy(document *yaml.Node) {
	EachNode(document, func(n *yaml.Node) {
		n.HeadComment, n.LineComment, n.FootComment = "", "", ""
		// The encoder adds blank lines to some folded text, and misindents a block that starts with space.
		if n.Style == yaml.FoldedStyle {
			n.Style = yaml.LiteralStyle
		}
		if strings.Contains(n.Value, "\n") && strings.ContainsAny(n.Value[:1], " \t\n") {
			n.Style = yaml.DoubleQuotedStyle
		}
	})
}
