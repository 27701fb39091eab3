package trace

import (
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// This file has what a build could learn of an OpaqueToken. Kustomize itself fails when it tries to go into one.

func (t *Recorder) isOpaque(text string) bool { return t.marker.Whole(text).Type == build.OpaqueToken }

// Descend notes that the engine follows a path, and would go on inside an opaque token that is on it or at its end.
func (t *Recorder) Descend(n *yaml.Node, path fieldpath.Fields) {
	if t == nil || n == nil {
		return
	}
	switch {
	case n.Kind == yaml.SequenceNode:
		for _, entry := range n.Content {
			t.Descend(entry, path)
		}
	case t.isOpaque(n.Value):
		t.Read(n.Value)
	case len(path) > 0:
		t.Descend(fieldpath.Node(n, path[0]), path[1:])
	}
}

// Search notes that the build looks for some keys at any depth, and has come to a node.
func (t *Recorder) Search(n *yaml.Node, keys ...string) {
	if t == nil {
		return
	}
	if token := t.marker.Whole(n.Value); token.Type == build.OpaqueToken {
		for _, key := range keys {
			t.searches[build.Search{Number: token.Number, Key: key}] = true
		}
	}
}

// Count notes that the build asks whether a map is empty. It may be if all of its fields are opaque.
func (t *Recorder) Count(n *yaml.Node) {
	if t == nil || n == nil || n.Kind != yaml.MappingNode {
		return
	}
	for field := range slices.Chunk(n.Content, 2) {
		if !t.isOpaque(field[1].Value) {
			return
		}
	}
	t.ReadNode(n)
}

// managed is for the fields of a spec, which say whether a resource is a managed one.
func (t *Recorder) managed(r *resource.Resource) {
	spec := fieldpath.Node(r.YNode(), "spec")
	if spec == nil || spec.Kind != yaml.MappingNode {
		return
	}
	t.Descend(spec, fieldpath.Fields{"forProvider"})
	var sure kinds.Spec
	var opaque []string
	for field := range slices.Chunk(spec.Content, 2) {
		if t.isOpaque(field[1].Value) {
			opaque = append(opaque, field[1].Value)
		} else {
			sure = append(sure, field[0].Value)
		}
	}
	if gk := track.GroupKind(r); len(opaque) > 0 && kinds.Managed(gk.Group, gk.Kind, sure) != track.IsManaged(r) {
		t.Read(opaque...)
	}
}

// Fails notes that a transformer has failed. It may have needed what an opaque token stands for.
func (t *Recorder) Fails() {
	if t != nil {
		t.hasFailed = true
	}
}

// SuspectUnder notes the keys that Kustomize's paths go through. It is called once all are seen.
func (t *Recorder) SuspectUnder(isOnPath func(key string) bool) {
	for key, texts := range t.byKey {
		for text := range texts {
			if t.isOpaque(text) && isOnPath(key) {
				t.suspects = append(t.suspects, text)
			}
		}
	}
}

// suspectWhereBothAre is for a merge patch and a resource that it may be for.
func (t *Recorder) suspectWhereBothAre(patch, target *yaml.Node) {
	for _, n := range []*yaml.Node{patch, target} {
		if t.isOpaque(n.Value) {
			t.suspects = append(t.suspects, n.Value)
		}
	}
	for i := 0; patch.Kind == yaml.MappingNode && i+1 < len(patch.Content); i += 2 {
		if below := fieldpath.Node(target, patch.Content[i].Value); below != nil {
			t.suspectWhereBothAre(patch.Content[i+1], below)
		}
	}
}

// blame reads some opaque token after a failure, so that the next shape is another. Which ones only saves builds.
func (t *Recorder) blame() {
	if !t.hasFailed {
		return
	}
	t.Read(t.suspects...)
	var all []int
	for number, tokenType := range t.types {
		if tokenType == build.OpaqueToken {
			all = append(all, number)
		}
	}
	if !slices.ContainsFunc(all, func(number int) bool { return t.read[number] }) {
		for _, number := range all {
			t.read[number] = true
		}
	}
}
