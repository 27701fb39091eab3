// Package trace records what a build does with the strings that hold a token.
// Package shape has the argument that this serves.
//
// Each method may record more than the build really does. That costs a shared
// build, whereas too little would give a wrong resource.
package trace

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Compile compiles the pattern of a Match.
var Compile = cache.Memo(256, func(pattern []byte) (*regexp.Regexp, error) { return regexp.Compile(string(pattern)) })

// A Recorder makes one build's Trace. A nil one records nothing.
type Recorder struct {
	marker build.Marker
	// strings says of each string that was seen whether it has a token.
	strings map[string]bool
	read    map[int]bool
	// names are those that name has noted. Each comes again with every transformer.
	names map[string]bool
	// matches holds the strings with a token that each pattern is held against.
	matches  map[string]map[string]bool
	readsAll bool
}

// New returns the Recorder for a request. It is nil if that has no Marker.
func New(req build.Request) *Recorder {
	if req.Marker == "" {
		return nil
	}
	t := &Recorder{
		marker: req.Marker, strings: map[string]bool{}, read: map[int]bool{}, names: map[string]bool{}, matches: map[string]map[string]bool{},
	}
	t.See(resid.DefaultNamespace) // Kustomize takes it for no namespace.
	for _, rename := range req.Renames {
		t.See(rename.From.Namespace, rename.From.Name, rename.To)
	}
	for _, c := range req.Copies {
		t.See(c.Item)
	}
	for _, root := range req.Overlays() {
		t.See(root.ItemPins...)
		for _, d := range root.Documents {
			for _, hole := range d.Holes {
				t.See(hole.Target.Namespace, hole.Target.Name)
			}
		}
	}
	// Nothing could tell such a text from a token.
	t.readsAll = slices.ContainsFunc(slices.Collect(maps.Values(req.Files)), t.marker.In)
	return t
}

// See notes strings that the build may compare with others.
func (t *Recorder) See(texts ...string) {
	for _, text := range texts {
		if t != nil {
			t.strings[text] = t.marker.In(text)
		}
	}
}

// Read notes that the build looks into the tokens of some texts.
func (t *Recorder) Read(texts ...string) {
	if t == nil {
		return
	}
	for _, text := range texts {
		for _, number := range t.marker.Tokens(text) {
			t.read[number] = true
		}
	}
}

// ReadAll notes that the build may look into any token.
func (t *Recorder) ReadAll() {
	if t != nil {
		t.readsAll = true
	}
}

// ReadNode is Read for all that is under a node.
func (t *Recorder) ReadNode(n *yaml.Node) {
	if t != nil && n != nil {
		t.eachText(n, func(text string) { t.Read(text) })
	}
}

// eachText calls f with each string under n that has a token.
func (t *Recorder) eachText(n *yaml.Node, f func(text string)) {
	document.EachNode(n, func(n *yaml.Node) {
		if t.marker.In(n.Value) {
			f(n.Value)
		}
	})
}

// Match notes that a regular expression is held against a string.
func (t *Recorder) Match(pattern, text string) {
	if t == nil || !t.marker.In(text) {
		return
	}
	if t.matches[pattern] == nil {
		t.matches[pattern] = map[string]bool{}
	}
	t.matches[pattern][text] = true
}

// Split notes that the build cuts a string at any of some characters, and compares the pieces.
func (t *Recorder) Split(text, separators string) {
	if t == nil {
		return
	}
	t.See(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })...)
	for _, number := range t.marker.Tokens(text) {
		t.Match("["+regexp.QuoteMeta(separators)+"]", t.marker.Token(number))
	}
}

// Resources notes all that is in the resources at some point of the build.
func (t *Recorder) Resources(m resmap.ResMap) {
	if t == nil {
		return
	}
	for _, r := range m.Resources() {
		t.node(r.YNode(), "")
		name := r.GetName()
		t.name(name)
		t.name(r.GetNamespace())
		if _, hash := build.CutHash(name); hash != "" || r.NeedHashSuffix() {
			t.hashed(r)
		}
	}
}

// name is for a string in a resource's ID. An origin joins those as a path, and a generator's hash is cut off.
func (t *Recorder) name(text string) {
	if t.names[text] {
		return
	}
	t.names[text] = true
	stem, _ := build.CutHash(text)
	t.See(text, stem)
	if t.marker.In(text) {
		t.Match(build.HashSuffix, text)
		t.Split(text, "/")
	}
}

func (t *Recorder) hashed(r *resource.Resource) {
	for field := range slices.Chunk(r.YNode().Content, 2) {
		if field[0].Value != "metadata" || !track.IsGeneratorKind(r) {
			t.ReadNode(field[1])
		}
	}
}

// node notes the strings under n, which stands under a key.
func (t *Recorder) node(n *yaml.Node, key string) {
	switch {
	case n.Kind == yaml.MappingNode:
		for field := range slices.Chunk(n.Content, 2) {
			t.Read(field[0].Value)
			t.node(field[1], field[0].Value)
		}
	case n.Kind != yaml.ScalarNode:
		for _, entry := range n.Content {
			t.node(entry, key)
		}
	case internals.IsHistory(key):
		for name := range strings.SplitSeq(n.Value, ",") {
			t.name(name)
		}
	default:
		hasToken, seen := t.strings[n.Value]
		if !seen {
			hasToken = t.marker.In(n.Value)
			t.strings[n.Value] = hasToken
		}
		if hasToken && isKeyword(key) {
			t.Read(n.Value)
		}
	}
}

// isKeyword reports whether the value under a key is compared with words in Kustomize's code, or in the engine's.
func isKeyword(key string) bool {
	switch key {
	case "apiVersion", "kind", "group", "apiGroup", "$patch", v1beta1.AnnotationProtect, build.AnnotationHook:
		return true
	}
	return strings.Contains(key, "config.kubernetes.io/") || strings.Contains(key, "config.k8s.io/")
}

// yamlFields are those of a kustomization or a plugin that may hold YAML as text.
var yamlFields = []string{"patch", "patches", "jsonop", "patchesstrategicmerge", "paths", "generators", "transformers", "validators"}

// File notes the strings of a kustomization, a patch or a plugin. Some are
// compared with a resource's and never get into one, such as a patch's target.
func (t *Recorder) File(data []byte) {
	if t == nil {
		return
	}
	documents, _ := document.Parse(data) // What is not YAML is compared with nothing.
	for _, n := range documents {
		t.node(t.withoutYAML(n, false), "")
	}
}

// withoutYAML passes each text under n that holds YAML to File, and blanks it. It would only be long.
func (t *Recorder) withoutYAML(n *yaml.Node, mayHold bool) *yaml.Node {
	if mayHold && n.Kind == yaml.ScalarNode {
		if inner, _ := document.Parse([]byte(n.Value)); len(inner) > 0 && inner[0].Kind != yaml.ScalarNode {
			t.File([]byte(n.Value))
			n.Value = ""
		}
	}
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode {
			mayHold = i%2 == 1 && slices.Contains(yamlFields, strings.ToLower(n.Content[i-1].Value))
		}
		t.withoutYAML(child, mayHold)
	}
	return n
}

// Trace returns what was recorded.
func (t *Recorder) Trace() build.Trace {
	var trace build.Trace
	if t == nil {
		return trace
	}
	for text, hasToken := range t.strings {
		if hasToken {
			trace.Texts = append(trace.Texts, text)
		} else {
			trace.Fixed = append(trace.Fixed, build.Fingerprint(text))
		}
	}
	slices.Sort(trace.Fixed)
	if t.readsAll {
		t.Read(trace.Texts...)
	}
	trace.Read = slices.Sorted(maps.Keys(t.read))
	for _, pattern := range value.Keys(t.matches) {
		compiled, err := Compile([]byte(pattern))
		if err != nil {
			continue // It fails, or matches nothing, whatever the values are.
		}
		m := build.Match{Pattern: pattern}
		for text := range t.matches[pattern] {
			if compiled.MatchString(text) {
				m.Accepts = append(m.Accepts, text)
			} else {
				m.Refuses = append(m.Refuses, text)
			}
		}
		trace.Matches = append(trace.Matches, m)
	}
	return trace
}
