package document

import (
	"fmt"
	"regexp"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/value"
)

// The encoder may write these plain, as a person would: Kustomize's
// selectors match a value together with its quotes.
var simple = regexp.MustCompile(`^[[:alnum:]/][[:print:]]*$`)

// Encode writes v as block YAML in which every string reads back as itself.
func Encode(v any) (string, error) {
	text, err := yaml.Marshal(node(v))
	return string(text), err
}

func node(v any) *yaml.Node {
	switch v := v.(type) {
	case map[string]any:
		n := &yaml.Node{Kind: yaml.MappingNode}
		for _, key := range value.Keys(v) {
			n.Content = append(n.Content, node(key), node(v[key]))
		}
		return n
	case []any:
		n := &yaml.Node{Kind: yaml.SequenceNode}
		for _, entry := range v {
			n.Content = append(n.Content, node(entry))
		}
		return n
	case string:
		n := &yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Value: v}
		if !simple.MatchString(v) || oldBoolean.MatchString(v) {
			n.Style = yaml.DoubleQuotedStyle
		}
		return n
	case nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(v)}
	}
}
