package compose

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// crossplaneManager starts the name under which Crossplane applies composed resources.
const crossplaneManager = "apiextensions.crossplane.io/composed"

// applied returns what Crossplane last applied to a live resource. Desiring
// that again changes nothing, and takes over no field that a provider filled
// in. Without managed fields to go by, it is all but the API server's part.
func applied(live *structpb.Struct) map[string]any {
	whole := live.AsMap()
	var ours map[string]any
	var others []map[string]any
	for _, entry := range fieldpath.List(whole, "metadata", "managedFields") {
		fields := fieldpath.Object(entry, "fieldsV1")
		if strings.HasPrefix(fieldpath.String(entry, "manager"), crossplaneManager) && fieldpath.String(entry, "operation") == "Apply" &&
			slices.Contains([]any{nil, whole["apiVersion"]}, fieldpath.Get(entry, "apiVersion")) && fieldpath.String(entry, "subresource") == "" {
			ours = union(ours, fields)
		} else {
			others = append(others, fields)
		}
	}
	out := whole
	if len(ours) > 0 {
		out = fieldpath.Object(owned(whole, ours, others))
	}

	metadata := map[string]any{}
	for _, name := range []string{"labels", "annotations", "generateName"} {
		if v := fieldpath.Get(out, "metadata", name); v != nil {
			metadata[name] = v
		}
	}
	for _, name := range []string{"name", "namespace"} {
		if v := fieldpath.Get(whole, "metadata", name); v != nil {
			metadata[name] = v
		}
	}
	if len(ours) > 0 && fieldpath.Get(out, "metadata", "finalizers") != nil {
		metadata["finalizers"] = fieldpath.Get(out, "metadata", "finalizers")
	}
	out["apiVersion"], out["kind"], out["metadata"] = whole["apiVersion"], whole["kind"], metadata
	delete(out, "status")
	return out
}

func union(a, b map[string]any) map[string]any {
	if a == nil {
		return b
	}
	for key := range b {
		a[key] = union(fieldpath.Object(a, key), fieldpath.Object(b, key))
	}
	return a
}

// owned returns the part of v that a set of managed fields covers.
func owned(v any, set map[string]any, others []map[string]any) any {
	// An empty set is the whole value, unless it is an empty map that others filled.
	if len(set) == 0 && !slices.ContainsFunc(others, func(other map[string]any) bool { return len(other) > 0 }) {
		return v
	}
	below := func(key string) []map[string]any {
		var sets []map[string]any
		for _, other := range others {
			if child := fieldpath.Object(other, key); child != nil {
				sets = append(sets, child)
			}
		}
		return sets
	}
	switch v := v.(type) {
	case map[string]any:
		out := map[string]any{}
		for name, field := range v {
			if child := fieldpath.Object(set, "f:"+name); child != nil {
				out[name] = owned(field, child, below("f:"+name))
			}
		}
		return out
	case []any:
		out, keys := []any{}, value.Keys(set)
		for i, entry := range v {
			if j := slices.IndexFunc(keys, func(key string) bool { return names(key, entry, i) }); j >= 0 {
				out = append(out, owned(entry, fieldpath.Object(set, keys[j]), below(keys[j])))
			}
		}
		return out
	}
	return v
}

// names reports whether a managed field's key stands for a list's entry.
func names(key string, entry any, index int) bool {
	by, text, _ := strings.Cut(key, ":")
	if by == "i" {
		return text == strconv.Itoa(index)
	}
	var want any
	if json.Unmarshal([]byte(text), &want) != nil {
		return false
	}
	if by == "v" {
		return reflect.DeepEqual(entry, want)
	}
	for name, field := range fieldpath.Object(want) {
		if !reflect.DeepEqual(fieldpath.Get(entry, name), field) {
			return false
		}
	}
	return by == "k"
}
