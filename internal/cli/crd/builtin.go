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
// and how a value is stored. Their other rules and their defaults are in no library.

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
			if stored[name] = onlyThoseOf(fieldpath.Get(written, name), v); stored[name] == nil {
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

// builtInDefaults are the API server's defaults inside the values that
// managedFields treats as one, so that they seem to have been applied.
// Each is listed under the names of the last two fields on its path.
var builtInDefaults = map[[2]string]any{
	{"fieldRef", "apiVersion"}:                   "v1",
	{"resourceFieldRef", "divisor"}:              "0",
	{"serviceAccountToken", "expirationSeconds"}: int64(3600),
	{"onPodConditions", "status"}:                "True",
	{"ports", "protocol"}:                        "TCP",
	{"roleRef", "apiGroup"}:                      "rbac.authorization.k8s.io",
	{"subjects", "apiGroup"}:                     "rbac.authorization.k8s.io",
	{"rules", "scope"}:                           "*",
	{"volumeClaimTemplates", "apiVersion"}:       "v1",
	{"volumeClaimTemplates", "kind"}:             "PersistentVolumeClaim",
	{"volumeClaimTemplates", "status"}:           object{"phase": "Pending"},
	{"spec", "volumeMode"}:                       "Filesystem",
}

// addBuiltInDefaults adds those defaults to a value that stands under a field.
func addBuiltInDefaults(under string, v any) {
	switch v := v.(type) {
	case []any:
		for _, entry := range v {
			addBuiltInDefaults(under, entry)
		}
	case object:
		for name, inner := range v {
			addBuiltInDefaults(name, inner)
		}
		for path, standard := range builtInDefaults {
			if path[0] == under && v[path[1]] == nil {
				v[path[1]] = standard
			}
		}
	}
}

// WithDefaults returns a copy of o with the defaults that are known for its kind, and
// whether there are any. Custom is the kind's schema, or nil.
func WithDefaults(o live.Object, custom *Schema) (defaulted live.Object, known bool) {
	defaulted = runtime.DeepCopyJSON(o)
	switch {
	case custom != nil:
		custom.Store(defaulted)
	case isBuiltIn(resource.KindOf(o)):
		addBuiltInDefaults("", defaulted)
	default:
		return defaulted, false
	}
	return defaulted, true
}
