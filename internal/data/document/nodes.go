package document

import (
	"bytes"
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

// Tidy readies a document to be printed anew. It drops the
// comments, which may hold a login or differ from run to run.
func Tidy(document *yaml.Node) {
	EachNode(document, func(n *yaml.Node) {
		n.HeadComment, n.LineComment, n.FootComment = "", "", ""
		MendStyle(n)
	})
}

// MendStyle gives a scalar a style that the encoder gets right. That adds blank lines to some folded text.
func MendStyle(n *yaml.Node) {
	if n.Style == yaml.FoldedStyle {
		n.Style = yaml.LiteralStyle
	}
	if IsMisindented(n.Value) {
		n.Style = yaml.DoubleQuotedStyle
	}
}

// IsMisindented reports whether the encoder would get a text wrong as a block, as it starts with space.
func IsMisindented(text string) bool {
	return strings.Contains(text, "\n") && strings.ContainsAny(text[:1], " \t\n")
}

// Print returns the text of some documents, for Kustomize to read. It tidies them.
func Print(documents []*yaml.Node) ([]byte, error) {
	texts := make([][]byte, len(documents))
	for i, n := range documents {
		Tidy(n)
		n.Style = 0 // Kustomize takes a patch that starts with [ for JSON.
		var err error
		if texts[i], err = yaml.Marshal(n); err != nil {
			return nil, err
		}
	}
	return bytes.Join(texts, []byte("---\n")), nil
}
