package crossplane

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// This file has what the API server makes of what Crossplane applies.

// UIDOf returns a UID that is made of an object's kind and name, and so the same on every run.
func UIDOf(o Object) string {
	sum := sha256.Sum256([]byte(resource.FormatKey(resource.KindOf(o).GroupKind(), resource.NamespaceOf(o), resource.NameOf(o))))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// Complete gives what Apply returns for a key the metadata that Crossplane adds.
func Complete(xr Object, key string, o Object) {
	metadata := fieldpath.Ensure(o, "metadata")
	if resource.NameOf(o) == "" {
		metadata["name"] = GeneratedName(xr, key, o)
	}
	fieldpath.Ensure(metadata, "annotations")[v1beta1.AnnotationPin] = key
	for _, label := range []string{xcrd.LabelKeyNamePrefixForComposed, xcrd.LabelKeyClaimName, xcrd.LabelKeyClaimNamespace} {
		if text := fieldpath.String(xr, "metadata", "labels", label); text != "" {
			fieldpath.Ensure(metadata, "labels")[label] = text
		}
	}
	metadata["ownerReferences"] = []any{Object{
		"apiVersion": xr["apiVersion"], "kind": xr["kind"], "name": resource.NameOf(xr), "uid": fieldpath.String(xr, "metadata", "uid"), "controller": true,
	}}
}

// ManagerOf returns the name under which Crossplane applies an XR's resources.
func ManagerOf(xr Object) string {
	return fmt.Sprintf("%s/%x", resource.CrossplaneManager, sha256.Sum256([]byte(resource.NameOf(xr)+resource.KindOf(xr).GroupKind().String())))
}

// Stored returns a live object, which may be nil, after Crossplane has applied a complete one. It changes neither.
func Stored(old, desired Object) (Object, error) {
	o := runtime.DeepCopyJSON(desired)
	if old != nil {
		applied, err := resource.AppliedTo(old)
		if err != nil {
			return nil, err
		}
		o = AfterApply(runtime.DeepCopyJSON(old), applied, o)
	}
	metadata := fieldpath.Object(o, "metadata")
	if metadata["uid"] == nil {
		metadata["uid"] = UIDOf(o)
	}
	if metadata["generation"] == nil {
		metadata["generation"] = int64(1)
	}
	metadata["managedFields"] = []any{Object{"manager": resource.CrossplaneManager, "operation": "Apply", "apiVersion": o["apiVersion"], "fieldsV1": fieldSet(desired)}}
	return o, nil
}

// fieldSet takes each list as a whole.
func fieldSet(v any) Object {
	set := Object{}
	for name, field := range fieldpath.Object(v) {
		set["f:"+name] = fieldSet(field)
	}
	return set
}

// AfterApply changes a live object as server-side apply would, but takes each list as a whole.
func AfterApply(o, applied, desired Object) Object {
	for name, was := range applied {
		if _, stays := desired[name]; !stays {
			if inner := fieldpath.Object(o[name]); inner == nil || len(AfterApply(inner, fieldpath.Object(was), nil)) == 0 {
				delete(o, name)
			}
		}
	}
	for name, v := range desired {
		if inner, wanted := fieldpath.Object(o[name]), fieldpath.Object(v); inner != nil && wanted != nil {
			v = AfterApply(inner, fieldpath.Object(applied[name]), wanted)
		}
		o[name] = v
	}
	return o
}

// GeneratedName returns the name that Crossplane gives a resource that has none.
func GeneratedName(xr any, key string, o Object) string {
	const maxLength, digits = 63, 12
	root := cmp.Or(fieldpath.String(xr, "metadata", "labels", xcrd.LabelKeyNamePrefixForComposed), resource.NameOf(xr))
	prefix := strings.TrimSuffix(cmp.Or(fieldpath.String(o, "metadata", "generateName"), root), "-")
	sum := sha256.Sum256([]byte(fieldpath.String(xr, "metadata", "uid") + key))
	return strings.TrimSuffix(prefix[:min(len(prefix), maxLength-digits-1)], "-") + "-" + hex.EncodeToString(sum[:])[:digits]
}

// Report gives an Object the status of a provider-kubernetes that has applied its manifest. Target is laid over that.
func Report(o, target Object) {
	condition := func(name string) any {
		return Object{"type": name, "status": "True", "observedGeneration": fieldpath.Get(o, "metadata", "generation")}
	}
	o["status"] = Object{
		"conditions": []any{condition("Synced"), condition("Ready")},
		"atProvider": Object{"manifest": value.Overlaid(runtime.DeepCopyJSONValue(fieldpath.Get(o, "spec", "forProvider", "manifest")), target)},
	}
}
