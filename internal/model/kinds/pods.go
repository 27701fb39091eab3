package kinds

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// PodTemplates lists where a resource of a kind may have a pod template, the
// likeliest place first. A Pod is its own template, at the empty path.
func (s Set) PodTemplates(gk schema.GroupKind) []fieldpath.Fields {
	switch gk {
	case schema.GroupKind{Kind: "Pod"}:
		return []fieldpath.Fields{{}}
	case schema.GroupKind{Kind: "PodTemplate"}:
		return []fieldpath.Fields{{"template"}}
	}
	usual := []fieldpath.Fields{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}}
	if described := s.Of(gk).PodTemplate; described != nil {
		return slices.Insert(usual, 0, described)
	}
	return usual
}

// Expanded lists the fields of a container in which the kubelet reads $(NAME) and $$.
var Expanded = []fieldpath.Fields{
	{"env", "value"},
	{"args"},
	{"command"},
	{"volumeMounts", "subPathExpr"},
	{"livenessProbe", "exec", "command"},
	{"readinessProbe", "exec", "command"},
	{"startupProbe", "exec", "command"},
}

// Containers lists where a resource of a kind may have containers.
func (s Set) Containers(gk schema.GroupKind) []fieldpath.Fields {
	templates := s.PodTemplates(gk)
	if IsObject(gk) {
		manifest := fieldpath.Fields{"spec", "forProvider", "manifest"}
		for _, inside := range []schema.GroupKind{{}, {Kind: "Pod"}, {Kind: "PodTemplate"}} {
			for _, template := range s.PodTemplates(inside) {
				templates = append(templates, manifest.Child(template...))
			}
		}
	}
	var lists []fieldpath.Fields
	for _, template := range templates {
		for _, list := range []string{"containers", "initContainers", "ephemeralContainers"} {
			lists = append(lists, template.Child("spec", list))
		}
	}
	return lists
}

// Variables is a place where a kind that has no pod template takes environment
// variables. It is either a Map in a Block, or a List in each of some Containers.
type Variables struct {
	// Block must be there. Map is the path from it, and is created.
	Block string `json:"block"`
	Map   string `json:"map"`

	Containers string `json:"containers"`
	List       string `json:"list"`
	// Secrets is a container's other list of variables, whose names the platform refuses in List.
	Secrets string `json:"secrets"`
	// InJSON is set if Containers is a string that holds the list.
	InJSON bool `json:"inJSON"`
	// Expands is set if the platform reads $(NAME) and $$ as Kubernetes does.
	Expands bool `json:"expands"`
}

// Variables returns the places of a kind, in either scope. The first that a resource has counts.
func (s Set) Variables(gk schema.GroupKind) []Variables {
	return s.Of(schema.GroupKind{Group: Unscoped(gk.Group), Kind: gk.Kind}).variables
}

// IsObject reports whether a kind is provider-kubernetes' Object, whose manifest may be of any kind.
func IsObject(gk schema.GroupKind) bool {
	return gk.Kind == "Object" && Unscoped(gk.Group) == "kubernetes.crossplane.io"
}
