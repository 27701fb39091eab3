package keep

import (
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// WithUsers returns the resources with each new generated one in the namespace
// of the observed resources that use it. Those stay where they are when the
// build's namespace changes, and a pod cannot read another namespace's ConfigMap.
func WithUsers(resources []resource.Resource) ([]resource.Resource, error) {
	if !slices.ContainsFunc(resources, staysBehind) {
		return resources, nil
	}
	moved := slices.Clone(resources)
	for i, r := range resources {
		if r.Built == nil || r.Observed != nil || !isGenerated(r) {
			continue
		}
		namespaces := namespacesOfUsers(r, resources)
		if len(namespaces) > 1 {
			return nil, fmt.Errorf("%s %s is used by live resources in several namespaces (%s), as some could not move; give each namespace its own generator",
				r.Kind, r.Name, value.Some(namespaces))
		}
		if len(namespaces) == 0 || namespaces[0] == r.Namespace {
			continue
		}
		object := r.Content.Object()
		fieldpath.Ensure(object, "metadata")["namespace"] = namespaces[0]
		content, err := resource.NewContent(object)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
		moved[i].Namespace, moved[i].Content = namespaces[0], content
	}
	return moved, nil
}

// isGenerated asks the record, which an earlier step's resource has too.
func isGenerated(r resource.Resource) bool {
	origin, _ := resource.OriginOf(r.Content.Struct())
	return origin.Generator != "" || origin.Hash != ""
}

// staysBehind reports whether r is observed in another namespace than the build gives it.
func staysBehind(r resource.Resource) bool {
	observed := resource.NamespaceOf(r.Observed)
	return r.Built != nil && observed != "" && observed != r.Namespace
}

// namespacesOfUsers returns where the resources are observed that the build has beside a generated one, and that name it.
func namespacesOfUsers(generated resource.Resource, resources []resource.Resource) []string {
	var namespaces []string
	for _, r := range resources {
		observed := resource.NamespaceOf(r.Observed)
		if r.Built != nil && r.Namespace == generated.Namespace && observed != "" && !slices.Contains(namespaces, observed) &&
			mentions(fieldpath.Get(r.Content.Struct(), "spec"), generated.Name) {
			namespaces = append(namespaces, observed)
		}
	}
	slices.Sort(namespaces)
	return namespaces
}
