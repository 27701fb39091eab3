package fieldpath

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// A Search finds the YAML nodes at a path, for a replacement.
type Search struct {
	Path Path
	// Stock makes each selector an unanchored regular expression, as in stock
	// Kustomize. Otherwise a selector matches whole values.
	Stock bool
	// Create adds what the path names and the YAML lacks. A node that it adds at
	// the end of the path has no kind yet.
	Create bool
}

// Found is what a Search found.
type Found struct {
	Nodes []*yaml.Node
	// Partial lists the selectors that matched only part of a value.
	Partial []Partial
	// Text is a scalar at which the path went on, and Rest is the rest of the
	// path. Kustomize would read that scalar as YAML.
	Text *yaml.Node
	Rest Path
}

// A Partial is a selector that matched only part of a value.
type Partial struct {
	Selector Element
	// Value is fit for a message: it is the value only if that is a name.
	Value string
}

// searcher is the state of one search.
type searcher struct {
	Search
	Found

	err error
	// The furthest element that found nothing, and what was there instead.
	deadEnd int
	instead []string
}

// In searches under n. If there are no nodes, the error says where the path ends.
func (s Search) In(n *yaml.Node) (Found, error) {
	w := &searcher{Search: s}
	w.follow(n, 0)
	if w.err != nil || len(w.Nodes) > 0 {
		return w.Found, w.err
	}
	slices.Sort(w.instead)
	where := "the top"
	if w.deadEnd > 0 {
		where = s.Path[:w.deadEnd].String()
	}
	return w.Found, fmt.Errorf("there is no %s in %s, which has %s", s.Path[w.deadEnd], where, value.Some(slices.Compact(w.instead)))
}

func (w *searcher) follow(n *yaml.Node, i int) {
	if i == len(w.Path) {
		w.Nodes = append(w.Nodes, n)
		return
	}
	element := w.Path[i]
	if (n.Kind == 0 || IsNull(n)) && w.canCreate(i) {
		*n = yaml.Node{Kind: yaml.SequenceNode}
		if element.Op == Field {
			n.Kind = yaml.MappingNode
		}
	}
	var next []*yaml.Node
	switch {
	case n.Kind == yaml.MappingNode && (element.Op == Field || element.Op == Index):
		next = w.field(n, i)
	case n.Kind == yaml.SequenceNode && element.Op != Field:
		next = w.entries(n, i)
	}
	if len(next) == 0 {
		w.noteDeadEnd(n, i)
	}
	for _, child := range next {
		w.follow(child, i+1)
	}
}

func (w *searcher) field(n *yaml.Node, i int) []*yaml.Node {
	name := Unquote(w.Path[i].Name)
	if Node(n, name) == nil {
		if !w.canCreate(i + 1) {
			return nil
		}
		n.Content = append(n.Content, StringNode(name), &yaml.Node{})
	}
	return []*yaml.Node{Node(n, name)}
}

func (w *searcher) entries(n *yaml.Node, i int) []*yaml.Node {
	element := w.Path[i]
	switch {
	case element.Op == Every:
		return n.Content
	case element.Op == Index && element.Index < len(n.Content):
		return n.Content[element.Index : element.Index+1]
	case element.Op == Index && element.Index == len(n.Content) && w.canCreate(i+1):
		n.Content = append(n.Content, &yaml.Node{})
		return n.Content[element.Index:]
	case element.Op == Index:
		return nil
	}

	matches := slices.DeleteFunc(slices.Clone(n.Content), func(entry *yaml.Node) bool {
		return !slices.ContainsFunc(w.compared(entry, element.Name), func(text string) bool { return w.matches(element, text) })
	})
	if len(matches) > 0 || !w.canCreate(i) {
		return matches
	}
	entry := w.valueToMatch(element)
	if element.Name != "" {
		entry = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{StringNode(element.Name), entry}}
	}
	n.Content = append(n.Content, entry)
	return []*yaml.Node{entry}
}

// compared returns the values in a list's entry that a selector looks at.
func (w *searcher) compared(entry *yaml.Node, name string) []string {
	if name == "" {
		return []string{entry.Value}
	}
	if n := Node(entry, name); n != nil {
		return []string{n.Value}
	}
	var values []string
	if path, err := Parse(name); err == nil && len(path.Fields()) > 0 && !w.Stock {
		EachNode(entry, path.Fields(), func(_, n *yaml.Node) { values = append(values, n.Value) })
	}
	return values
}

func (w *searcher) matches(element Element, text string) bool {
	if !w.Stock {
		return text == Unquote(element.Value)
	}
	pattern, err := regexp.Compile(element.Value)
	if err != nil {
		w.err = fmt.Errorf("%s is not a regular expression", element)
		return false
	}
	pattern.Longest()
	match := pattern.FindStringIndex(text)
	if match != nil && match[1]-match[0] < len(text) {
		w.Partial = append(w.Partial, Partial{Selector: element, Value: forMessage(element, text)})
	}
	return match != nil
}

// IsName reports whether a field holds a name, which a message may show.
func IsName(field string) bool {
	return slices.Contains([]string{"name", "namespace", "kind", "key"}, field)
}

// forMessage returns a value that a selector compared, if it is a name.
func forMessage(element Element, text string) string {
	if IsName(element.Name[strings.LastIndex(element.Name, ".")+1:]) {
		return text
	}
	return "another value"
}

// valueToMatch returns the value that makes a new entry match a selector.
func (w *searcher) valueToMatch(element Element) *yaml.Node {
	want := Unquote(element.Value)
	if w.Stock {
		want = strings.TrimSuffix(strings.TrimPrefix(element.Value, "^"), "$")
		if undotted := strings.NewReplacer(`\.`, "", ".", "").Replace(want); regexp.QuoteMeta(undotted) != undotted {
			w.err = fmt.Errorf("nothing matches %s, and no entry can be created from a pattern; write the value itself", element)
		}
		want = strings.ReplaceAll(want, `\.`, ".")
	}
	if quoted := !w.Stock && want != element.Value; quoted || element.Name == "name" {
		return StringNode(want)
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: want}
}

// canCreate reports whether the path from element i on says all there is to create.
func (w *searcher) canCreate(i int) bool {
	return w.Create && !slices.ContainsFunc(w.Path[i:], func(s Element) bool {
		return s.Op == Every || s.Op == Index && s.Index > 0 || s.Op == Select && strings.Contains(s.Name, ".") && !w.Stock
	})
}

func (w *searcher) noteDeadEnd(n *yaml.Node, i int) {
	if i < w.deadEnd {
		return
	}
	if i > w.deadEnd {
		w.deadEnd, w.instead = i, nil
	}
	element := w.Path[i]
	switch {
	case n.Kind == yaml.MappingNode && i == 1 && w.Path[0].Name == "data":
		// A key that a generator read from an env file may be a line of a secret.
		w.instead = append(w.instead, fmt.Sprintf("%d other keys", len(n.Content)/2))
	case n.Kind == yaml.MappingNode:
		for j := 0; j < len(n.Content); j += 2 {
			w.instead = append(w.instead, n.Content[j].Value)
		}
	case n.Kind == yaml.SequenceNode && element.Op == Select:
		for _, entry := range n.Content {
			for _, text := range w.compared(entry, element.Name) {
				w.instead = append(w.instead, forMessage(element, text))
			}
		}
	case n.Kind == yaml.SequenceNode:
		w.instead = append(w.instead, fmt.Sprintf("a list of %d", len(n.Content)))
	case !IsNull(n):
		w.instead = append(w.instead, "a single value")
		w.Text, w.Rest = n, w.Path[i:]
	}
}
