// Package trace records what a build does with its tokens, besides carrying them.
// Package shape has the argument that this serves.
//
// Each method may record more than the build really does. That costs a shared
// build, whereas too little would give a wrong resource.
package trace

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Compile compiles the pattern of a Match.
var Compile = cache.Memo(1024, func(pattern []byte) (*regexp.Regexp, error) { return regexp.Compile(string(pattern)) })

// A Recorder makes one build's Trace. A nil one records nothing.
type Recorder struct {
	marker build.Marker
	types  []build.TokenType

	read, plain map[int]bool
	readsAll    bool
	// compared has the strings with a token that may be compared, and fixed all strings without one.
	compared, fixed map[string]bool
	// matches holds the strings with a token that each pattern is held against.
	matches map[string]map[string]bool
	// required is like matches, for the patterns that a value must match though its token does not.
	required map[string]map[string]bool
	searches map[build.Search]bool

	snapshots map[*resource.Resource]*snapshot
	names     idPart
	spaces    idPart
	// byKey has the strings with a token that have stood under each key.
	byKey map[string]map[string]bool
	// inData has the numbers, lists and maps in the data of a ConfigMap or a Secret.
	inData     map[string]bool
	mergesData bool
	// suspects are the opaque tokens that are likely to be why a transformer has failed.
	suspects  []string
	hasFailed bool

	hashed [][]byte
	// hashes has each hash of a content with a token, and then the token for it.
	hashes []string
}

// New returns the Recorder for a request. It is nil if that has no Marker.
func New(req build.Request) *Recorder {
	if req.Marker == "" {
		return nil
	}
	t := &Recorder{
		marker: req.Marker, types: req.Tokens, read: map[int]bool{}, plain: map[int]bool{}, compared: map[string]bool{}, fixed: map[string]bool{},
		matches: map[string]map[string]bool{}, required: map[string]map[string]bool{}, searches: map[build.Search]bool{}, snapshots: map[*resource.Resource]*snapshot{},
		names: newIDPart(), spaces: newIDPart(), byKey: map[string]map[string]bool{}, inData: map[string]bool{},
	}
	t.Compare(resid.DefaultNamespace) // Kustomize takes it for no namespace.
	for _, rename := range req.Renames {
		t.Plain(rename.From.Namespace, rename.From.Name, rename.To)
	}
	for _, c := range req.Copies {
		t.Plain(c.Item)
	}
	for _, root := range req.Overlays() {
		t.Plain(root.ItemPins...)
		for _, d := range root.Documents {
			for _, hole := range d.Holes {
				t.Plain(hole.Target.Namespace, hole.Target.Name)
			}
		}
	}
	// Nothing could tell the marker from a token. A mark fails a build only if a value has a $.
	hasEither := func(text string) bool { return t.marker.In(text) || strings.Contains(text, dollar.Mark) }
	if slices.ContainsFunc(slices.Collect(maps.Values(req.Files)), hasEither) ||
		slices.ContainsFunc(req.Earlier, func(e build.Earlier) bool { return bytes.Contains(e.JSON, []byte(dollar.Mark)) }) {
		t.ReadAll()
	}
	return t
}

// Read notes that the build looks into the tokens of some texts.
func (t *Recorder) Read(texts ...string) {
	if t == nil {
		return
	}
	for _, text := range texts {
		for token := range t.marker.Tokens(text) {
			t.read[token.Number] = true
		}
	}
}

// ReadNode is Read for all that is under a node, which may be nil.
func (t *Recorder) ReadNode(n *yaml.Node) {
	if t != nil && n != nil {
		document.EachNode(n, func(n *yaml.Node) { t.Read(n.Value) })
	}
}

// ReadAll notes that the build may look into any token.
func (t *Recorder) ReadAll() {
	if t != nil {
		t.readsAll = true
	}
}

// Compare notes strings that the build may compare whole with any others.
func (t *Recorder) Compare(texts ...string) {
	if t == nil {
		return
	}
	for _, text := range texts {
		switch _, first, _ := t.marker.Cut(text); first.Type {
		case 0:
			t.fixed[text] = true
		case build.OpaqueToken:
			t.Read(text)
		default:
			t.compared[text] = true
		}
	}
}

// Plain is Compare for strings that the build may also join to others, or print and read back as something else.
func (t *Recorder) Plain(texts ...string) {
	if t == nil {
		return
	}
	for _, text := range texts {
		if _, first, _ := t.marker.Cut(text); first.Type != 0 && first.Type != build.TextToken {
			t.Read(text)
			continue
		}
		t.Compare(text)
		for token := range t.marker.Tokens(text) {
			t.plain[token.Number] = true
		}
	}
}

// Match notes that a regular expression is held against a string.
func (t *Recorder) Match(pattern, text string) {
	if t != nil && t.marker.In(text) {
		add(t.matches, pattern, text)
	}
}

func add(sets map[string]map[string]bool, name, text string) {
	if sets[name] == nil {
		sets[name] = map[string]bool{}
	}
	sets[name][text] = true
}

// Split notes that the build cuts a string at any of some characters, and compares the pieces.
func (t *Recorder) Split(text, separators string) {
	if t == nil {
		return
	}
	t.Compare(text)
	t.Compare(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })...)
	for token := range t.marker.Tokens(text) {
		t.Match("["+regexp.QuoteMeta(separators)+"]", t.marker.Text(token))
	}
}

// Finish gives a result what was recorded.
func (t *Recorder) Finish(result *build.Result) {
	t.matchIDs()
	t.blame()
	if t.mergesData {
		t.Read(value.Keys(t.inData)...)
	}
	withHashes := t.takeOutHashes(result)
	trace := build.Trace{
		Read: slices.Collect(maps.Keys(t.read)), Plain: slices.Collect(maps.Keys(t.plain)), Searches: slices.Collect(maps.Keys(t.searches)),
		ReadsAll: t.readsAll, Hashed: t.hashed,
	}
	for _, texts := range []map[string]bool{t.compared, t.fixed} {
		for text := range texts {
			if text = withHashes(text); t.marker.In(text) {
				trace.Compared = append(trace.Compared, text)
			} else {
				trace.Fixed = append(trace.Fixed, build.Fingerprint(text))
			}
		}
	}
	slices.Sort(trace.Fixed)
	for pattern, texts := range t.matches {
		compiled, err := Compile([]byte(pattern))
		if err != nil {
			continue // It fails, or matches nothing, whatever the values are.
		}
		m := build.Match{Pattern: pattern}
		for text := range texts {
			if compiled.MatchString(text) {
				m.Accepts = append(m.Accepts, withHashes(text))
			} else {
				m.Refuses = append(m.Refuses, withHashes(text))
			}
		}
		trace.Matches = append(trace.Matches, m)
	}
	for pattern, texts := range t.required {
		trace.Matches = append(trace.Matches, build.Match{Pattern: pattern, Accepts: value.Keys(texts)})
	}
	result.Trace = trace
}
