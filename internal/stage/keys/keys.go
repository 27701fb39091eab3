// Package keys gives each resource of a step its key, the composition resource
// name by which Crossplane knows it. Crossplane deletes an observed resource
// whose key is not desired, so a resource that is observed keeps the key it has.
package keys

import (
	"cmp"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Options are what Assign needs to know beside the resources.
type Options struct {
	Observed resource.Observed
	Home     resource.Home
	// Step is that of each resource's origin.
	Step int
	// AllowReplace lets a resource take the key of a live one of another kind, or the name of one and the pin of another.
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
		case r.Class != resource.ThisStep:
			continue
		case r.Pin != "":
			r.Key, r.KeyReason = r.Pin, "its pin"
		case r.DefaultKey != r.WrittenKey():
			r.Key, r.KeyReason = r.DefaultKey, "its final name, as its base is used twice"
		case o.Observed.Get(r.DefaultKey).Exists() && !o.Observed.Get(r.FinalKey()).Exists() && !isComposedEarlier(r.DefaultKey, resources):
			r.Key, r.KeyReason = r.FinalKey(), "its final name, as another live resource has its default key"
		default:
			r.Key, r.KeyReason = r.DefaultKey, "its written name"
		}
		r.Live = o.Observed.Get(r.Key)
		r.IsRerun = r.IsNew() && isObserved
		resources[i] = r
	}

	resources = withoutClaimedLeftovers(resources)
	if err := o.checkOrigins(resources); err != nil {
		return nil, err
	}
	if err := checkKeys(resources); err != nil {
		return nil, err
	}
	if err := o.checkAddresses(resources); err != nil {
		return nil, err
	}
	return resources, o.checkKindsAndPins(resources)
}

// withDefaultKeys gives each resource the key of its written name. Where a base
// is used twice, the copies would share that, and take their final names instead.
func withDefaultKeys(resources []resource.Resource) []resource.Resource {
	resources = slices.Clone(resources)
	count := make(map[string]int, len(resources))
	for i, r := range resources {
		if r.Class == resource.ThisStep {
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

func isComposedEarlier(key string, resources []resource.Resource) bool {
	return slices.ContainsFunc(resources, func(r resource.Resource) bool {
		return r.Key == key && r.Class != resource.ThisStep && !r.Class.IsLeftover()
	})
}

// withoutClaimedLeftovers drops what an earlier step kept in case it was its
// own, now that this step turns out to compose it.
func withoutClaimedLeftovers(resources []resource.Resource) []resource.Resource {
	if !slices.ContainsFunc(resources, func(r resource.Resource) bool { return r.Class.IsLeftover() }) {
		return resources
	}
	return slices.DeleteFunc(slices.Clone(resources), func(leftover resource.Resource) bool {
		return leftover.Class.IsLeftover() &&
			slices.ContainsFunc(resources, func(r resource.Resource) bool { return r.Key == leftover.Key && !r.Class.IsLeftover() })
	})
}

// Reruns returns the keys of the observed Jobs that cannot take their new pod
// template, and that the build has given a new name.
func Reruns(resources []resource.Resource) []string {
	var keys []string
	for _, r := range resources {
		if r.Class == resource.ThisStep && r.Immutable && r.BuiltName != r.Name && r.Key != rerunKey(r) {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// rerunKey is the key of a Job that replaces another. Under the old key,
// Crossplane would apply it to the old Job.
func rerunKey(r resource.Resource) string { return cmp.Or(r.Pin, r.DefaultKey) + "@" + r.BuiltName }
