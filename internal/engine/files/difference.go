package files

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Difference names the first field in which two builds differ, or is "". It shows no value.
func Difference(a, b resmap.ResMap) string {
	if a.Size() != b.Size() {
		return "the number of resources"
	}
	others := b.Resources()
	for i, r := range a.Resources() {
		one, other := plain(r), plain(others[i])
		switch {
		case r.GetName() != others[i].GetName():
			return "metadata.name of a " + r.GetKind()
		case !reflect.DeepEqual(one, other):
			return fmt.Sprintf("%s of %s %s", cmp.Or(strings.TrimPrefix(differingPath(one, other), "."), "a field"), r.GetKind(), r.GetName())
		}
	}
	return ""
}

// plain returns a resource as plain values; or as text if it has none, as when it sets a field twice.
func plain(r *resource.Resource) any {
	if object, err := document.Value(r.YNode()); err == nil {
		return object
	}
	text, _ := r.RNode.String() // It was parsed from YAML.
	return text
}

// differingPath leads to where two unequal values differ. It stops above a key
// that only one has, since that key is then the value that differs.
func differingPath(a, b any) string {
	switch a := a.(type) {
	case map[string]any:
		other, _ := b.(map[string]any)
		for _, key := range value.Keys(a) {
			if field, inBoth := other[key]; inBoth && !reflect.DeepEqual(a[key], field) {
				return "." + key + differingPath(a[key], field)
			}
		}
	case []any:
		other, _ := b.([]any)
		for i := range min(len(a), len(other)) {
			if !reflect.DeepEqual(a[i], other[i]) {
				return fmt.Sprintf("[%d]%s", i, differingPath(a[i], other[i]))
			}
		}
	}
	return ""
}
