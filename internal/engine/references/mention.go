package references

import (
	"regexp"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// serviceHost is a Service's name in the cluster's DNS.
var serviceHost = regexp.MustCompile(`^([^./]+)\.([^./]+)(\.svc(?:\..+)?)?$`)

// A mention is what a reference says of the resource that it names.
type mention struct {
	name, namespace string
	// around returns the text before and after the namespace, if that shares a
	// field with the name. It is nil if the namespace has a field of its own.
	around func(name string) (before, after string)
}

// mentionOf reads ref as a reference to t. No name has a slash, and no Service's
// has a dot, so NAMESPACE/NAME and NAME.NAMESPACE.svc can mean nothing else.
func mentionOf(ref reference, t target) mention {
	text := ref.name.Value
	if !ref.isFinal {
		if namespace, name, ok := strings.Cut(text, "/"); ok && namespace != "" {
			return mention{name, namespace, func(name string) (string, string) { return "", "/" + name }}
		}
		if host := serviceHost.FindStringSubmatch(text); host != nil && t.kind == "Service" && t.inGroup("") {
			return mention{host[1], host[2], func(name string) (string, string) { return name + ".", host[3] }}
		}
	}
	return mention{name: text, namespace: fieldpath.NodeText(ref.holder, "namespace")}
}
