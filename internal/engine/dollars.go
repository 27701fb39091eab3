package engine

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A $ that came from an expression travels through the build as a dollar.Mark.
// This file turns each back, once it is known where it has ended up.

// hasMarks reports whether any string of an overlay has a mark.
func hasMarks(root *build.Root) bool {
	mark := []byte(dollar.Mark)
	return bytes.Contains(root.Fields, mark) || slices.ContainsFunc(root.Documents, func(d build.Document) bool { return bytes.Contains(d.JSON, mark) })
}

// checkNoOtherMarks refuses the texts whose own U+FDD0 would come out as a $.
func checkNoOtherMarks(req build.Request) error {
	const reason = "%s: holds U+FDD0, which Unicode reserves for a program's own use"
	for _, name := range value.Keys(req.Files) {
		if text := req.Files[name]; strings.Contains(text, dollar.Mark) && utf8.ValidString(text) {
			return message.Errorf(reason, name)
		}
	}
	for _, earlier := range req.Earlier {
		if bytes.Contains(earlier.JSON, []byte(dollar.Mark)) {
			return message.Errorf(reason, earlier.Key)
		}
	}
	return nil
}

// unmarked returns a name or a message with its marks turned back.
func (r *run) unmarked(text string) string {
	if !r.hasMarks {
		return text
	}
	return dollar.Restore(text)
}

// unmark turns the marks in a resource back, escaped where the kubelet would read them.
func (r *run) unmark(res *resource.Resource) {
	isEarlier := r.tracker.Facts(res).EarlierKey != ""
	for _, list := range r.kinds.Containers(track.GroupKind(res)) {
		r.trace.Descend(res.YNode(), list)
		fieldpath.EachNode(res.YNode(), list, func(_, container *yaml.Node) {
			for _, field := range kinds.Expanded {
				r.trace.Descend(container, field[:len(field)-1])
				fieldpath.EachNode(container, field, func(_, text *yaml.Node) { r.escape(text, isEarlier) })
			}
		})
	}
	if r.hasMarks {
		unmarkAll(res.YNode())
	}
}

func (r *run) escape(text *yaml.Node, isEarlier bool) {
	// Whether a mark is escaped depends on what follows it, which may be a token. And an earlier step's numbers stay numbers.
	if found := r.trace.TypeOf(text); strings.Contains(text.Value, dollar.Mark) || isEarlier && found != 0 && found != build.TextToken {
		r.trace.Read(text.Value)
	}
	if !r.trace.Defer(build.AsArgument, text) && r.hasMarks {
		text.Value = dollar.Escape(dollar.WithoutMarks(text.Value))
	}
}

func unmarkAll(n *yaml.Node) {
	document.EachNode(n, func(n *yaml.Node) { n.Value = dollar.Restore(n.Value) })
}
