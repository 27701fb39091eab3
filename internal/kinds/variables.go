package kinds

import "k8s.io/apimachinery/pkg/runtime/schema"

// Variables is a place where a kind that has no pod template takes environment
// variables. It is either a Map in a Block, or a List in each of some Containers.
type Variables struct {
	// Block must be there. Map is the path from it, and is created.
	Block string `json:"block"`
	Map   string `json:"map"`

	Containers string `json:"containers"`
	List       string `json:"list"`
	// InJSON is set if Containers is a string that holds the list.
	InJSON bool `json:"inJSON"`
	// Expands is set if the platform reads $(NAME) and $$ as Kubernetes does.
	Expands bool `json:"expands"`
}

// VariablesOf returns the places of a kind, in either scope. The first that a resource has counts.
func VariablesOf(gk schema.GroupKind) ([]Variables, error) {
	set, err := builtin()
	return set.Of(schema.GroupKind{Group: Unscoped(gk.Group), Kind: gk.Kind}).variables, err
}

// IsObject reports whether a kind is provider-kubernetes' Object, whose manifest may be of any kind.
func IsObject(gk schema.GroupKind) bool {
	return gk.Kind == "Object" && Unscoped(gk.Group) == "kubernetes.crossplane.io"
}
