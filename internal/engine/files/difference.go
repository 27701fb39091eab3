package files

import (
	"fmt"
	"reflect"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"

	"github.com/functionkustomize/function-kustomize/internal/document"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// Difference names the first field in which two builds differ, or is "". It shows no value.
func Difference(a, b resmap.ResMap) string {
	if a.Size() != b.Size() {
		return "the number of resources"
	}
	others := b.Resources()
	for i, r := range a.Resources() {
		// A resource that has no plain form is refused when it is put out.
		one, _ := document.Value(r.YNode())
		other, _ := document.Value(others[i].YNode())
		switch {
		case r.GetName() != others[i].GetName():
			return "metadata.name of a " + r.GetKind()
		case !reflect.DeepEqual(one, other):
			return fmt.Sprintf("%s of %s %s", strings.TrimPrefix(differingPath(one, other), "."), r.GetKind(), r.GetName())
		}
	}
	return ""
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
