package namespaces

import (
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// isGenerated asks the record, which an earlier step's resource has too. A
// chart's resources are written in its templates, so they do not count.
func isGenerated(r resource.Resource) bool {
	origin, _ := resource.OriginOf(r.Content.Struct())
	return origin.Generator != "" && origin.Generator != build.FieldHelmCharts || origin.Hash != ""
}

// withUsers returns the namespace of the observed resources that use a new
// generated one, or else otherwise. Those stay where they are when the build's
// namespace changes, and a pod cannot read another namespace's ConfigMap.
func withUsers(generated resource.Resource, resources []resource.Resource, otherwise string) (string, error) {
	var namespaces []string
	for _, r := range resources {
		observed := resource.NamespaceOf(r.Observed)
		if r.Built != nil && r.Namespace == generated.Namespace && observed != "" && !slices.Contains(namespaces, observed) &&
			value.Mentions(fieldpath.Get(r.Content.Struct(), "spec"), generated.Name) {
			namespaces = append(namespaces, observed)
		}
	}
	switch len(namespaces) {
	case 0:
		return otherwise, nil
	case 1:
		return namespaces[0], nil
	}
	slices.Sort(namespaces)
	return "", fmt.Errorf("%s %s is used by live resources in several namespaces (%s), as some could not move; give each namespace its own generator",
		generated.Kind, generated.Name, value.Some(namespaces))
}
