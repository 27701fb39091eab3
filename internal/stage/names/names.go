// Package names refuses a new resource whose name would be refused later, where
// the claim's author could not see why.
package names

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

const (
	annotationExternalName = "crossplane.io/external-name"

	// maxLambdaName is AWS's limit on a function's name.
	maxLambdaName = 64
)

// Check returns an error for the first new resource of the build that has such a
// name. An observed one has shown that its name will do.
func Check(resources []resource.Resource) error {
	for _, r := range resources {
		if !r.InBuild || r.Live.Exists() {
			continue
		}
		if fault := faultOf(r); fault != "" {
			return fmt.Errorf("%s %q: %s", r.InCopy(r.Kind), r.Name, fault)
		}
	}
	return nil
}

func faultOf(r resource.Resource) string {
	if !r.Facts.Nameless && !isValid(r) {
		judge := "Crossplane"
		if r.Cluster != "" {
			judge = "Kubernetes"
		}
		return fmt.Sprintf("%s refuses this name; use at most %d lower-case letters, digits, dashes and dots, with a letter or digit at each end",
			judge, validation.DNS1123SubdomainMaxLength)
	}
	if !kinds.IsLambda(r.GroupKind()) {
		return ""
	}
	if name, advice := cloudName(r); len(name) > maxLambdaName && !strings.HasPrefix(name, "arn:") {
		return fmt.Sprintf("its name in AWS would have %d characters, and Lambda allows %d; %s", len(name), maxLambdaName, advice)
	}
	return ""
}

// isValid is Crossplane's rule. Crossplane would end the whole reconcile, and drop the function's condition.
func isValid(r resource.Resource) bool {
	name := r.Name
	if r.Group == "rbac.authorization.k8s.io" {
		if r.Cluster != "" {
			return requirement.IsName(name)
		}
		name = strings.ReplaceAll(name, ":", "")
	}
	return len(validation.IsDNS1123Subdomain(name)) == 0
}

// cloudName returns what AWS would call a Lambda, and how to change that.
func cloudName(r resource.Resource) (name, advice string) {
	content := r.Content.Struct()
	if kinds.ACK(r.Group) {
		return fieldpath.String(content, "spec", "name"), "shorten spec.name"
	}
	external := fieldpath.String(content, "metadata", "annotations", annotationExternalName)
	isPending := func(hole build.Hole) bool {
		return hole.Fields.Overlaps(fieldpath.Fields{"metadata", "annotations", annotationExternalName})
	}
	switch {
	case external != "":
		return external, "shorten the annotation " + annotationExternalName
	case slices.ContainsFunc(r.Holes, isPending):
		return "", ""
	}
	return r.Name, "shorten it, or set the annotation " + annotationExternalName
}
