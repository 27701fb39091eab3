package trace

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
)

// yamlFields are those of a kustomization or a plugin that may hold YAML as text.
var yamlFields = []string{"patch", "patches", "jsonop", "patchesstrategicmerge", "paths", "generators", "transformers", "validators"}

// File notes the strings of a kustomization, a patch or a plugin. Some are
// compared with a resource's and never get into one, such as a patch's target.
func (t *Recorder) File(data []byte) {
	if t == nil {
		return
	}
	documents, _ := document.Parse(data) // What is not YAML is compared with nothing.
	t.documents(documents)
}

func (t *Recorder) documents(all []*yaml.Node) {
	for _, n := range all {
		t.walk(t.withoutYAML(n, false), place{}, func(placed) {})
	}
}

// withoutYAML notes each text under n that holds YAML as a file of its own, and blanks it. It would only be long.
func (t *Recorder) withoutYAML(n *yaml.Node, mayHold bool) *yaml.Node {
	if mayHold && n.Kind == yaml.ScalarNode {
		if inner, _ := document.Parse([]byte(n.Value)); len(inner) > 0 && inner[0].Kind != yaml.ScalarNode {
			t.documents(inner)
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
