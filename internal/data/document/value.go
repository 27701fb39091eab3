package document

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Value returns what printing n and reading it back would, at a fraction of
// the cost. Numbers are int64 or float64. n must hold no alias.
func Value(n *yaml.Node) (any, error) {
	var err error
	switch n.Kind {
	case yaml.MappingNode:
		out := make(map[string]any, len(n.Content)/2)
		for i := 0; i+1 < len(n.Content); i += 2 {
			key := n.Content[i]
			if key.Kind != yaml.ScalarNode {
				return nil, fmt.Errorf("line %d: a field's name is not text; quote a value that starts with {", key.Line)
			}
			_, twice := out[key.Value]
			if twice && key.Value == "apiVersion" {
				return nil, value.InField(key.Value, errors.New("is set twice; put a line with --- between two resources"))
			}
			if twice {
				return nil, value.InField(key.Value, errors.New("is set twice"))
			}
			out[key.Value], err = Value(n.Content[i+1])
			if err != nil {
				return nil, value.InField(key.Value, err)
			}
		}
		return out, nil
	case yaml.SequenceNode:
		out := make([]any, len(n.Content))
		for i, entry := range n.Content {
			out[i], err = Value(entry)
			if err != nil {
				return nil, value.InEntry(i, err)
			}
		}
		return out, nil
	default:
		return scalar(n)
	}
}

func scalar(n *yaml.Node) (any, error) {
	quotes := yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle
	if n.Tag == yaml.NodeTagString || n.Style&quotes != 0 && n.Style&yaml.TaggedStyle == 0 {
		return n.Value, nil
	}
	var v any
	if n.Decode(&v) != nil {
		return nil, fmt.Errorf("is of type %s, and was given a value that is not", strings.TrimPrefix(n.Tag, "!!"))
	}
	switch v := v.(type) {
	case int:
		return int64(v), nil
	case uint64:
		return nil, errors.New("the number does not fit in 64 bits; quote it")
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, errors.New("the number is not finite; quote it")
		}
	case time.Time:
		return v.Format(time.RFC3339Nano), nil
	}
	return v, nil
}
