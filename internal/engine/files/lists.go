package files

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// joinLists returns a file with one string in the place of each list that is the value of one of
// build.ListAnnotations. Kustomize would make that empty. Any other file stays as it is.
func joinLists(data []byte) ([]byte, error) {
	if !slices.ContainsFunc(build.ListAnnotations, func(key string) bool { return bytes.Contains(data, []byte(key[len(v1beta1.AnnotationPrefix):])) }) {
		return data, nil
	}
	documents, _ := document.Parse(data) // Kustomize reports what cannot be parsed.
	var j joiner
	for _, n := range documents {
		document.EachNode(n, j.joinIn)
	}
	if j.err != nil || !j.hasJoined {
		return data, j.err
	}
	return document.Print(documents)
}

type joiner struct {
	hasJoined bool
	err       error
}

func (j *joiner) joinIn(n *yaml.Node) {
	for _, key := range build.ListAnnotations {
		j.join(key, fieldpath.Node(n, key))
		if path := fieldpath.ParsePointer(fieldpath.NodeText(n, "path")); path[len(path)-1] == key {
			j.join(key, fieldpath.Node(n, "value"))
		}
	}
	// A kustomization holds patches as text.
	texts := []*yaml.Node{fieldpath.Node(n, "patch")}
	if list := fieldpath.Node(n, "patchesStrategicMerge"); list != nil {
		texts = append(texts, list.Content...)
	}
	for _, text := range texts {
		if text == nil {
			continue
		}
		joined, err := joinLists([]byte(text.Value))
		j.hasJoined, j.err, text.Value = j.hasJoined || string(joined) != text.Value, cmp.Or(j.err, err), string(joined)
	}
}

func (j *joiner) join(key string, list *yaml.Node) {
	if list != nil && list.Kind == yaml.AliasNode {
		list = list.Alias
	}
	if list == nil || list.Kind == yaml.ScalarNode {
		return
	}
	entries := make([]string, len(list.Content))
	for i, entry := range list.Content {
		if entries[i] = entry.Value; entry.Kind != yaml.ScalarNode || list.Kind != yaml.SequenceNode {
			j.err = message.Errorf("%s takes a string, or a list of strings", key)
		}
	}
	list.Kind, list.Tag, list.Style, list.Value, list.Content = yaml.ScalarNode, yaml.NodeTagString, 0, strings.Join(entries, ","), nil
	j.hasJoined = true
}
