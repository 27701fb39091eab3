package deploy

import (
	"cmp"
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// The Objects of a namespaced XR, and of any other.
var (
	namespacedObject = schema.GroupVersionKind{Group: "kubernetes.m.crossplane.io", Version: "v1alpha1", Kind: "Object"}
	clusterObject    = schema.GroupVersionKind{Group: "kubernetes.crossplane.io", Version: "v1alpha2", Kind: "Object"}
)

func (p Plan) objectKind() schema.GroupVersionKind {
	if p.home.XR != "" {
		return namespacedObject
	}
	return clusterObject
}

// A reference is an Object's providerConfigRef. Only a namespaced Object's has a kind.
type reference struct{ kind, name string }

func (r reference) String() string { return cmp.Or(r.kind, v1beta1.KindProviderConfig) + " " + r.name }

// referenceIn returns that of an Object, with the provider's defaults.
func (p Plan) referenceIn(object *structpb.Struct) reference {
	ref := fieldpath.Object(object, "spec", "providerConfigRef")
	return p.reference(fieldpath.String(ref, "kind"), cmp.Or(fieldpath.String(ref, "name"), "default"))
}

func (p Plan) reference(kind, name string) reference {
	if p.home.XR == "" {
		return reference{name: name}
	}
	return reference{cmp.Or(kind, v1beta1.KindClusterProviderConfig), name}
}

// referenceOf returns an entry's, which follows the name of a ProviderConfig that is composed too.
func (p Plan) referenceOf(e *entry, resources []resource.Resource) reference {
	if config := p.configOf(e, resources); config >= 0 {
		return p.reference(resources[config].Kind, cmp.Or(resources[config].Live.Name, resources[config].Name))
	}
	return p.reference(e.ProviderConfigRef.Kind, e.cluster)
}

// configOf returns the index of an entry's ProviderConfig, or -1 if that is not composed.
func (p Plan) configOf(e *entry, resources []resource.Resource) int {
	return slices.IndexFunc(resources, func(r resource.Resource) bool {
		return r.Group == p.objectKind().Group && r.Kind == cmp.Or(e.ProviderConfigRef.Kind, v1beta1.KindProviderConfig) && !r.Class.IsLeftover() &&
			(r.WrittenName == e.cluster && r.Item == "" || r.BuiltName == e.cluster)
	})
}

// secretsOf returns the indexes of the composed Secrets that a ProviderConfig logs in with.
func secretsOf(config resource.Resource, resources []resource.Resource) []int {
	var found []int
	for _, field := range []string{"credentials", "identity"} {
		ref := fieldpath.Object(config.Content.Struct(), "spec", field, "secretRef")
		for i, r := range resources {
			namespace := fieldpath.String(ref, "namespace")
			if r.Group == "" && r.Kind == "Secret" && r.Cluster == "" && r.Name == ref["name"] && (r.Namespace == "" || namespace == "" || r.Namespace == namespace) {
				found = append(found, i)
			}
		}
	}
	return found
}

// Prepare returns the resources with a wrapper for each of this step's that goes, and with what that makes them depend on.
func (p Plan) Prepare(resources []resource.Resource, keyOf expr.KeyOf) ([]resource.Resource, error) {
	if len(p.entryOf) == 0 {
		return resources, nil
	}
	prepared := slices.Clone(resources)
	for i := range p.entries {
		if err := p.prepare(&p.entries[i], prepared, keyOf); err != nil {
			return nil, err
		}
	}
	return prepared, nil
}

func (p Plan) prepare(e *entry, resources []resource.Resource, keyOf expr.KeyOf) error {
	uses, err := keyOf.Each(e.uses, 0)
	if err != nil {
		return fmt.Errorf("%s.uses: %w", e.at, err)
	}
	var needed []string
	if i := p.configOf(e, resources); i >= 0 {
		// A ProviderConfig outlasts its Objects by itself, but without its Secret they could never be deleted.
		config := &resources[i]
		for _, secret := range secretsOf(*config, resources) {
			config.DependsOn, config.Uses = append(slices.Clip(config.DependsOn), resources[secret].Key), append(slices.Clip(config.Uses), resources[secret].Key)
		}
		needed = []string{config.Key}
	}
	ref, namespaces := p.referenceOf(e, resources), map[string]string{}
	for _, r := range resources {
		if r.Cluster == e.cluster && r.GroupKind() == kinds.Namespace && !r.Class.IsLeftover() {
			namespaces[r.Name] = r.Key
		}
	}
	wrappers := map[bool]*structpb.Struct{}
	for _, isOrphaned := range []bool{false, true} {
		if wrappers[isOrphaned], err = p.wrapper(ref, isOrphaned); err != nil {
			return err
		}
	}

	for i := range resources {
		r := &resources[i]
		if r.Class != resource.ThisStep || p.entryOf[identityOf(*r)] != e {
			continue
		}
		// The provider would create the resource there, and abandon it here.
		if live := r.Live.Wrapper; live != nil && p.referenceIn(live.Object) != ref {
			return fmt.Errorf("%s: the live %s %s was sent with the %s, and cannot be pointed at the %s; go back, or move it under another name for the cluster",
				e.at, r.Kind, r.Name, p.referenceIn(live.Object), ref)
		}
		r.Uses = slices.DeleteFunc(slices.Clone(uses), func(key string) bool { return key == r.Key })
		r.DependsOn = slices.Concat(needed, r.Uses)
		if key := namespaces[r.Namespace]; key != "" {
			r.DependsOn = append(r.DependsOn, key)
		}
		r.Wrapper = wrappers[resource.IsOrphaned(r.Cluster, r.GroupKind())]
	}
	return nil
}

func (p Plan) wrapper(ref reference, isOrphaned bool) (*structpb.Struct, error) {
	configRef := map[string]any{"name": ref.name}
	spec := map[string]any{"providerConfigRef": configRef, "watch": true}
	switch {
	case p.home.XR != "":
		if configRef["kind"] = ref.kind; isOrphaned {
			spec["managementPolicies"] = []any{"Observe", "Create", "Update"}
		}
	case isOrphaned:
		spec["deletionPolicy"] = "Orphan"
	}
	return value.ToStruct(map[string]any{"apiVersion": p.objectKind().GroupVersion().String(), "kind": p.objectKind().Kind, "spec": spec})
}
