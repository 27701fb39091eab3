package scenario

import (
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

const cluster = "elsewhere"

// Remote returns the scenario with every workload sent to another cluster, where the live ones are too.
func (s Scenario) Remote() Scenario {
	sent := func(input object) object {
		if input["files"] == nil && input["kustomization"] == nil && input["include"] == nil {
			return input
		}
		return merged(input, object{"deployTo": []any{object{"providerConfigRef": object{"name": cluster}, "allowSecrets": true}}})
	}
	s.Input, s.Then = sent(s.Input), slices.Clone(s.Then)
	for i := range s.Then {
		s.Then[i] = sent(s.Then[i])
	}

	observed, connections := Live{}, map[string]map[string]string{}
	for key, o := range s.Observed {
		there := key
		if kind := kindUnder(key, o); s.Desired[key] == nil && isWorkload(kind, o) {
			if resource.IsDefaultKey(key, kind) {
				there = cluster + ":" + key
			}
			o = s.wrapped(o)
		}
		observed[there], connections[there] = o, s.Connections[key]
	}
	s.Observed, s.Connections = observed, connections
	return s
}

// kindUnder reads the key of a live resource that a scenario has written without its kind.
func kindUnder(key string, o object) schema.GroupKind {
	if o["kind"] != nil {
		return resource.KindOf(o).GroupKind()
	}
	kind, _, _ := strings.Cut(key, "/")
	return schema.ParseGroupKind(kind)
}

func isWorkload(kind schema.GroupKind, o object) bool {
	return !kinds.Managed(kind.Group, kind.Kind, value.Keys(fieldpath.Object(o, "spec"))) && !kinds.IsMachinery(kind)
}

// wrapped returns the Object that would have made a live resource.
func (s Scenario) wrapped(target object) object {
	ref, apiVersion := object{"name": cluster}, "kubernetes.crossplane.io/v1alpha2"
	if resource.NamespaceOf(s.XR) != "" {
		ref["kind"], apiVersion = v1beta1.KindClusterProviderConfig, "kubernetes.m.crossplane.io/v1alpha1"
	}
	r := resource.Resource{Cluster: cluster, Wrapper: harness.Struct(object{"apiVersion": apiVersion, "kind": "Object", "spec": object{"providerConfigRef": ref}})}
	applied := fixture.Must(resource.AppliedTo(target))
	o := fixture.Must(r.Outer(resource.StructContent(harness.Struct(applied)))).Object()
	if deleted := fieldpath.Get(target, "metadata", "deletionTimestamp"); deleted != nil {
		fieldpath.Ensure(o, "metadata")["deletionTimestamp"] = deleted
	}
	crossplane.Report(o, target)
	return o
}

// Inner returns what a response desires, as it would be with no wrappers. It leaves out the namespace
// of a custom kind, whose scope only the control plane can be asked for.
func Inner(rsp *fnv1.RunFunctionResponse) map[string]any {
	all := map[string]any{"fails": harness.Fatal(rsp) != ""}
	if harness.Fatal(rsp) != "" {
		return all
	}
	all["the XR"] = value.FromStruct(rsp.GetDesired().GetComposite().GetResource())
	all["the XR is"] = rsp.GetDesired().GetComposite().GetReady().String()
	for key, r := range rsp.GetDesired().GetResources() {
		o := review.Itself(r.GetResource().AsMap())
		if origin := resource.OriginOf(o); origin.Exists() {
			origin.Cluster = ""
			fieldpath.Object(o, "metadata", "annotations")[v1beta1.AnnotationOrigin] = origin.String()
		} else {
			o = WithoutOrigin(harness.Struct(o))
		}
		o = harness.Struct(o).AsMap()
		if !kinds.Kubernetes(resource.KindOf(o).Group) {
			delete(fieldpath.Object(o, "metadata"), "namespace")
		}
		all[strings.TrimPrefix(key, cluster+":")] = []any{o, r.GetReady().String()}
	}
	return all
}
