// Package keys gives each resource of a step its key, the composition resource
// name by which Crossplane knows it. Crossplane deletes an observed resource
// whose key is not desired, so a resource that is observed keeps the key it has.
package keys

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/resource"
)

// Options are what Assign needs to know beside the resources.
type Options struct {
	Observed resource.Observed
	// XRNamespace is set for a namespaced XR, whose resources all go there.
	XRNamespace string
	// AllowReplace turns off the guard.
	AllowReplace bool
}

// An address is where an object lives in the cluster, whatever its version.
type address struct {
	schema.GroupKind

	namespace, name string
}

// Assign returns the resources with a key for each of this step's, and with the
// observed resource that has that key.
func Assign(resources []resource.Resource, o Options) ([]resource.Resource, error) {
	resources = withDefaultKeys(resources)
	if err := o.checkAddresses(resources); err != nil {
		return nil, err
	}
	byAddress := keysByAddress(o.Observed)
	for i, r := range resources {
		if r.Source == resource.ThisStep {
			r.Key, r.KeyReason = o.choose(r, byAddress)
			r.Observed = o.Observed.Get(r.Key)
			resources[i] = r
		}
	}
	resources, err := oneForEachKey(resources)
	if err != nil {
		return nil, err
	}
	return o.guard(resources)
}

// withDefaultKeys gives each resource the key of its written name. Where a base
// is used twice, the copies would share that, and take their final names instead.
func withDefaultKeys(resources []resource.Resource) []resource.Resource {
	resources = slices.Clone(resources)
	count := make(map[string]int, len(resources))
	for i, r := range resources {
		if r.Source == resource.ThisStep {
			resources[i].DefaultKey = r.WrittenKey()
			count[resources[i].DefaultKey]++
		}
	}
	for i, r := range resources {
		if count[r.DefaultKey] > 1 {
			resources[i].DefaultKey = r.FinalKey()
		}
	}
	return resources
}

func (o Options) addressOf(r resource.Resource) address {
	return address{r.GroupKind(), cmp.Or(o.XRNamespace, r.Namespace), r.Name}
}

// checkAddresses refuses two resources that would be one object in the cluster.
func (o Options) checkAddresses(resources []resource.Resource) error {
	occupied := make(map[address]string, len(resources))
	for _, r := range resources {
		if r.Source == resource.Superseded {
			continue
		}
		where := o.addressOf(r)
		if other, twice := occupied[where]; twice && r.Source == resource.ThisStep {
			return fmt.Errorf("%s and %s would both be the %s %s; give them different names", other, r.DefaultKey, r.Kind, r.Name)
		}
		occupied[where] = cmp.Or(r.Key, r.DefaultKey)
	}
	return nil
}

func keysByAddress(observed resource.Observed) map[address]string {
	keys := make(map[address]string, len(observed))
	for key := range observed {
		object := observed.Get(key)
		where := address{resource.KindOf(object).GroupKind(), resource.NamespaceOf(object), resource.NameOf(object)}
		if other, twice := keys[where]; !twice || key < other {
			keys[where] = key
		}
	}
	return keys
}

// choose returns r's key, by the first rule that applies, and that rule in words.
func (o Options) choose(r resource.Resource, byAddress map[address]string) (key, reason string) {
	// The build may have given a namespace to a kind that has none in the cluster.
	sameName := cmp.Or(byAddress[o.addressOf(r)], byAddress[address{r.GroupKind(), r.Namespace, r.Name}], byAddress[address{r.GroupKind(), "", r.Name}])
	switch {
	case sameName != "":
		return sameName, "the live resource of its name has it"
	case r.Pin != "" && o.Observed.Get(r.Pin) != nil:
		return r.Pin, "its pin, which is live"
	case o.Observed.Get(r.DefaultKey) != nil:
		return r.DefaultKey, "its default key, which is live"
	case r.Pin != "":
		return r.Pin, "its pin"
	case r.DefaultKey != r.WrittenKey():
		return r.DefaultKey, "its final name, as its base is used twice"
	}
	return r.DefaultKey, "its written name"
}

// oneForEachKey refuses two resources with one key. The exception is a
// superseded resource: an earlier step kept it in case it was its own, and it
// is dropped now that this step turns out to compose it.
func oneForEachKey(resources []resource.Resource) ([]resource.Resource, error) {
	holders := make(map[string]*resource.Resource, len(resources))
	for i, r := range resources {
		if other := holders[r.Key]; other != nil && other.Source != resource.Superseded {
			holder := "an earlier step's " + other.Kind
			if other.Source == resource.ThisStep {
				holder = other.Kind + " " + other.Name
			}
			return nil, fmt.Errorf("%s %s and %s both have the key %s; give one another key with the annotation %s",
				r.Kind, r.Name, holder, r.Key, v1beta1.AnnotationPin)
		}
		holders[r.Key] = &resources[i]
	}
	kept := make([]resource.Resource, 0, len(holders))
	for i, r := range resources {
		if holders[r.Key] == &resources[i] {
			kept = append(kept, r)
		}
	}
	return kept, nil
}
