package resource

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	managed "sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	managedvalue "sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// CrossplaneManager starts the name under which Crossplane applies composed resources.
const CrossplaneManager = "apiextensions.crossplane.io/composed"

// LastApplied returns what Crossplane last applied to l, and any wrapper apart.
// Desiring that again changes nothing, and takes over no field that a provider
// filled in. If there are no managedFields to go by, it is the whole resource
// but for what the API server adds.
func (l *Live) LastApplied() (content Content, wrapper *structpb.Struct, err error) {
	applied, err := AppliedTo(value.FromStruct(l.Outer().Object))
	if err != nil {
		return Content{}, nil, err
	}
	if content, err = NewContent(applied); err != nil || l.Wrapper == nil {
		return content, nil, err
	}
	inner, wrapper := Unwrap(content.Struct())
	return StructContent(inner), wrapper, nil
}

// Leftover returns l as it was last applied. It is called ready, as the XR no longer depends on it.
func (l *Live) Leftover(class Class, reason string) (Resource, error) {
	content, wrapper, err := l.LastApplied()
	if err != nil {
		return Resource{}, fmt.Errorf("%s: %w", l.Key, err)
	}
	r := ofContent(class, l.Key, content.Struct(), l, nil)
	r.KeyReason, r.Ready, r.Cluster, r.Wrapper = reason, fnv1.Ready_READY_TRUE, l.Cluster, wrapper
	return r, nil
}

// AppliedTo is LastApplied for a plain object. The result shares its values.
func AppliedTo(whole map[string]any) (map[string]any, error) {
	ours, others, err := fieldOwners(whole)
	if err != nil {
		return nil, err
	}
	applied, keptMetadata := maps.Clone(whole), []string{"labels", "annotations", "generateName"}
	if !ours.Empty() {
		applied, keptMetadata = fieldpath.Object(owned(whole, ours, others)), append(keptMetadata, "finalizers")
	}

	metadata := map[string]any{}
	for _, name := range keptMetadata {
		if v := fieldpath.Get(applied, "metadata", name); v != nil {
			metadata[name] = v
		}
	}
	for _, name := range []string{"name", "namespace"} {
		if v := fieldpath.Get(whole, "metadata", name); v != nil {
			metadata[name] = v
		}
	}
	applied["apiVersion"], applied["kind"], applied["metadata"] = whole["apiVersion"], whole["kind"], metadata
	delete(applied, "status")
	return applied, nil
}

// RecordsApplied reports whether an observed resource has managedFields for LastApplied to go by.
func RecordsApplied(observed any) bool {
	return slices.ContainsFunc(fieldpath.List(observed, "metadata", "managedFields"), func(entry any) bool { return isOurs(entry, observed) })
}

// isOurs reports whether an entry of managedFields is Crossplane's. One for another version has that version's paths.
func isOurs(entry, object any) bool {
	return slices.Contains([]string{"", fieldpath.String(object, "apiVersion")}, fieldpath.String(entry, "apiVersion")) &&
		strings.HasPrefix(fieldpath.String(entry, "manager"), CrossplaneManager) &&
		fieldpath.String(entry, "operation") == "Apply" && fieldpath.String(entry, "subresource") == ""
}

// Held returns what to desire for an observed resource that is held. It is what
// was last applied, with the two annotations that the next edit depends on.
func (r Resource) Held() (Content, error) {
	applied, _, err := r.Live.LastApplied()
	if err != nil {
		return Content{}, err
	}
	built := r.Content.Struct()
	if IsProtected(built) {
		applied, err = applied.WithAnnotation(v1beta1.AnnotationProtect, "true")
	}
	origin := OriginOf(built)
	if err != nil || !origin.Exists() {
		return applied, err
	}
	origin.Template, origin.Plain = r.Live.Origin.Template, r.Live.Origin.Plain // They describe what is there.
	return applied.WithOrigin(origin)
}

// fieldOwners returns the fields that Crossplane applied, and those of all other managers.
func fieldOwners(object map[string]any) (ours, others *managed.Set, err error) {
	ours, others = managed.NewSet(), managed.NewSet()
	for i, entry := range fieldpath.List(object, "metadata", "managedFields") {
		fields := managed.NewSet()
		text, err := json.Marshal(fieldpath.Get(entry, "fieldsV1"))
		if err != nil || fields.FromJSON(bytes.NewReader(text)) != nil {
			return nil, nil, fmt.Errorf("metadata.managedFields[%d] of the observed resource cannot be read", i)
		}
		if isOurs(entry, object) {
			ours = ours.Union(fields)
		} else {
			others = others.Union(fields)
		}
	}
	return ours, others, nil
}

// owned returns the part of v that ours covers. structured-merge-diff can
// extract that too, but needs the kind's schema to tell a list's entries apart.
func owned(v any, ours, others *managed.Set) any {
	// A field that is listed with nothing under it is owned whole. The exception
	// is a map that was applied empty, and that others have filled.
	if ours.Empty() && others.Empty() {
		return v
	}
	has := func(element managed.PathElement) bool {
		_, hasChildren := ours.Children.Get(element)
		return hasChildren || ours.Members.Has(element)
	}
	switch v := v.(type) {
	case map[string]any:
		out := map[string]any{}
		for name, field := range v {
			if element := managed.FieldNameElement(name); has(element) {
				out[name] = owned(field, ours.WithPrefix(element), others.WithPrefix(element))
			}
		}
		return out
	case []any:
		out := []any{}
		elements := slices.AppendSeq(slices.Collect(ours.Members.All()), ours.Children.All())
		for i, entry := range v {
			if j := slices.IndexFunc(elements, func(e managed.PathElement) bool { return isEntry(e, entry, i) }); j >= 0 {
				out = append(out, owned(entry, ours.WithPrefix(elements[j]), others.WithPrefix(elements[j])))
			}
		}
		return out
	}
	return v
}

// isEntry reports whether an element of a managed path stands for a list's entry.
func isEntry(element managed.PathElement, entry any, index int) bool {
	switch {
	case element.Index != nil:
		return *element.Index == index
	case element.Value != nil:
		return managedvalue.Equals(*element.Value, managedvalue.NewValueInterface(entry))
	case element.Key != nil:
		return !slices.ContainsFunc(*element.Key, func(key managedvalue.Field) bool {
			return !managedvalue.Equals(key.Value, managedvalue.NewValueInterface(fieldpath.Get(entry, key.Name)))
		})
	}
	return false
}
