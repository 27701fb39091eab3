package internals

import (
	"sigs.k8s.io/kustomize/api/builtins" //nolint:staticcheck // The only public name of the type.
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
)

// SelectorPattern returns the regular expression that a selector's name or namespace is.
//
// It assumes that Kustomize anchors it at both ends, and that an empty one matches all.
func SelectorPattern(written string) string {
	if written == "" {
		return ""
	}
	return "^(?:" + written + ")$"
}

// ImagePattern returns the regular expression by which an entry of images chooses.
//
// It assumes that Kustomize takes the name unquoted, before an optional tag and digest.
func ImagePattern(name string) string {
	const part, word = `[a-zA-Z0-9_.{}-]*`, `[a-zA-Z0-9]+`
	return "^" + name + "(:" + part + ")?(@" + word + "([.+_-]" + word + ")*:" + part + ")?$"
}

// ImageOf returns the entry of images that an ImageTagTransformer was configured with.
func ImageOf(t resmap.TransformerPlugin) types.Image {
	return t.(*builtins.ImageTagTransformerPlugin).ImageTag //nolint:forcetypeassert // A panic fails the build, and every test of images.
}
