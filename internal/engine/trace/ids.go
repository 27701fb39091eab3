package trace

import (
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// An idPart is the names, or the namespaces, that a build's resources have had, and the patterns that select by them.
type idPart struct{ texts, patterns map[string]bool }

func newIDPart() idPart { return idPart{map[string]bool{}, map[string]bool{}} }

// id is for a string in a resource's ID. An origin joins those as a path.
func (t *Recorder) id(part idPart, text string) {
	if !part.texts[text] {
		part.texts[text] = true
		t.Plain(text)
		t.Split(text, "/")
	}
}

// generatedName is for the name of a ConfigMap or a Secret, off which a generator's hash is cut.
func (t *Recorder) generatedName(name string) {
	stem, _ := build.CutHash(name)
	t.Compare(stem)
	t.Match(build.HashSuffix, name)
}

// history is for one of the annotations in which Kustomize records renames.
func (t *Recorder) history(key, list string) {
	for text := range strings.SplitSeq(list, ",") {
		if strings.HasSuffix(key, "Namespaces") {
			t.id(t.spaces, text)
		} else {
			t.id(t.names, text)
		}
	}
}

var labelWord = regexp.MustCompile(`[\w./-]+`)

// Select notes that a selector is held against resources. It may be nil.
func (t *Recorder) Select(s *types.Selector, m resmap.ResMap) {
	if t == nil || s == nil {
		return
	}
	t.names.patterns[s.Name], t.spaces.patterns[s.Namespace] = true, true
	words := labelWord.FindAllString(s.LabelSelector+" "+s.AnnotationSelector, -1)
	if t.Compare(words...); len(words) > 0 {
		t.eachToken(m, func(p placed) {
			if p.top == "metadata" {
				t.Compare(p.Value)
			}
		})
	}
}

// matchIDs holds each selector against each name that there ever was. That is far quicker than to ask which there were at the time.
func (t *Recorder) matchIDs() {
	for _, part := range []idPart{t.names, t.spaces} {
		for pattern := range part.patterns {
			if regexp.QuoteMeta(pattern) == pattern {
				t.Compare(pattern)
				continue
			}
			anchored := internals.SelectorPattern(pattern)
			for text := range part.texts {
				t.Match(anchored, text)
			}
		}
	}
}
