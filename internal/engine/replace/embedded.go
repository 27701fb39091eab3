package replace

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// embedded returns the map or list that a string holds as YAML or JSON, or nil.
// Kustomize follows a path into such a string.
func embedded(text *yaml.Node) *yaml.Node {
	documents, _ := document.Parse([]byte(text.Value))
	if len(documents) == 0 || documents[0].Kind == yaml.ScalarNode {
		return nil
	}
	return documents[0]
}

// mustBeQuoted is a string that YAML cannot write without quotes.
const mustBeQuoted = "\x01"

// needsQuotes reports whether a string that goes into embedded YAML would be
// read from there as another type. It fails if the field has a type that the
// string cannot take.
func needsQuotes(text string, found fieldpath.Found) (bool, error) {
	if found.Text == nil || embedded(found.Text) == nil {
		return false, nil
	}
	inside, _ := fieldpath.Search{Path: found.Rest, Stock: true}.In(embedded(found.Text)) // The field may be about to be created.
	isTyped := func(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() != yaml.NodeTagString }
	for _, n := range inside.Nodes {
		if converted := (yaml.Node{Kind: n.Kind, Tag: n.ShortTag(), Value: text}); isTyped(n) && converted.Decode(new(any)) != nil {
			return false, message.Errorf("is of type %s, and was given a value that is not", strings.TrimPrefix(n.ShortTag(), "!!"))
		}
	}
	// Kustomize trims the text that it writes back, and with it the end of a last block scalar.
	isAmbiguous := !document.IsString(text) || strings.TrimSpace(text) != text
	return isAmbiguous && !slices.ContainsFunc(inside.Nodes, isTyped), nil
}
