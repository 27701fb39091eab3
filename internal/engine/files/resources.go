package files

import (
	"bytes"
	"encoding/json"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// filesRemembered bounds what a worker keeps of the files that it has read. Few trees have more.
const filesRemembered = 1024

// TooMany is the error for a build that is past its limit on resources.
func TooMany(limit int) error {
	return message.Errorf("the build has more resources than the limit of %d; split the Composition, or raise --max-resources", limit)
}

// checkWhole refuses the files of which Kustomize silently reads only the first resource.
func checkWhole(data []byte) error {
	if bytes.Contains(data, []byte("\r---")) {
		return message.Errorf("its lines end in a bare carriage return; save it with LF or CRLF")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.Decode(new(json.RawMessage)) == nil && bytes.HasPrefix(bytes.TrimSpace(data[decoder.InputOffset():]), []byte("{")) {
		return message.Errorf("holds several JSON values; put a line with --- between them")
	}
	return nil
}

// countResources counts a file's documents, and the items of its Lists, up to
// any error. Every XR of a Composition brings the same files, so counts are kept.
var countResources = cache.Memo(filesRemembered, func(data []byte) (int, error) {
	count := 0
	for n, err := range document.Documents(data) {
		if err != nil {
			return count, err
		}
		count += countItems(n)
	}
	return count, nil
})

func countItems(n *yaml.Node) int {
	count := 0
	switch {
	case n.Kind == yaml.SequenceNode: // A list at the top of a file is a list of resources too.
		for _, item := range n.Content {
			count += countItems(item)
		}
	case n.Kind == yaml.AliasNode:
		return 1
	case strings.HasSuffix(fieldpath.NodeText(n, "kind"), "List") && fieldpath.Node(n, "items") != nil:
		for i := 0; i+1 < len(n.Content); i += 2 {
			if n.Content[i].Value == "items" { // A slip may have repeated it.
				count += countItems(n.Content[i+1])
			}
		}
	case len(n.Content) > 0:
		return 1
	}
	return count
}

// CheckLoads refuses a text that Kustomize cannot load as resources.
func CheckLoads(data []byte) error {
	if err := document.CheckAliases(data); err != nil {
		return message.Own(err)
	}
	if _, err := loadedIDs(data); err != nil {
		return message.Errorf("it does not hold resources")
	}
	return nil
}

// CheckResources finds the line at which a text stops being resources.
func CheckResources(data []byte) error {
	documents, err := document.Parse(data)
	if err != nil {
		return message.Own(err)
	}
	for _, n := range documents {
		kind := fieldpath.NodeText(n, "kind")
		switch {
		case kind == "":
			return message.Errorf("line %d: not a Kubernetes resource: it has no kind", n.Line)
		case !strings.HasSuffix(kind, "List") && fieldpath.NodeText(n, "metadata", "name") == "":
			return message.Errorf("line %d: the %s has no metadata.name, which Kustomize needs", n.Line, kind)
		}
	}
	_, err = document.Values(data)
	return message.Own(err)
}
