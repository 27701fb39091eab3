package overlay

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// PendingKey is the only key of a Pending value.
const PendingKey = "$pending"

// Pending stands in a Request's Root for a value that is not there yet. The
// build goes on without it, and each resource that it would reach has a Hole.
func Pending(waitsFor string) any { return map[string]any{PendingKey: waitsFor} }

func pending(v any) (waitsFor string, ok bool) {
	waitsFor, ok = fieldpath.Get(v, PendingKey).(string)
	return waitsFor, ok
}

// cutHoles removes the Pending values from object. In a patch, a list's entry
// goes with its field, which may have been its merge key.
func cutHoles(object map[string]any, at []string, patch bool) []build.PatchHole {
	var holes []build.PatchHole
	for _, key := range value.Keys(object) {
		path := append(slices.Clip(at), key)
		if waitsFor, ok := pending(object[key]); ok {
			holes = append(holes, build.PatchHole{Hole: build.Hole{For: waitsFor, Fields: path, Removed: !patch}})
			delete(object, key)
			continue
		}
		switch v := object[key].(type) {
		case map[string]any:
			holes = append(holes, cutHoles(v, path, patch)...)
		case []any:
			kept := v[:0]
			for _, entry := range v {
				// Under a map of its own, an entry of any type is cut like a field.
				holder, size := map[string]any{key: entry}, len(fieldpath.Object(entry))
				holes = append(holes, cutHoles(holder, at, patch)...)
				if entry, ok := holder[key]; ok && (!patch || len(fieldpath.Object(entry)) == size) {
					kept = append(kept, entry)
				}
			}
			object[key] = kept
		}
	}
	return holes
}

// cutPatchHoles returns patch without what is Pending in it.
func cutPatchHoles(patch any) (any, []build.PatchHole) {
	if waitsFor, ok := pending(patch); ok {
		return []any{}, []build.PatchHole{{Hole: build.Hole{For: waitsFor}}}
	}
	var holes []build.PatchHole
	if operations, ok := patch.([]any); ok {
		return slices.DeleteFunc(operations, func(operation any) bool {
			found := cutHoles(map[string]any{"": operation}, nil, false)
			for _, hole := range found {
				holes = append(holes, build.PatchHole{Hole: build.Hole{For: hole.For, Fields: pointerFields(fieldpath.String(operation, "path"))}})
			}
			return len(found) > 0
		}), holes
	}

	documents := []any{patch}
	if fieldpath.String(patch, "kind") == "List" {
		documents = fieldpath.List(patch, "items")
	}
	for _, d := range documents {
		id := build.ID{APIVersion: fieldpath.String(d, "apiVersion"), Kind: fieldpath.String(d, "kind"), Namespace: fieldpath.String(d, "metadata", "namespace"), Name: fieldpath.String(d, "metadata", "name")}
		for _, hole := range cutHoles(fieldpath.Object(d), nil, true) {
			hole.Target = id
			holes = append(holes, hole)
		}
	}
	return patch, holes
}

// pointerFields returns the fields in a JSON pointer.
func pointerFields(pointer string) []string {
	var fields []string
	for part := range strings.SplitSeq(pointer, "/") {
		if _, err := strconv.Atoi(part); err != nil && part != "" && part != "-" {
			fields = append(fields, strings.NewReplacer("~1", "/", "~0", "~").Replace(part))
		}
	}
	return fields
}

// split takes the documents and the holes out of an evaluated kustomization.
func split(k map[string]any, texts []string) (build.Root, error) {
	var root build.Root
	var errs []error
	take := func(field string, i int, v any, cut func(any) (any, []build.PatchHole)) any {
		if _, ok := v.(string); ok || v == nil {
			return v
		}
		v, holes := cut(v)
		data, err := json.Marshal(v)
		errs = append(errs, err)
		root.Documents = append(root.Documents, build.Document{Entry: build.Entry{Field: field, Index: i}, JSON: data, Holes: holes})
		return nil
	}
	inResource := func(v any) (any, []build.PatchHole) { return v, cutHoles(fieldpath.Object(v), nil, false) }
	for _, field := range value.Keys(k) {
		entries := fieldpath.List(k, field)
		for i, entry := range entries {
			switch object := fieldpath.Object(entry); field {
			case "resources", "generators", "transformers", "validators":
				entries[i] = take(field, i, entry, inResource)
			case "patchesStrategicMerge":
				entries[i] = take(field, i, entry, cutPatchHoles)
			case "patches", "patchesJson6902":
				if object["patch"] != nil {
					object["patch"] = take(field, i, object["patch"], cutPatchHoles)
				}
			case "replacements":
				waitsFor, waits := pending(object["sourceValue"])
				if waits {
					object["sourceValue"] = ""
				}
				isString := slices.Contains(texts, fieldpath.String(object, "sourceValue"))
				root.SourceValues = append(root.SourceValues, build.SourceValue{Index: i, WaitsFor: waitsFor, IsString: isString})
			}
		}
	}
	var err error
	root.Fields, err = json.Marshal(k)
	return root, errors.Join(append(errs, err)...)
}
