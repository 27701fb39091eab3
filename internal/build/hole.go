package build

import (
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// IdentityRule is the reason why some fields cannot be holes.
const IdentityRule = "observed and connections cannot decide which resources exist or what they are called"

// A Hole is a field whose value needs observed data that is not there yet. The
// build goes on without the value, and a resource that has a hole waits.
type Hole struct {
	// For is the expression that will give the value.
	For    string           `json:"for"`
	Fields fieldpath.Fields `json:"fields,omitempty"`
	// Removed is set if the field is gone. A hole in a patch leaves the value
	// that the field had before.
	Removed bool `json:"removed,omitempty"`
	// On lists the keys of the resources whose data it lacks. A build only passes it on.
	On []string `json:"on,omitempty"`
}

// Identifies reports whether the field at a path says which resource it is in.
func Identifies(fields fieldpath.Fields) bool {
	switch strings.Join(fields, "/") {
	case "apiVersion", "kind", "metadata", "metadata/name", "metadata/namespace", "metadata/generateName":
		return true
	}
	return false
}
