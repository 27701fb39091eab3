package crd

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/kubernetes/scheme"
	kjson "sigs.k8s.io/json"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Kubernetes' own kinds have Go types in the place of CRDs. Those give their fields
// and how a value is stored. Their other rules and their defaults are in no library, so those that matter most are listed in this package.

func isBuiltIn(kind schema.GroupVersionKind) bool { return scheme.Scheme.Recognizes(kind) }

func checkBuiltIn(o object) []string {
	typed, _ := scheme.Scheme.New(resource.KindOf(o)) // It is built in.
	o = maps.Clone(o)
	delete(o, "metadata") // It is checked for every kind.
	return decodeStrict(o, typed)
}

func checkMetadata(o object) []string {
	var typed metav1.PartialObjectMetadata
	faults := decodeStrict(object{"metadata": o["metadata"]}, &typed)
	at := field.NewPath("metadata")
	errs := append(metavalidation.ValidateLabels(typed.Labels, at.Child("labels")), apivalidation.ValidateAnnotations(typed.Annotations, at.Child("annotations"))...)
	return append(faults, faultsOf(errs)...)
}

// decodeStrict says which fields of o a Go type lacks, or has with another type.
func decodeStrict(o object, typed any) []string {
	text, _ := json.Marshal(o) //nolint:errchkjson // It came from JSON.
	unknown, err := kjson.UnmarshalStrict(text, typed, kjson.DisallowUnknownFields)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return []string{mistyped.Field + ": must be of type " + strings.TrimPrefix(mistyped.Type.String(), "v1.")}
	}
	if err != nil {
		return []string{"a quantity, a time or base64 data cannot be read"} // The error may quote it.
	}
	var paths []string
	for _, err := range unknown {
		if named, ok := err.(kjson.FieldError); ok { //nolint:errorlint // These are not wrapped.
			paths = append(paths, named.FieldPath())
		}
	}
	return unknownFields(paths)
}

// AsStored returns a resource of a built-in kind with its values as the API server
// would give them back: 0.5 CPUs as 500m, and no empty list. Any other is returned as it is.
func AsStored(o live.Object) live.Object {
	typed, err := scheme.Scheme.New(resource.KindOf(o))
	if err != nil || len(decodeStrict(o, typed)) > 0 {
		return o
	}
	stored, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	if err != nil {
		return o
	}
	return fieldpath.Object(onlyThoseOf(o, stored))
}

// onlyThoseOf leaves out the empty fields that a Go type adds to what was written.
func onlyThoseOf(written, stored any) any {
	switch stored := stored.(type) {
	case object:
		for name, v := range stored {
			// Go writes a targetPort that is not set as 0.
			if stored[name] = onlyThoseOf(fieldpath.Get(written, name), v); stored[name] == nil || name == "targetPort" && v == int64(0) {
				delete(stored, name)
			}
		}
	case []any:
		for i, entry := range fieldpath.List(written) {
			stored[i] = onlyThoseOf(entry, stored[i])
		}
	}
	if written == nil {
		return nil
	}
	return stored
}
