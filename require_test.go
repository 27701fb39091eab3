package main

import (
	"slices"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

// step calls until two answers require the same, as Crossplane 1 does: it knows no
// namespace in a selector of labels. An answer that is discarded must lose nothing.
func (s scenario) step(t *testing.T, fn runner, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	t.Helper()
	req, asked := proto.CloneOf(req), (*fnv1.Requirements)(nil)
	req.RequiredResources = map[string]*fnv1.Resources{}
	for name, objects := range s.Own {
		req.RequiredResources[name] = toResources(t, objects)
	}
	for range 6 {
		rsp := call(t, fn, req)
		if harness.Fatal(rsp) != "" || proto.Equal(asked, rsp.GetRequirements()) {
			return rsp
		}
		for key := range s.Observed {
			if rsp.GetDesired().GetResources()[key] == nil {
				t.Errorf("%s: an answer that only asks would delete %s", s.Name, key)
			}
		}
		asked, req.Context = rsp.GetRequirements(), rsp.GetContext()
		req.ExtraResources = s.fetch(t, asked.GetExtraResources()) //nolint:staticcheck // Crossplane 1 has no other field.
	}
	t.Fatalf("%s: the requirements never settle", s.Name)
	return nil
}

func (s scenario) fetch(t *testing.T, selectors map[string]*fnv1.ResourceSelector) map[string]*fnv1.Resources {
	t.Helper()
	answers := map[string]*fnv1.Resources{}
	for name, selector := range selectors {
		answers[name] = toResources(t, slices.DeleteFunc(slices.Clone(s.Cluster), func(o object) bool {
			u := unstructured.Unstructured{Object: o}
			matches := u.GetName() == selector.GetMatchName() && u.GetNamespace() == selector.GetNamespace()
			if wanted := selector.GetMatchLabels(); wanted != nil {
				matches = labels.SelectorFromSet(wanted.GetLabels()).Matches(labels.Set(u.GetLabels()))
			}
			return !matches || u.GetKind() != selector.GetKind()
		}))
	}
	return answers
}

func toResources(t *testing.T, objects []object) *fnv1.Resources {
	t.Helper()
	all := &fnv1.Resources{}
	for _, o := range objects {
		all.Items = append(all.Items, &fnv1.Resource{Resource: toStruct(t, o)})
	}
	return all
}
