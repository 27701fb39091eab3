package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	xppath "github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/test/converted"
)

// asPipeline returns a Composition as one step of patch-and-transform, which has fewer defaults than spec.resources, and is stricter.
func asPipeline(composition object) object {
	composition = runtime.DeepCopyJSON(composition)
	spec := fieldpath.Object(composition, "spec")
	in := object{"apiVersion": "pt.fn.crossplane.io/v1beta1", "kind": "Resources", "resources": spec["resources"], "patchSets": spec["patchSets"]}
	if inputs := fieldpath.Objects(spec, "pipeline", "input"); len(inputs) > 0 {
		in = inputs[0]
	}
	orElse := func(o object, field string, v any) {
		if o != nil && o[field] == nil {
			o[field] = v
		}
	}
	for i, r := range fieldpath.Objects(in, "resources") {
		orElse(r, "name", fmt.Sprint("resource-", i))
		for _, detail := range fieldpath.Objects(r, "connectionDetails") {
			orElse(detail, "name", detail["fromConnectionSecretKey"])
			orElse(detail, "type", "FromConnectionSecretKey")
		}
		r["base"] = withoutNulls(r["base"])
	}
	for _, p := range append(fieldpath.Objects(in, "resources", "patches"), fieldpath.Objects(in, "patchSets", "patches")...) {
		for _, t := range fieldpath.Objects(p, "transforms") {
			orElse(fieldpath.Object(t, "string"), "type", "Format")
			orElse(fieldpath.Object(t, "math"), "type", "Multiply")
		}
		delete(fieldpath.Object(p, "combine", "string"), "type")
		if policy, options := fieldpath.Object(p, "policy"), fieldpath.Object(p, "policy", "mergeOptions"); options != nil {
			delete(policy, "mergeOptions")
			policy["toFieldPath"] = map[bool]string{false: "Force"}[options["keepMapValues"] == true] + "MergeObjects" +
				map[bool]string{true: "AppendArrays"}[options["appendSlice"] == true]
		}
	}
	spec["pipeline"] = []any{object{"step": "resources", "functionRef": object{"name": converted.Peer}, "input": in}}
	return composition
}

// withoutNulls returns a value as kubectl apply sends it.
func withoutNulls(v any) any {
	for _, o := range fieldpath.Objects(v) {
		for name, field := range o {
			if withoutNulls(field) == nil {
				delete(o, name)
			}
		}
	}
	return v
}

// anARN passes the patterns that Compositions usually match a provider's answer with.
const anARN = "arn:aws:iam::123456789012:role/arn:aws:sqs:eu-west-1:123456789012:s3://bucket/"

// casesOf returns three XRs: with only the required fields, with all, and with all of its status too.
func casesOf(composition, xrd object, environment string) ([]converted.Case, error) {
	in := fieldpath.Objects(composition, "spec", "pipeline", "input")
	data := xppath.Pave(object{})
	for _, p := range append(fieldpath.Objects(in[0], "resources", "patches"), fieldpath.Objects(in[0], "patchSets", "patches")...) {
		if strings.Contains(fieldpath.String(p, "type"), "FromEnvironment") {
			invent(data, p)
		}
	}
	report := func(key string, o object) map[string][]byte {
		o["status"] = object{"conditions": []any{object{"type": "Ready", "status": "True"}}}
		details := map[string][]byte{}
		for _, r := range slices.DeleteFunc(fieldpath.Objects(in[0], "resources"), func(r object) bool { return r["name"] != key }) {
			for _, p := range append(fieldpath.Objects(r, "patches"), fieldpath.Objects(r, "connectionDetails")...) {
				if name := fieldpath.String(p, "fromConnectionSecretKey"); name != "" {
					details[name] = []byte(key + "-" + name)
				} else if p["name"] != nil || strings.Contains(fieldpath.String(p, "type"), "ToComposite") {
					invent(xppath.Pave(o), p)
				}
			}
		}
		return details
	}
	kind, schema := fieldpath.Object(composition, "spec", "compositeTypeRef"), fieldpath.Objects(xrd, "spec", "versions", "schema", "openAPIV3Schema", "properties")[0]
	var cases []converted.Case
	for i := range 3 {
		metadata := object{"name": "shop-x7k2p", "uid": "0f6a", "labels": object{"crossplane.io/composite": "shop-x7k2p"}}
		xr := object{"apiVersion": kind["apiVersion"], "kind": kind["kind"], "metadata": metadata, "spec": sample(schema["spec"], "spec", i > 0)}
		if i > 0 {
			metadata["labels"] = object{"crossplane.io/composite": "shop-x7k2p", "crossplane.io/claim-name": "shop", "crossplane.io/claim-namespace": "team"}
			metadata["annotations"] = object{"crossplane.io/external-name": "outside"}
			fieldpath.Object(xr, "spec")["writeConnectionSecretToRef"] = object{"name": "0f6a", "namespace": "secrets"}
		}
		if i == 2 {
			xr["status"] = sample(schema["status"], "status", true)
		}
		cases = append(cases, converted.Case{XR: xr, Environment: environment, Report: report})
	}
	return cases, converted.WriteYAML(environment, data.UnstructuredContent())
}

// invent gives a value to each field that a patch reads, if that has none.
func invent(o *xppath.Paved, patch object) {
	for _, source := range append(fieldpath.Objects(patch, "combine", "variables"), patch) {
		path := fieldpath.String(source, "fromFieldPath")
		if _, err := o.GetValue(path); path != "" && err != nil {
			_ = o.SetValue(path, anARN+fmt.Sprint(len(path))) // It stays missing for both.
		}
	}
}

// sample returns a value that fits a schema. Only with isFull does it have the optional fields.
func sample(schema any, name string, isFull bool) any {
	if enum := fieldpath.List(schema, "enum"); len(enum) > 0 {
		return enum[len(enum)-1]
	}
	if v := fieldpath.Get(schema, "default"); v != nil && !isFull && fieldpath.Get(schema, "properties") == nil {
		return runtime.DeepCopyJSONValue(v)
	}
	switch cmp.Or(fieldpath.String(schema, "type"), "object") {
	case "string":
		if strings.Contains(strings.ToLower(name), "arn") || name == "entryPoint" {
			return anARN + strings.ToLower(name)
		}
		return "my-" + strings.ToLower(name)
	case "integer", "number":
		return int64(len(name))
	case "boolean":
		return len(name)%2 == 0
	case "array":
		return []any{sample(fieldpath.Get(schema, "items"), name, isFull), sample(fieldpath.Get(schema, "items"), name+"2", isFull)}
	}
	o := object{}
	for field, inner := range fieldpath.Object(schema, "properties") {
		if isFull || fieldpath.Get(inner, "default") != nil || slices.Contains(fieldpath.List(schema, "required"), any(field)) {
			o[field] = sample(inner, field, isFull)
		}
	}
	if inner := fieldpath.Object(schema, "additionalProperties"); inner != nil && isFull {
		o["extra"] = sample(inner, "extra", isFull)
	}
	return o
}
