package harness

import (
	"fmt"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// AsLive changes an applied resource into what an API server would give back:
// it gains its metadata, managed fields for all that was applied, and a status.
func AsLive(o Object) Object {
	managed := Object{"manager": "apiextensions.crossplane.io/composed/0", "operation": "Apply", "apiVersion": o["apiVersion"], "fieldsV1": fieldSet(o)}
	metadata := fieldpath.Ensure(o, "metadata")
	metadata["managedFields"], metadata["uid"], metadata["resourceVersion"], metadata["generation"] = []any{managed}, uidOf(o), "1", 1
	o["status"] = Object{"observedGeneration": 1, "conditions": []any{Object{"type": "Ready", "status": "True", "reason": "Available"}}}
	return o
}

func uidOf(o Object) string {
	return fmt.Sprint(o["kind"], ".", fieldpath.String(o, "metadata", "namespace"), ".", fieldpath.String(o, "metadata", "name"))
}

// fieldSet tells a list's entries apart by their names. Any other list is owned whole.
func fieldSet(v any) Object {
	set := Object{}
	for name, field := range fieldpath.Object(v) {
		set["f:"+name] = fieldSet(field)
	}
	for _, entry := range fieldpath.List(v) {
		if name := fieldpath.String(entry, "name"); name != "" {
			set[fmt.Sprintf(`k:{"name":%q}`, name)] = fieldSet(entry)
		}
	}
	return set
}

// Deployed returns an XR and its composed resources as Crossplane and a provider
// would leave them. It changes them all.
func Deployed(xr Object, composed []Object) []Object {
	metadata := fieldpath.Object(xr, "metadata")
	metadata["uid"] = uidOf(xr)
	owner := Object{"apiVersion": xr["apiVersion"], "kind": xr["kind"], "name": metadata["name"], "uid": metadata["uid"], "controller": true}
	var refs []any
	for _, o := range composed {
		own := fieldpath.Object(o, "metadata")
		if own["name"] == nil {
			own["generateName"], own["name"] = fmt.Sprint(metadata["name"], "-"), fmt.Sprint(metadata["name"], "-", len(refs))
		}
		own["ownerReferences"], fieldpath.Ensure(own, "labels")["crossplane.io/composite"] = []any{owner}, metadata["name"]
		refs = append(refs, Object{"apiVersion": o["apiVersion"], "kind": o["kind"], "namespace": own["namespace"], "name": own["name"]})
		if settings := fieldpath.Object(AsLive(o), "spec", "forProvider"); settings != nil {
			settings["lateInitialized"] = true
		}
	}
	fieldpath.Ensure(xr, "spec")["resourceRefs"] = refs
	return append([]Object{xr}, composed...)
}

// Dump returns objects as kubectl prints them.
func Dump(objects []Object) string {
	var b strings.Builder
	b.WriteString("apiVersion: v1\nitems:\n")
	for _, o := range objects {
		text, err := yaml.Marshal([]Object{o})
		if err != nil {
			panic(err)
		}
		b.Write(text)
	}
	return b.String() + "kind: List\nmetadata:\n  resourceVersion: \"\"\n"
}
