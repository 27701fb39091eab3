package requirement

import (
	"cmp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// This file has the function's own questions to the cluster. They do not count against a step's selectors.

// LookupPrefix starts the name of each such requirement.
const LookupPrefix = v1beta1.AnnotationPrefix + "lookup-"

// probeName is a name that nothing is expected to have.
const probeName = "function-kustomize-probe"

// Probe has Crossplane fail the reconcile if a kind is not served. It does so before it stores
// a reference to a resource of that kind, which it could never read again. Any namespace will do.
func (r *Reader) Probe(kind schema.GroupVersionKind, namespace string) {
	_, _ = r.Read(Selector{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind, Namespace: namespace, Name: probeName, IsLookup: true})
}

// Namespace returns a Namespace if that exists, or ErrNotFetched.
func (r *Reader) Namespace(name string) ([]*structpb.Struct, error) {
	return r.Read(Selector{APIVersion: "v1", Kind: "Namespace", Name: name, IsLookup: true})
}

// Scope returns what a kind's CRD says, or "" if none is found, or ErrNotFetched. Crossplane
// finds a CRD only by its name, which has the kind's plural, so each likely one is asked for.
func (r *Reader) Scope(gk schema.GroupKind) (scope kinds.Scope, err error) {
	if !strings.Contains(gk.Group, ".") {
		return "", nil // A CRD's group has a dot.
	}
	for _, plural := range plurals(strings.ToLower(gk.Kind)) {
		name := plural + "." + gk.Group
		if !IsName(name) {
			continue
		}
		found, notFetched := r.Read(Selector{APIVersion: "apiextensions.k8s.io/v1", Kind: kinds.CRD.Kind, Name: name, IsLookup: true})
		err = cmp.Or(err, notFetched)
		for _, crd := range found {
			scope = cmp.Or(scope, kinds.DefinedBy(crd)[gk])
		}
	}
	return scope, err
}

func plurals(kind string) []string {
	all := []string{kind + "s"}
	for _, rule := range [][2]string{{"y", "ies"}, {"s", "ses"}, {"s", "s"}, {"is", "es"}, {"x", "xes"}, {"ex", "ices"}, {"z", "zes"}, {"h", "hes"}, {"o", "oes"}, {"a", "a"}} {
		if stem, ok := strings.CutSuffix(kind, rule[0]); ok {
			all = append(all, stem+rule[1])
		}
	}
	return all
}
