package document

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// An outline is a file's documents as plain values, with a Static in the place of each part that has no $. So a
// large file with a few expressions is quick to evaluate, and the rest of it stays just as it is written.

// A Static stands for the node of a file that has a number. In JSON it has YAML's key for merging, which no result can have.
type Static struct {
	Node int64 `json:"<<"`
}

// LeftOut holds the place of a field that is not to be written.
var LeftOut = Static{-1}

// LeftOutJSON is that after a trip through JSON.
const LeftOutJSON = `{"<<":-1}`

// Frozen is the JSON of a part of a resource's metadata that has no $. A build must see that, and no XR need walk it.
type Frozen string

func frozen(v any) (Frozen, error) {
	text, err := json.Marshal(v)
	return Frozen(text), err
}

// MarshalJSON returns f as it is.
func (f Frozen) MarshalJSON() ([]byte, error) { return []byte(f), nil }

// Unquoted is a string that starts with ${, and that is written without quotes.
type Unquoted string

// An Outliner makes outlines.
type Outliner struct {
	// IsWhole leaves out nothing.
	IsWhole bool
	// Spares reports whether a document is to stay as it is. It may be nil.
	Spares func(*yaml.Node) bool
}

// Resolved returns the documents in data, with no alias in them.
func Resolved(data []byte) ([]*yaml.Node, error) {
	if err := CheckAliases(data); err != nil {
		return nil, err
	}
	documents, err := Parse(data)
	for i, n := range documents {
		plain := yaml.NewRNode(n)
		if plain.DeAnchor() != nil {
			return nil, fmt.Errorf("line %d: a << does not name a map", n.Line)
		}
		documents[i] = plain.YNode()
	}
	return documents, err
}

// numbered lists all nodes of some documents.
func numbered(documents []*yaml.Node) []*yaml.Node {
	var all []*yaml.Node
	for _, n := range documents {
		all = append(append(all, n), numbered(n.Content)...)
	}
	return all
}

// Outline returns the outline of each document in data.
func (o Outliner) Outline(data []byte) ([]any, error) {
	documents, err := Resolved(data)
	if err != nil {
		return nil, err
	}
	w := outlining{Outliner: o, numbers: map[*yaml.Node]int64{}}
	for i, n := range numbered(documents) {
		w.numbers[n] = int64(i)
	}
	outlines := make([]any, len(documents))
	for i, n := range documents {
		// A JSON patch is a list, whose operations are read to learn what they change.
		w.IsWhole = o.IsWhole || n.Kind == yaml.SequenceNode
		if keepDates(n); !o.IsWhole && (o.Spares != nil && o.Spares(n) || !hasDollar(n)) {
			outlines[i] = Static{w.numbers[n]}
		} else if outlines[i], err = w.outline(n, false); err != nil {
			return nil, err
		}
	}
	return outlines, nil
}

type outlining struct {
	Outliner
	numbers map[*yaml.Node]int64
}

func hasDollar(n *yaml.Node) bool {
	return strings.Contains(n.Value, "$") || slices.ContainsFunc(n.Content, hasDollar)
}

// outline keeps a resource's metadata, which says what it is called, and each map's strings.
func (w outlining) outline(n *yaml.Node, inMetadata bool) (v any, err error) {
	isString := n.ShortTag() == yaml.NodeTagString && (n.Style != 0 || !oldBoolean.MatchString(n.Value))
	switch {
	case isString && n.Style == 0 && strings.HasPrefix(n.Value, "${"):
		return Unquoted(n.Value), nil
	case !w.IsWhole && !isString && !hasDollar(n) && (!inMetadata || n.Kind != yaml.MappingNode):
		return Static{w.numbers[n]}, nil
	case n.Kind == yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = w.outline(n.Content[i], false)
		}
		return list, err
	case n.Kind == yaml.MappingNode:
		object := make(map[string]any, len(n.Content)/2)
		for i := 0; i+1 < len(n.Content) && err == nil; i += 2 {
			key := n.Content[i]
			if _, twice := object[key.Value]; twice || key.Kind != yaml.ScalarNode {
				return nil, fmt.Errorf("line %d: a field is set twice, or its name is not text; put --- between two resources, and quote a value that starts with {", key.Line)
			}
			object[key.Value], err = w.outline(n.Content[i+1], inMetadata || key.Value == "metadata")
			if _, isMap := object[key.Value].(map[string]any); isMap && err == nil && !w.IsWhole && !hasDollar(n.Content[i+1]) {
				object[key.Value], err = frozen(object[key.Value])
			}
		}
		return object, err
	}
	return scalar(n)
}

// Filled returns the text of a file, for what has become of its outline after a trip through JSON.
func Filled(original []byte, outlines []any) (string, error) {
	documents, err := Resolved(original)
	if err != nil {
		return "", err
	}
	nodes := numbered(documents)
	filled := make([]*yaml.Node, len(outlines))
	for i, outline := range outlines {
		filled[i] = node(outline, nodes)
	}
	text, err := Print(filled)
	return string(text), err
}

// LineAt returns the line of what is at a path in some documents, or of the nearest above it. The path starts with a
// document's index, and an index is written "[3]". Below is how many lines further down to go, in a block of text.
func LineAt(data []byte, path []string, below int) int {
	documents, _ := Resolved(data)
	n, line := &yaml.Node{Kind: yaml.SequenceNode, Content: documents}, 1
	for i, step := range path {
		var next *yaml.Node
		for j, child := range n.Content {
			if n.Kind == yaml.SequenceNode && step == fmt.Sprintf("[%d]", j) || n.Kind == yaml.MappingNode && j%2 == 1 && n.Content[j-1].Value == step {
				next = child
			}
		}
		if next == nil && n.Style == yaml.LiteralStyle { // It is a patch's text.
			return n.Line + LineAt([]byte(n.Value), append([]string{"[0]"}, path[i:]...), below)
		}
		if next == nil {
			return line
		}
		n, line = next, next.Line
	}
	if n.Style == yaml.LiteralStyle {
		return line + 1 + below
	}
	return line
}
