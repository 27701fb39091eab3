package convert

import (
	"fmt"
	"slices"
	"strings"

	yaml11 "go.yaml.in/yaml/v2"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// This file writes YAML.

func mapping() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

func sequence(entries ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: entries}
}

// put sets a field, and returns the map. A new field comes last.
func put(m *yaml.Node, key string, v *yaml.Node) *yaml.Node {
	if i := indexOf(m, key); i >= 0 {
		m.Content[i+1] = v
	} else {
		m.Content = append(m.Content, textNode(key), v)
	}
	return m
}

// take removes a field, and returns its value or nil.
func take(m *yaml.Node, key string) *yaml.Node {
	i := indexOf(m, key)
	if i < 0 {
		return nil
	}
	v := m.Content[i+1]
	m.Content = slices.Delete(m.Content, i, i+2)
	return v
}

func indexOf(m *yaml.Node, key string) int {
	for i := 0; m != nil && m.Kind == yaml.MappingNode && i < len(m.Content); i += 2 {
		if m.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// textNode returns a string in the style that is easiest to read.
func textNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Value: text}
	switch needsQuotes := strings.Contains(text, ": ") || strings.Contains(text, " #") || strings.IndexAny(text, `'"[{*&!|>%@`) == 0; {
	case strings.Contains(text, "\n"), needsQuotes && strings.Contains(text, "'") && strings.ContainsAny(text, `"\`):
		n.Style = yaml.LiteralStyle
	case !document.IsString(text), needsQuotes && !strings.ContainsAny(text, `"\`):
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func expression(text string) *yaml.Node { return textNode("${" + text + "}") }

// escape keeps a text from being evaluated.
func escape(text string) string { return strings.ReplaceAll(text, "${", "$${") }

// plainNode returns a plain value as it is written where expressions are evaluated.
func plainNode(v any) *yaml.Node {
	switch v := v.(type) {
	case nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case string:
		return textNode(escape(v))
	case []any:
		n := sequence()
		for _, entry := range v {
			n.Content = append(n.Content, plainNode(entry))
		}
		return n
	case map[string]any:
		n := mapping()
		for _, key := range value.Keys(v) {
			put(n, escape(key), plainNode(v[key]))
		}
		return n
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(v)}
}

// normalize spells each scalar so that it means in any YAML what it does to kubectl, which reads
// yes as true and a date as text. It also turns JSON into block YAML.
func normalize(root *yaml.Node) {
	isJSON := root.Style == yaml.FlowStyle
	document.EachNode(root, func(n *yaml.Node) {
		var read any
		switch {
		case n.Kind != yaml.ScalarNode && isJSON:
			n.Style = 0
		case n.Kind != yaml.ScalarNode:
		case n.Style != 0 && isJSON:
			n.Style = textNode(n.Value).Style
		case n.Tag == "!!timestamp":
			n.Tag, n.Style = yaml.NodeTagString, yaml.DoubleQuotedStyle
		case n.Style == 0 && !document.IsString(n.Value) && yaml11.Unmarshal([]byte(n.Value), &read) == nil && (read == true || read == false):
			n.Tag, n.Value = yaml.NodeTagBool, fmt.Sprint(read)
		}
	})
}

// commentsIn returns all that are written in a node.
func commentsIn(root *yaml.Node) string {
	var lines []string
	document.EachNode(root, func(n *yaml.Node) { lines = append(lines, n.HeadComment, n.LineComment) })
	return joinLines(lines...)
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// encode returns the text of some documents, with their comments.
func encode(documents ...*yaml.Node) (string, error) {
	var texts []string
	for _, d := range documents {
		document.EachNode(d, document.MendStyle)
		text, err := yaml.Marshal(d)
		if err != nil {
			return "", err
		}
		texts = append(texts, string(text))
	}
	return strings.Join(texts, "---\n"), nil
}
