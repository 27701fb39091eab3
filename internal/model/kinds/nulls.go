package kinds

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// Job is the kind whose pod template cannot change.
var Job = schema.GroupKind{Group: "batch", Kind: "Job"}

// Namespace is the kind of that name.
var Namespace = schema.GroupKind{Kind: "Namespace"}

// freeForm lists the fields below which a null is data: a chart's values, an Object's manifest, Terraform's variables and a CRD's schema.
var freeForm = []string{"values", "manifest", "varmap", "openAPIV3Schema"}

// HoldsNulls reports whether a null below a field is data.
func HoldsNulls(field string) bool { return slices.Contains(freeForm, field) }

// DropNulls removes the fields that are null, where that can only mean unset. Server-side
// apply would reset such a field on every reconcile, whoever else has set it.
func DropNulls(object map[string]any, gk schema.GroupKind, managed bool) {
	if Kubernetes(gk.Group) || managed {
		dropNulls(object)
	} else {
		dropNulls(object["metadata"])
	}
}

func dropNulls(v any) {
	for _, object := range fieldpath.Objects(v) {
		for name, field := range object {
			if field == nil {
				delete(object, name)
			} else if !HoldsNulls(name) {
				dropNulls(field)
			}
		}
	}
}
