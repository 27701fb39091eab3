package files

import (
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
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
var resourceSlip = cache.Memo(filesRemembered, func(data []byte) (string, error) {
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

// CheckRepeats refuses a kustomization of which Kustomize reads only a part.
func CheckRepeats(data []byte) error {
	written, _ := fieldsOf(data) // It never fails.
	for _, field := range build.ResourceFields {
		if reason := written.unread(field); reason != "" {
			return message.Errorf("%s", reason)
		}
	}
	return nil
}

func kustomizationSlips(name string, data []byte, composes bool) []build.Slip {
	written, _ := fieldsOf(data) // Kustomize has read it.
	var slips []build.Slip
	for _, field := range build.ResourceFields {
		if reason := written.unread(field); reason != "" {
			slips = append(slips, build.Slip{File: name, Field: field, Reason: reason})
		} else if !build.HasField(field, func(name string) bool { return written.hasValue[name] }) {
			slips = append(slips, build.LostField(name, field, composes))
		}
	}
	for i := range slips {
		slips[i].IsInComponent = written.isComponent
	}
	return slips
}

// writtenFields are those of a kustomization, in lower case.
type writtenFields struct {
	times    map[string]int
	hasValue map[string]bool
	// goesOn is set if anything follows the first document.
	goesOn      bool
	isComponent bool
}

// unread says why Kustomize may not have read all of a field, or is "".
func (w writtenFields) unread(field string) string {
	switch {
	case w.goesOn:
		return "goes on after a line with ---, and Kustomize reads only what is before that; remove the line"
	case build.HasField(field, func(name string) bool { return w.times[name] > 1 }):
		return "has " + field + " twice, and Kustomize reads only one; join them"
	}
	return ""
}

var fieldsOf = cache.Memo(filesRemembered, func(data []byte) (writtenFields, error) {
	w := writtenFields{times: map[string]int{}, hasValue: map[string]bool{}}
	for n, err := range document.Documents(data) {
		if w.goesOn = len(w.times) > 0; err != nil || w.goesOn {
			break
		}
		w.isComponent = fieldpath.NodeText(n, "kind") == types.ComponentKind
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			name := strings.ToLower(n.Content[i].Value)
			w.times[name]++
			w.hasValue[name] = w.hasValue[name] || !fieldpath.IsNull(n.Content[i+1])
		}
	}
	return w, nil
})
