package kinds

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// PodTemplates lists where a resource of a kind may have a pod template, the
// likeliest place first. Described is the place that the kind's description
// gives, or nil. A Pod is its own template, at the empty path.
func PodTemplates(gk schema.GroupKind, described fieldpath.Fields) []fieldpath.Fields {
	switch gk {
	case schema.GroupKind{Kind: "Pod"}:
		return []fieldpath.Fields{{}}
	case schema.GroupKind{Kind: "PodTemplate"}:
		return []fieldpath.Fields{{"template"}}
	}
	usual := []fieldpath.Fields{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}}
	if described == nil {
		return usual
	}
	return slices.Insert(usual, 0, described)
}

// ContainerEnvs lists where a resource of a kind may have a container's env.
func ContainerEnvs(gk schema.GroupKind, described fieldpath.Fields) []fieldpath.Fields {
	templates := PodTemplates(gk, described)
	if IsObject(gk) {
		manifest := fieldpath.Fields{"spec", "forProvider", "manifest"}
		for _, inside := range []schema.GroupKind{{}, {Kind: "Pod"}, {Kind: "PodTemplate"}} {
			for _, template := range PodTemplates(inside, nil) {
				templates = append(templates, manifest.Child(template...))
			}
		}
	}
	var envs []fieldpath.Fields
	for _, template := range templates {
		for _, list := range []string{"containers", "initContainers", "ephemeralContainers"} {
			envs = append(envs, template.Child("spec", list, "env"))
		}
	}
	return envs
}

// DescribedPodTemplate returns the podTemplate that an Input's kinds give to a
// kind, or nil. It is for resources that no build has seen.
func DescribedPodTemplate(descriptions []v1beta1.Kind, gk schema.GroupKind) fieldpath.Fields {
	for _, k := range slices.Backward(descriptions) {
		if path, err := fieldpath.Parse(k.PodTemplate); err == nil && k.Group == gk.Group && k.Kind == gk.Kind {
			return path.Fields()
		}
	}
	return nil
}
