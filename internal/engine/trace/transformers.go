package trace

import (
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
)

// This file has the ways in which a transformer does more with a string than copy it or compare it whole.

var (
	labelWord = regexp.MustCompile(`[\w./-]+`)
	unescaped = strings.NewReplacer(`\`, "", " ", "")
)

// Select notes that a selector is held against resources. It may be nil.
func (t *Recorder) Select(s *types.Selector, m resmap.ResMap) {
	if t == nil || s == nil {
		return
	}
	t.See(labelWord.FindAllString(s.LabelSelector+" "+s.AnnotationSelector, -1)...)
	if s.Name+s.Namespace == "" {
		return
	}
	for _, r := range m.Resources() {
		for _, id := range append(r.PrevIds(), r.CurId()) {
			t.Match(internals.SelectorPattern(s.Name), id.Name)
			t.Match(internals.SelectorPattern(s.Namespace), id.Namespace)
		}
	}
}

// Images is for the resources before a transformer of images, and after it: that makes two passes.
// A configuration may call any field an image.
func (t *Recorder) Images(image types.Image, m resmap.ResMap) {
	pattern := internals.ImagePattern(image.Name)
	compiled, err := Compile([]byte(pattern))
	if t == nil || err != nil {
		return
	}
	for _, r := range m.Resources() {
		t.eachText(r.YNode(), func(text string) {
			t.Match(pattern, text)
			switch {
			case !compiled.MatchString(text):
			case image.TagSuffix != "": // The string between the passes is seen nowhere.
				t.Read(text)
			default:
				t.Split(text, ":@/")
			}
		})
	}
}

// Path notes that a replacement follows a path into a resource. Each field that
// a selector of the path could compare is read, and so is one that a delimiter cuts.
func (t *Recorder) Path(r *resource.Resource, path string, options *types.FieldOptions) {
	if t == nil || !strings.Contains(path, "=") && (options == nil || options.Delimiter == "") {
		return
	}
	// Paths have several syntaxes. In each, a field on the way has its name in the text.
	path = unescaped.Replace(path)
	var follow func(n *yaml.Node)
	follow = func(n *yaml.Node) {
		t.Read(n.Value)
		for i, child := range n.Content {
			if n.Kind != yaml.MappingNode {
				follow(child)
				continue
			}
			switch key := unescaped.Replace(n.Content[i-i%2].Value); {
			case i%2 == 0 || !strings.Contains(path, key):
			case strings.Contains(path, key+"=") || strings.Contains(path, "[="):
				t.ReadNode(child)
			default:
				follow(child)
			}
		}
	}
	follow(r.YNode())
}

// oneScalar is a text that YAML cannot take for a map or a list.
var oneScalar = regexp.MustCompile(`^[\w.,/:@=+-]*[\w.,/@=+-]$`)

// Embedded is for a resource before a replacement writes to it, and after. That may
// parse a string as YAML and print it again, which depends on each of its characters.
func (t *Recorder) Embedded(r *resource.Resource) {
	if t == nil {
		return
	}
	t.node(r.YNode(), "") // The next replacement may overwrite what this one has made.
	t.eachText(r.YNode(), func(text string) {
		if !oneScalar.MatchString(text) {
			t.Read(text)
		}
	})
}
