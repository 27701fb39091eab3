package resource

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// FormatKey spells a default key. Keys are stored on live objects, and
// Crossplane deletes the object whose key changes, so this format is for good.
func FormatKey(gk schema.GroupKind, namespace, name string) string {
	key := strings.ToLower(gk.Kind)
	if gk.Group != "" {
		key += "." + gk.Group
	}
	if namespace != "" {
		key += "/" + namespace
	}
	return key + "/" + name
}

// IsDefaultKey reports whether FormatKey could have given key, for this kind.
func IsDefaultKey(key string, gk schema.GroupKind) bool {
	return strings.HasPrefix(key, FormatKey(gk, "", ""))
}

// WrittenKey is the key of the name and namespace that r was written with, and
// of its hash. r must have been in the build.
func (r Resource) WrittenKey() string {
	namespace, name := r.Facts.WrittenNamespace, r.Facts.WrittenName
	if r.Facts.ClusterScopedInKeys {
		namespace = ""
	}
	if r.Facts.Hash != "" {
		name += "-" + r.Facts.Hash
	}
	return r.inCluster(build.WithItem(FormatKey(r.GroupKind(), namespace, name), r.Item))
}

// FinalKey is the key of the name and namespace that the build gives r.
func (r Resource) FinalKey() string {
	return r.inCluster(build.WithItem(FormatKey(r.GroupKind(), r.Facts.FinalNamespace(), r.Name), r.Item))
}

func (r Resource) inCluster(key string) string {
	if r.Cluster == "" {
		return key
	}
	return r.Cluster + ":" + key
}

// WithoutCluster returns one of r's keys as an author can write it, who does not know an XR's cluster.
func (r Resource) WithoutCluster(key string) string { return strings.TrimPrefix(key, r.inCluster("")) }

// ErrUnknownName is for a name that KeyOf does not find.
var ErrUnknownName = errors.New("names no resource of this step or of one before it")

// KeyOf returns the key of the resource that an expression calls by a name: its
// key, or else its pin, its default key or its written name. Those of a copy's
// resource end in its item's key, which the copy itself may leave out.
func KeyOf(name string, inCopy int, resources []Resource, observed Observed) (string, error) {
	nameOfs := []func(*Resource) string{
		func(r *Resource) string { return r.Key },
		func(r *Resource) string { return r.Pin },
		func(r *Resource) string { return r.DefaultKey },
		func(r *Resource) string { return r.WithoutCluster(cmp.Or(r.DefaultKey, r.Key)) },
		func(r *Resource) string { return build.WithItem(r.WrittenName, r.Item) },
	}
	if inCopy > 0 {
		key, err := only(resources, nameOfs, func(r *Resource, nameOf func(*Resource) string) bool {
			return r.Facts.Place.Copy == inCopy && name != "" && nameOf(r) == build.WithItem(name, r.Item)
		})
		if key != "" || err != nil {
			return key, err
		}
	}
	// An observed key comes just before the written name, as it may be that of a Job that is being replaced.
	if observed.Get(name).Exists() {
		nameOfs = nameOfs[:len(nameOfs)-1]
	}
	key, err := only(resources, nameOfs, func(r *Resource, nameOf func(*Resource) string) bool { return name != "" && nameOf(r) == name })
	if key != "" || err != nil {
		return key, err
	}
	if observed.Get(name).Exists() {
		return name, nil
	}
	if item := itemOf(inCopy, resources); item != "" {
		if key, err := KeyOf(build.WithItem(name, item), 0, resources, nil); err == nil {
			return key, nil // Another entry has it for the same item.
		}
	}
	if i := slices.IndexFunc(resources, func(r Resource) bool { return r.Item != "" && r.WrittenName == name }); i >= 0 {
		return "", fmt.Errorf("is in a copy, so add its item's key, as in %s", build.WithItem(name, resources[i].Item))
	}
	known := value.Keys(observed)
	for _, r := range resources {
		known = append(known, r.Key)
	}
	slices.Sort(known)
	return "", fmt.Errorf("%w; the keys are: %s", ErrUnknownName, value.Some(slices.Compact(known)))
}

// itemOf returns the key of the copy that has a number, or "".
func itemOf(number int, resources []Resource) string {
	for i := range resources {
		if place := resources[i].Facts.Place; place.Copy == number {
			return place.Item
		}
	}
	return ""
}

// only returns the key of the one resource that fits by the first kind of name by which any does, or "".
func only(resources []Resource, nameOfs []func(*Resource) string, fits func(*Resource, func(*Resource) string) bool) (string, error) {
	for _, nameOf := range nameOfs {
		var keys []string
		for i := range resources {
			if fits(&resources[i], nameOf) {
				keys = append(keys, resources[i].Key)
			}
		}
		if len(keys) == 1 {
			return keys[0], nil
		}
		if len(keys) > 1 {
			return "", fmt.Errorf("names several resources; use one of their keys: %s", value.Some(keys))
		}
	}
	return "", nil
}
