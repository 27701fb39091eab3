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
	// Step is that of each resource's origin, and Files is the step's tree.
	Step  int
	Files map[string]string
	// AllowReplace turns off the guard.
	AllowReplace bool
	// Rerun holds the keys of the observed Jobs that are to be replaced.
	Rerun []string
}

// Assign returns the resources with a key for each of this step's, and with the
// observed resource that has that key.
func Assign(resources []resource.Resource, o Options) ([]resource.Resource, error) {
	resources = withDefaultKeys(resources)
	matches := o.match(resources)
	for i, r := range resources {
		found, isObserved := matches[i]
		switch {
		case isObserved && slices.Contains(o.Rerun, found.key):
			r.Key, r.KeyReason = rerunKey(r), "it has its name in it, as it replaces a Job that has another pod template"
		case isObserved:
			r.Key, r.KeyReason = found.key, found.reason
		case r.Source != resource.ThisStep:
			continue
		case r.Pin != "":
			r.Key, r.KeyReason = r.Pin, "its pin"
		case r.DefaultKey != r.WrittenKey():
			r.Key, r.KeyReason = r.DefaultKey, "its final name, as its base is used twice"
		default:
			r.Key, r.KeyReason = r.DefaultKey, "its written name"
		}
		r.Observed = o.Observed.Get(r.Key)
		resources[i] = r
	}

	resources = withoutClaimedLeftovers(resources)
	if err := o.checkAddresses(resources); err != nil {
		return nil, err
	}
	if err := checkKeys(resources); err != nil {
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

// withoutClaimedLeftovers drops what an earlier step kept in case it was its
// own, now that this step turns out to compose it.
func withoutClaimedLeftovers(resources []resource.Resource) []resource.Resource {
	return slices.DeleteFunc(slices.Clone(resources), func(leftover resource.Resource) bool {
		return leftover.Source.IsLeftover() &&
			slices.ContainsFunc(resources, func(r resource.Resource) bool { return r.Key == leftover.Key && !r.Source.IsLeftover() })
	})
}

// An address is where an object lives in the cluster, whatever its version.
type address struct {
	schema.GroupKind

	namespace, name string
}

// addressOf returns where r will be. An observed resource stays where it is.
func (o Options) addressOf(r resource.Resource) address {
	if name := resource.NameOf(r.Observed); name != "" {
		return address{r.GroupKind(), cmp.Or(o.XRNamespace, resource.NamespaceOf(r.Observed), r.Namespace), name}
	}
	return address{r.GroupKind(), cmp.Or(o.XRNamespace, r.Namespace), r.Name}
}

// checkAddresses refuses two resources that would be one object in the cluster.
func (o Options) checkAddresses(resources []resource.Resource) error {
	occupied := make(map[address]*resource.Resource, len(resources))
	for i, r := range resources {
		where := o.addressOf(r)
		other := occupied[where]
		occupied[where] = &resources[i]
		switch {
		case other == nil || r.Source != resource.ThisStep:
		case r.Observed != nil || other.Observed != nil:
			return fmt.Errorf("%s and %s would both be the live %s %s, which keeps the name that it was created with; give the new one another name",
				other.Key, r.Key, r.Kind, where.name)
		default:
			return fmt.Errorf("%s and %s would both be the %s %s; give them different names", other.Key, r.Key, r.Kind, where.name)
		}
	}
	return nil
}

// checkKeys refuses two resources with one key.
func checkKeys(resources []resource.Resource) error {
	holders := make(map[string]*resource.Resource, len(resources))
	for i, r := range resources {
		if other := holders[r.Key]; other != nil {
			holder := "an earlier step's " + other.Kind
			if other.Source == resource.ThisStep {
				holder = other.Kind + " " + other.Name
			}
			return fmt.Errorf("%s %s and %s both have the key %s; give one another key with the annotation %s",
				r.Kind, r.Name, holder, r.Key, v1beta1.AnnotationPin)
		}
		holders[r.Key] = &resources[i]
	}
	return nil
}
