package kinds

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// upjetTable has a line for each kind of the AWS, GCP and Azure providers, and
// hack/upjet writes it. It is searched as text, so a build pays only for its own kinds.
//
//go:embed upjet.txt
var upjetTable string

// upjetDescription is how upjet, which generates providers, describes a reference in a CRD.
var upjetDescription = regexp.MustCompile(`^References?\s+to\s+(?:a\s+)?(\w+)(?:\s+in\s+(\w+))?\s+to\s+populate\s`)

// An UpjetReference is a reference in upjet's own terms.
type UpjetReference struct {
	Path fieldpath.Fields
	Kind string
	// Service is the first part of the kind's group. It is empty if that is the referrer's.
	Service string
}

// UpjetReferences returns the references that a CRD documents, version by version.
func UpjetReferences(crd any) []UpjetReference {
	var found []UpjetReference
	var search func(at fieldpath.Fields, openAPI any)
	search = func(at fieldpath.Fields, openAPI any) {
		if match := upjetDescription.FindStringSubmatch(fieldpath.String(openAPI, "description")); match != nil {
			found = append(found, UpjetReference{Path: at, Kind: match[1], Service: match[2]})
			return
		}
		if items := fieldpath.Get(openAPI, "items"); items != nil {
			openAPI = items
		}
		fields := fieldpath.Object(openAPI, "properties")
		for _, name := range value.Keys(fields) {
			search(at.Child(name), fields[name])
		}
	}
	for _, version := range fieldpath.List(crd, "spec", "versions") {
		search(fieldpath.Fields{"spec"}, fieldpath.Get(version, "schema", "openAPIV3Schema", "properties", "spec"))
	}
	return found
}

// from returns u as a reference from a kind of the given group. It stays in that provider and scope.
func (u UpjetReference) from(group string) Reference {
	switch provider := ProviderGroup(group); {
	case u.Service == "":
	case strings.HasPrefix(provider, u.Service+"."):
		group = provider // Such as Azure's ResourceGroup.
	default:
		group = u.Service + "." + provider
	}
	return Reference{Path: u.Path, To: []schema.GroupKind{{Group: group, Kind: u.Kind}}}
}

var upjetLines = sync.OnceValue(func() map[string]string {
	lines := map[string]string{}
	for line := range strings.Lines(upjetTable) {
		kind, references, _ := strings.Cut(line, " ")
		lines[kind] = references
	}
	return lines
})

// ProviderReferences returns what the table says of a kind, in either scope.
func ProviderReferences(gk schema.GroupKind) []Reference {
	var refs []Reference
	for word := range strings.FieldsSeq(upjetLines()[gk.Kind+"."+Unscoped(gk.Group)]) {
		path, to, _ := strings.Cut(word, "=")
		kind, service, _ := strings.Cut(to, ".")
		for _, parameters := range []string{"forProvider", "initProvider"} {
			at := slices.Concat(fieldpath.Fields{"spec", parameters}, strings.Split(path, "."))
			refs = append(refs, UpjetReference{Path: at, Kind: kind, Service: service}.from(gk.Group))
		}
	}
	return refs
}
