package trace

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// This file has what follows from where a token stands in a resource, and from what has become of it.

// A snapshot has a resource's scalars, keys included, as a transformer has left them.
type snapshot struct {
	scalars []scalar
	// tokens are the values among those that have one.
	tokens []placed
	// isMerged is set once it is on record what a merge patch compares in it.
	isMerged bool
	// isGenerated is set if it is from a generator, and so from before that was merged into another resource.
	isGenerated bool
}

type scalar struct {
	node       *yaml.Node
	value, tag string
	style      yaml.Style
}

func scalarOf(n *yaml.Node) scalar { return scalar{n, n.Value, n.Tag, n.Style} }

// A place is where a node stands: under which key, and in which of a resource's own fields.
type place struct{ key, top string }

type placed struct {
	*yaml.Node
	place
}

// Resources notes the resources as they are now.
func (t *Recorder) Resources(m resmap.ResMap) {
	for i := 0; t != nil && i < m.Size(); i++ {
		t.Resource(m.GetByIndex(i))
	}
}

// NewResources is Resources for those that no transformer has seen.
func (t *Recorder) NewResources(m resmap.ResMap) {
	for i := 0; t != nil && i < m.Size(); i++ {
		if r := m.GetByIndex(i); t.snapshots[r] == nil || t.snapshots[r].isGenerated {
			t.Resource(r)
		}
	}
}

// Resource notes one. That is quick if it is as it was, since most transformers change few.
func (t *Recorder) Resource(r *resource.Resource) {
	if t == nil || r.YNode() == nil {
		return
	}
	var room []scalar
	if old := t.snapshots[r]; old != nil {
		if rest, isSame := skip(old.scalars, r.YNode()); isSame && len(rest) == 0 {
			return
		}
		for _, s := range old.scalars {
			t.overwritten(s)
		}
		room = old.scalars[:0]
	}
	now := &snapshot{scalars: room}
	t.walk(r.YNode(), place{}, func(p placed) { now.tokens = append(now.tokens, p) })
	document.EachNode(r.YNode(), func(n *yaml.Node) {
		if n.Kind == yaml.ScalarNode {
			now.scalars = append(now.scalars, scalarOf(n))
		}
	})
	t.snapshots[r] = now
	t.id(t.names, r.GetName())
	t.id(t.spaces, r.GetNamespace())
	if track.IsGeneratorKind(r) {
		t.generatedName(r.GetName())
	}
}

// skip returns the scalars after those under n, and whether those are the first ones.
func skip(scalars []scalar, n *yaml.Node) (rest []scalar, isSame bool) {
	if n.Kind == yaml.ScalarNode {
		if len(scalars) == 0 || scalars[0] != scalarOf(n) {
			return nil, false
		}
		return scalars[1:], true
	}
	for _, child := range n.Content {
		if scalars, isSame = skip(scalars, child); !isSame {
			return nil, false
		}
	}
	return scalars, true
}

// overwritten is for a scalar that may have been changed in place. Kustomize keeps its quotes or
// its type, may build on its text, and refuses to put a list or a map there.
func (t *Recorder) overwritten(old scalar) {
	if old.node.Value == old.value {
		return
	}
	t.Plain(old.value)
	if t.isOpaque(old.node.Value) {
		t.Read(old.node.Value)
	}
}

// walk notes the strings under n, and calls found with each value that has a token.
func (t *Recorder) walk(n *yaml.Node, at place, found func(placed)) {
	switch {
	case n.Kind == yaml.MappingNode:
		for field := range slices.Chunk(n.Content, 2) {
			key := field[0].Value
			if t.Read(key); key == "$patch" {
				document.EachNode(n, func(n *yaml.Node) { t.Compare(n.Value) }) // It says what to delete, and gets into no resource.
			}
			t.walk(field[1], place{key, cmp.Or(at.top, key)}, found)
		}
	case n.Kind != yaml.ScalarNode:
		for _, entry := range n.Content {
			t.walk(entry, at, found)
		}
	case internals.IsHistory(at.key):
		t.history(at.key, n.Value)
	case !t.marker.In(n.Value):
		t.fixed[n.Value] = true
	default:
		t.token(n, at)
		found(placed{n, at})
	}
}

// token is for a value that has one.
func (t *Recorder) token(n *yaml.Node, at place) {
	whole := t.marker.Whole(n.Value).Type
	isText := whole == 0 || whole == build.TextToken
	switch {
	case isKeyword(at.key), n.Tag != "" && n.Tag != yaml.NodeTagString:
		t.Read(n.Value)
	case !isText && (at.top == "metadata" || build.IsOwnAnnotation(at.key) || at == place{"spec", "spec"} || at == place{"items", "items"}):
		t.Read(n.Value)
	case n.Tag == "", at.key == v1beta1.AnnotationPin:
		t.Plain(n.Value) // YAML guesses the type of the first, and the second goes into an origin.
	case n.Style&yaml.FoldedStyle != 0:
		t.Match(`\n`, n.Value) // Kustomize adds blank lines to some folded text.
	}
	if !isText && (at.top == "data" || at.top == "stringData" || at.top == "binaryData") {
		t.inData[n.Value] = true
	}
	// A merge patch keeps the quotes that a field has, which make a string of a number.
	if whole == build.ScalarToken && n.Style != 0 {
		t.Defer(build.AsText, n)
	}
	add(t.byKey, at.key, n.Value)
}

// isKeyword reports whether the value under a key is compared with words in Kustomize's code, or in the engine's.
func isKeyword(key string) bool {
	switch key {
	case "apiVersion", "kind", "group", "apiGroup", "clusterScope", "$patch", v1beta1.AnnotationProtect, build.AnnotationHook:
		return true
	}
	return strings.Contains(key, "config.kubernetes.io/") || strings.Contains(key, "config.k8s.io/")
}

// CompareUnder notes that the build may compare any value whose key passes a test. It is called once all are seen.
func (t *Recorder) CompareUnder(isCompared func(key string) bool) {
	for key, texts := range t.byKey {
		if isCompared(key) {
			t.Compare(value.Keys(texts)...)
		}
	}
}
