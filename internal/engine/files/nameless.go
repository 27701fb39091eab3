package files

import (
	"bytes"
	"errors"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// AnnotationNameless marks a resource whose name is only borrowed. The tracker removes it.
const AnnotationNameless = konfig.ConfigAnnoDomain + "/function-kustomize-nameless"

// lendNames returns a file of resources in which each that has a pin and no name is
// called by its key, as Kustomize needs a name. Any other file stays as it is.
func lendNames(data []byte, item string) ([]byte, error) {
	if hasAny, _ := hasNameless(data); !hasAny {
		return data, nil
	}
	documents, _ := document.Resolved(data)
	for _, n := range nameless(documents) {
		r := yaml.NewRNode(n)
		pin := fieldpath.NodeText(n, "metadata", "annotations", v1beta1.AnnotationPin)
		name := strings.ReplaceAll(build.WithItem(pin, item), ",", "-") // Kustomize panics on a comma.
		if err := errors.Join(r.SetMapField(yaml.NewRNode(fieldpath.StringNode(name)), "metadata", "name"), r.PipeE(yaml.SetAnnotation(AnnotationNameless, "true"))); err != nil {
			return nil, err
		}
	}
	return document.Print(documents)
}

var hasNameless = cache.Memo(filesRemembered, func(data []byte) (bool, error) {
	if !bytes.Contains(data, []byte(v1beta1.AnnotationPin)) {
		return false, nil
	}
	parse := document.Parse
	if bytes.ContainsAny(data, "&<") { // Resolving copies each map at each depth, so it is kept for anchors and merges.
		parse = document.Resolved
	}
	documents, _ := parse(data) // Kustomize reports what cannot be parsed.
	return len(nameless(documents)) > 0, nil
})

func nameless(documents []*yaml.Node) []*yaml.Node {
	var all []*yaml.Node
	for _, n := range documents {
		switch items := fieldpath.Node(n, "items"); {
		case n.Kind == yaml.SequenceNode:
			all = append(all, nameless(n.Content)...)
		case items != nil && strings.HasSuffix(fieldpath.NodeText(n, "kind"), "List"):
			all = append(all, nameless(items.Content)...)
		case fieldpath.NodeText(n, "metadata", "name") == "" && fieldpath.NodeText(n, "metadata", "annotations", v1beta1.AnnotationPin) != "":
			all = append(all, n)
		}
	}
	return all
}
