package kinds

import (
	"fmt"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// Kubernetes' own definitions, which Kustomize has built in.
const (
	podTemplateRef = "#/definitions/io.k8s.api.core.v1.PodTemplateSpec"
	objectMetaRef  = "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
)

// anyField stands for the values of a map with free keys.
const anyField = "*"

// A merging is the part of a schema that says how lists merge.
type merging struct {
	fields map[string]*merging // For a list, those of its entries.
	keys   []string            // It is a list that merges by these.
	pod    bool
}

func (k *Kind) merging(version string) *merging {
	if k.mergings[version] == nil {
		k.mergings[version] = &merging{}
	}
	return k.mergings[version]
}

func cloneMergings(all map[string]*merging) map[string]*merging {
	clones := make(map[string]*merging, len(all))
	for name, s := range all {
		clones[name] = &merging{fields: cloneMergings(s.fields), keys: s.keys, pod: s.pod}
	}
	return clones
}

func (s *merging) at(path fieldpath.Fields) *merging {
	for _, name := range path {
		if s.fields == nil {
			s.fields = map[string]*merging{}
		}
		if s.fields[name] == nil {
			s.fields[name] = &merging{}
		}
		s = s.fields[name]
	}
	return s
}

// Definitions returns a schema for each version of each kind that merges.
func (s Set) Definitions() spec.Definitions {
	definitions := spec.Definitions{}
	for gk, k := range s {
		for version, merging := range k.mergings {
			root := merging.schema()
			root.SetProperty("metadata", *spec.RefSchema(objectMetaRef))
			root.AddExtension("x-kubernetes-group-version-kind",
				[]any{map[string]any{"group": gk.Group, "version": version, "kind": gk.Kind}})
			definitions["function-kustomize."+version+"."+gk.String()] = *root
		}
	}
	return definitions
}

func (s *merging) schema() *spec.Schema {
	if s.pod {
		return spec.RefSchema(podTemplateRef)
	}
	object := new(spec.Schema).Typed("object", "")
	for name, field := range s.fields {
		if name == anyField {
			object.AdditionalProperties = &spec.SchemaOrBool{Allows: true, Schema: field.schema()}
		} else {
			object.SetProperty(name, *field.schema())
		}
	}
	if len(s.keys) == 0 {
		return object
	}
	keys := make([]any, len(s.keys))
	for i, key := range s.keys {
		keys[i] = key
	}
	// Kustomize ignores list-map keys that come without a patch strategy.
	list := spec.ArrayProperty(object)
	list.AddExtension("x-kubernetes-patch-strategy", "merge")
	list.AddExtension("x-kubernetes-patch-merge-key", s.keys[0])
	list.AddExtension("x-kubernetes-list-map-keys", keys)
	return list
}

// learn takes the list-map keys from a CRD's schema. A list without keys is
// replaced whole, so nothing under it counts.
func (s *merging) learn(path fieldpath.Fields, openAPI any) {
	if keys := fieldpath.List(openAPI, "x-kubernetes-list-map-keys"); len(keys) > 0 {
		list := s.at(path)
		list.keys = nil
		for _, key := range keys {
			list.keys = append(list.keys, fmt.Sprint(key))
		}
		openAPI = fieldpath.Get(openAPI, "items")
	}
	for name, field := range fieldpath.Object(openAPI, "properties") {
		s.learn(append(path, name), field)
	}
	if values := fieldpath.Object(openAPI, "additionalProperties"); values != nil {
		s.learn(append(path, anyField), values)
	}
}
