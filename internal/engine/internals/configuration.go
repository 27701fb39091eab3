package internals

import (
	"maps"
	"slices"
	"strings"
	_ "unsafe" // For go:linkname.
)

//go:linkname defaultFieldSpecs sigs.k8s.io/kustomize/api/internal/konfig/builtinpluginconsts.GetDefaultFieldSpecsAsMap
func defaultFieldSpecs() map[string]string

// Configuration returns Kustomize's own, which says in which fields its transformers work.
//
// It assumes that Kustomize keeps that as texts, in the form that a user's configuration has.
func Configuration() string {
	return strings.Join(slices.Collect(maps.Values(defaultFieldSpecs())), "\n")
}

// NameReferences returns the part of Configuration that lists the fields which name another resource.
func NameReferences() string { return defaultFieldSpecs()["namereference"] }
