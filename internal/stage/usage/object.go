package usage

import (
	"cmp"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

const apiVersion = kinds.UsageGroup + "/v1beta1"

// An address is where the control plane has a resource. It is stored, in the annotation usages.
type address struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

func addressOf(live *resource.Live) address {
	return address{live.GroupVersion().String(), live.Kind, live.Namespace, live.Name}
}

// key is the same in every version.
func (a address) key() string {
	return resource.FormatKey(schema.FromAPIVersionAndKind(a.APIVersion, a.Kind).GroupKind(), a.Namespace, a.Name)
}

// keyOf returns a Usage's key, which is stored. It is made of both addresses, so no Usage is ever pointed at another resource.
func keyOf(by, of address) string { return by.key() + " uses " + of.key() }

// newUsage returns the Usage that protects one resource for another. The scopes of the two decide its own.
func newUsage(by, of address, replays bool, live *resource.Live) (resource.Resource, error) {
	end := func(a address) map[string]any {
		return map[string]any{"apiVersion": a.APIVersion, "kind": a.Kind, "resourceRef": map[string]any{"name": a.Name}}
	}
	kind, metadata, used := "ClusterUsage", map[string]any{}, end(of)
	if namespace := cmp.Or(by.Namespace, of.Namespace); namespace != "" {
		// The empty one must be spelled out, or the Usage is ready and protects nothing.
		kind, metadata["namespace"], fieldpath.Object(used, "resourceRef")["namespace"] = "Usage", namespace, of.Namespace
	}
	key, gk := keyOf(by, of), schema.GroupKind{Group: kinds.UsageGroup, Kind: kind}
	origin := build.Origin{Place: build.Place{Generator: build.GeneratorUses}, Kind: gk.String(), Namespace: by.Namespace, Name: by.Name, Plain: true}
	metadata["annotations"] = map[string]any{v1beta1.AnnotationOrigin: origin.String()}
	content, err := value.ToStruct(map[string]any{
		"apiVersion": apiVersion, "kind": kind, "metadata": metadata, "spec": map[string]any{"by": end(by), "of": used, "replayDeletion": replays},
	})
	u := resource.New(resource.Usage, key, content, live, nil)
	if u.KeyReason, u.Ready = "its two ends", fnv1.Ready_READY_FALSE; kinds.HasCondition(live.Object, "Ready", "True") {
		u.Ready = fnv1.Ready_READY_TRUE
	}
	return u, err
}

// endsOf returns the two ends of a live Usage.
func endsOf(live *resource.Live) (by, of address) {
	end := func(field string) address {
		written := fieldpath.Object(live.Object, "spec", field)
		text := func(fields ...string) string { return fieldpath.String(written, fields...) }
		return address{text("apiVersion"), text("kind"), text("resourceRef", "namespace"), text("resourceRef", "name")}
	}
	by, of = end("by"), end("of")
	by.Namespace = live.Origin.Namespace // A Usage does not say whether its user has one.
	return by, of
}
