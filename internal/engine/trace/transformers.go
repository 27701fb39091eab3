package trace

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// This file has the ways in which a transformer does more with a value than carry it. Those of patches are in patches.go.

// eachToken calls f with each value that has a token, as the resources were last noted.
func (t *Recorder) eachToken(m resmap.ResMap, f func(placed)) {
	for i := range m.Size() {
		if s := t.snapshots[m.GetByIndex(i)]; s != nil {
			for _, p := range s.tokens {
				f(p)
			}
		}
	}
}

// Images is for the resources before a transformer of images, and after it: that makes two passes.
// One looks for containers at any depth. For the other, a configuration may call any field an image.
func (t *Recorder) Images(image types.Image, m resmap.ResMap) {
	pattern := internals.ImagePattern(image.Name)
	compiled, err := Compile([]byte(pattern))
	if err != nil {
		return
	}
	lists := []string{"containers", "initContainers"}
	t.eachToken(m, func(p placed) {
		if t.isOpaque(p.Value) {
			if t.Search(p.Node, lists...); p.key == "image" || slices.Contains(lists, p.key) {
				t.Read(p.Value)
			}
		}
		t.Match(pattern, p.Value)
		switch {
		case !compiled.MatchString(p.Value):
		case image.TagSuffix != "": // The string between the passes is seen nowhere.
			t.Read(p.Value)
		default:
			t.Split(p.Value, ":@/")
		}
	})
}

// Counts is for the resources that a transformer of replicas has just changed. It writes a CountToken as any other.
func (t *Recorder) Counts(m resmap.ResMap) {
	if !slices.Contains(t.types, build.CountToken) {
		return
	}
	for i := range m.Size() {
		document.EachNode(m.GetByIndex(i).YNode(), func(n *yaml.Node) {
			if n.Tag != yaml.NodeTagInt || !strings.HasPrefix(n.Value, "-") {
				return
			}
			count, _ := strconv.Atoi(n.Value) // What is no number is no token.
			if number := build.FirstCount - count; 0 <= number && number < len(t.types) && t.types[number] == build.CountToken {
				n.Tag, n.Value = yaml.NodeTagString, t.marker.Text(build.Token{Number: number, Type: build.ScalarToken})
			}
		})
	}
}

// Source notes that a replacement reads a field.
func (t *Recorder) Source(r *resource.Resource, path string, options *types.FieldOptions) {
	t.onPath(r, path, func(n *yaml.Node) {
		_, first, _ := t.marker.Cut(n.Value)
		if first.Type != build.TextToken && first.Type != build.ScalarToken || cuts(options) {
			t.Read(n.Value)
		}
	})
}

// Target notes that a replacement is about to write a field.
func (t *Recorder) Target(r *resource.Resource, path string, options *types.FieldOptions) {
	t.onPath(r, path, func(n *yaml.Node) {
		if t.embedded(n); cuts(options) {
			t.Read(n.Value)
		}
	})
}

// Written notes that it has written a value, which is nil if that is not there yet.
func (t *Recorder) Written(r *resource.Resource, path string, options *types.FieldOptions, value *yaml.Node) {
	t.onPath(r, path, func(n *yaml.Node) {
		switch {
		case value == nil || n.Value != value.Value || cuts(options):
			t.embedded(n)
		case t.TypeOf(n) == build.ScalarToken:
			t.retype(n, t.snapshots[r])
		}
	})
	t.Resource(r) // The next replacement may overwrite what this one has made.
}

// Kustomize prints other numbers with an exponent, or with a point.
const (
	smallInteger = `-?\d{1,6}`
	boolean      = `true|false`
)

// retype is for a number or a boolean whose text a replacement has written. A field that was there has kept its type.
func (t *Recorder) retype(n *yaml.Node, before *snapshot) {
	wanted, i := smallInteger+"|"+boolean, slices.IndexFunc(before.scalars, func(s scalar) bool { return s.node == n })
	token := n.Value
	switch {
	case i < 0:
	case before.scalars[i].tag == yaml.NodeTagInt:
		wanted = smallInteger
	case before.scalars[i].tag == yaml.NodeTagBool:
		wanted = boolean
	case before.scalars[i].tag == yaml.NodeTagString:
		t.Defer(build.AsText, n)
	default:
		t.Read(token)
	}
	n.Tag = yaml.NodeTagString // As any token has.
	add(t.required, "^("+wanted+")$", token)
}

func cuts(options *types.FieldOptions) bool { return options != nil && options.Delimiter != "" }

// oneScalar is a text that YAML cannot take for a map or a list.
var oneScalar = regexp.MustCompile(`^[\w.,/:@=+-]*[\w.,/@=+-]$`)

// embedded is for a string that a replacement may parse as YAML and print again, which depends on each of its characters.
func (t *Recorder) embedded(n *yaml.Node) {
	if t.Plain(n.Value); !oneScalar.MatchString(n.Value) {
		t.Read(n.Value)
	}
}

var unescaped = strings.NewReplacer(`\`, "", " ", "")

// onPath calls f with each value that has a token and that a replacement's path could lead to or through.
// Paths have several syntaxes. In each, a field on the way has its name in the text.
func (t *Recorder) onPath(r *resource.Resource, path string, f func(*yaml.Node)) {
	if t == nil {
		return
	}
	path = unescaped.Replace(path)
	var follow func(n *yaml.Node)
	follow = func(n *yaml.Node) {
		if t.marker.In(n.Value) {
			f(n)
		}
		for i, child := range n.Content {
			if n.Kind != yaml.MappingNode {
				follow(child)
				continue
			}
			switch key := unescaped.Replace(n.Content[i-i%2].Value); {
			case i%2 == 0 || !strings.Contains(path, key):
			case strings.Contains(path, key+"=") || strings.Contains(path, "[="):
				t.ReadNode(child) // A selector prints it.
			default:
				follow(child)
			}
		}
	}
	follow(r.YNode())
}
