package files

import (
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Slips returns the slips in those of the tree's files that a build has read.
// Composed holds the directories through which it has composed something.
func (r *Reader) Slips(composed map[string]bool) []build.Slip {
	var slips []build.Slip
	roles := map[string]build.Role{} // Each copy reads a file under another path.
	for file, role := range r.Read {
		name := r.Name(file)
		roles[name] = max(roles[name], role)
	}
	for _, name := range value.Keys(roles) {
		text, inTree := r.options.Tree[name]
		switch {
		case !inTree:
		case roles[name] == build.RoleResource:
			if reason, _ := resourceSlip([]byte(text)); reason != "" {
				slips = append(slips, build.Slip{File: name, Reason: reason})
			}
		case roles[name] == build.RoleKustomization:
			slips = append(slips, kustomizationSlips(name, []byte(text), composed[path.Dir(name)])...)
		}
	}
	return slips
}

// resourceSlip says what is amiss with a file of resources, if anything.
var resourceSlip = cache.Memo(4096, func(data []byte) (string, error) {
	data, err := document.UTF8(data)
	if err != nil {
		return "", err
	}
	loaded, err := loadedIDs(data)
	if err != nil {
		return "", err
	}
	written, err := countResources(data)
	switch {
	case err != nil || written > len(loaded):
		return "is only partly read; put a line with --- between its resources, and write each field once", nil
	case len(loaded) == 0 && !hasListOfItems(data):
		return "is empty; if that is meant, remove the file, and any entry that lists it", nil
	}
	return "", nil
})

// hasListOfItems reports whether a file has a List, which may be empty on purpose.
func hasListOfItems(data []byte) bool {
	documents, _ := document.Parse(data) // They have been counted.
	return slices.ContainsFunc(documents, func(n *yaml.Node) bool {
		items := fieldpath.Node(n, "items")
		return items != nil && items.Kind == yaml.SequenceNode
	})
}

// CheckRepeats refuses a kustomization that lists resources in a field that it has twice.
func CheckRepeats(data []byte) error {
	if slips := kustomizationSlips("", data, true); len(slips) > 0 {
		return message.Errorf("%s", slips[0].Reason)
	}
	return nil
}

func kustomizationSlips(name string, data []byte, composes bool) []build.Slip {
	uses, _ := fieldUses(data) // Kustomize has read it.
	var slips []build.Slip
	for _, field := range build.ResourceFields {
		use := uses[strings.ToLower(field)]
		if field == build.FieldResources {
			bases := uses["bases"] // Its old name.
			use = fieldUse{times: max(use.times, bases.times), hasValue: use.hasValue || bases.hasValue}
		}
		switch {
		case use.times > 1:
			slips = append(slips, build.Slip{File: name, Field: field, Reason: "has " + field + " twice, and Kustomize reads only one; join them"})
		case !use.hasValue && !composes:
			slips = append(slips, build.LostField(name, field))
		}
	}
	return slips
}

type fieldUse struct {
	times    int
	hasValue bool
}

// fieldUses lists a kustomization's fields in lower case, as Kustomize ignores their case.
var fieldUses = cache.Memo(4096, func(data []byte) (map[string]fieldUse, error) {
	uses := map[string]fieldUse{}
	for n, err := range document.Documents(data) {
		if err != nil {
			break // Kustomize has not read this far.
		}
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			name := strings.ToLower(n.Content[i].Value)
			uses[name] = fieldUse{times: uses[name].times + 1, hasValue: uses[name].hasValue || !fieldpath.IsNull(n.Content[i+1])}
		}
	}
	return uses, nil
})
