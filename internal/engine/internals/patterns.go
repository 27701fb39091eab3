package internals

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
