package kinds

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

func (s Set) addCRDs(path string, read func(string) ([]byte, error)) error {
	data, err := read(path)
	if err != nil {
		return err
	}
	documents, err := document.Values(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	found := false
	for _, crd := range documents {
		if fieldpath.String(crd, "kind") == CRD.Kind {
			found = true
			s.addCRD(crd)
		}
	}
	if !found {
		return fmt.Errorf("%s holds no CustomResourceDefinition", path)
	}
	return nil
}

func (s Set) addCRD(crd any) {
	group := fieldpath.String(crd, "spec", "group")
	k := s.edit(group, fieldpath.String(crd, "spec", "names", "kind"))
	k.scope = Scope(fieldpath.String(crd, "spec", "scope"))
	k.scopeInKeys = Namespaced
	if k.scope == Cluster {
		k.scopeInKeys = Cluster
	}

	versions, withoutStatus := fieldpath.List(crd, "spec", "versions"), 0
	for _, version := range versions {
		openAPI := fieldpath.Get(version, "schema", "openAPIV3Schema")
		k.merging(fieldpath.String(version, "name")).learn(nil, openAPI)
		if openAPI != nil && !hasStatus(openAPI) && fieldpath.Get(version, "subresources", "status") == nil {
			withoutStatus++
		}
	}
	if withoutStatus > 0 && withoutStatus == len(versions) {
		k.Ready = Readiness{Rule: ruleExists}
	}
	for _, documented := range UpjetReferences(crd) {
		k.References = append(k.References, documented.from(group))
	}
}

// hasStatus reports whether the API server would keep a status under a CRD's schema.
func hasStatus(openAPI any) bool {
	return fieldpath.Get(openAPI, "properties", "status") != nil || fieldpath.Get(openAPI, "x-kubernetes-preserve-unknown-fields") == true
}

// The kinds that define others.
var (
	CRD = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	XRD = schema.GroupKind{Group: "apiextensions.crossplane.io", Kind: "CompositeResourceDefinition"}
)

// DefinedBy returns the kinds that a plain or protobuf CRD or XRD defines, each with its scope.
func DefinedBy(definition any) map[schema.GroupKind]Scope {
	spec := func(fields ...string) string {
		return fieldpath.String(definition, append([]string{"spec"}, fields...)...)
	}
	scope := Cluster
	if spec("scope") == string(Namespaced) || spec("scope") == "" && fieldpath.String(definition, "apiVersion") == XRD.Group+"/v2" {
		scope = Namespaced
	}
	defined := map[schema.GroupKind]Scope{{Group: spec("group"), Kind: spec("names", "kind")}: scope}
	if claim := spec("claimNames", "kind"); claim != "" {
		defined[schema.GroupKind{Group: spec("group"), Kind: claim}] = Namespaced
	}
	return defined
}
