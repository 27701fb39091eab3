// Package usage orders deletion, with a Usage of Crossplane's for each resource that another uses.
//
// A Usage alone orders only the deletion of the whole XR. What an edit drops, Crossplane deletes all at
// once, and it applies nothing while a Usage refuses one of those deletions. So the function drops them
// in turn: the user, then the Usage once that is gone, and the used one once the Usage is.
package usage

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// annotationAttempt stays on a resource whose deletion a Usage has refused, even in a dry run.
const annotationAttempt = "usage.crossplane.io/deletion-attempt-with-policy"

// Options say what is live.
type Options struct {
	XR               *structpb.Struct
	Observed, Usages resource.Observed
	Cluster          *requirement.Reader
}

// Compose returns the resources, and after them the Usages, and what has left the build and is still used.
func (o Options) Compose(resources []resource.Resource) ([]resource.Resource, error) {
	wanted, err := o.wanted(resources)
	if err != nil {
		return nil, err
	}
	all := append(slices.Clip(resources), wanted...)
	if len(o.Usages) > 0 {
		if all, err = o.withUnwanted(all); err != nil {
			return nil, err
		}
	}
	return o.withUsed(all)
}

// wanted returns a Usage for each pair whose ends are both live.
func (o Options) wanted(resources []resource.Resource) ([]resource.Resource, error) {
	if !slices.ContainsFunc(resources, func(r resource.Resource) bool { return len(r.Uses) > 0 }) {
		return nil, nil
	}
	byKey, existing := make(map[string]*resource.Live, len(resources)), resource.Edges{}
	for _, r := range resources {
		byKey[r.Key] = r.Live.Outer()
	}
	for _, live := range o.Usages {
		by, of := endsOf(live)
		existing[by.key()] = append(existing[by.key()], of.key())
	}
	var usages []resource.Resource
	for _, r := range resources {
		for _, key := range r.Uses {
			used := cmp.Or(byKey[key], resource.NotLive)
			by, of := addressOf(r.Live.Outer()), addressOf(used)
			if by.Name == "" || of.Name == "" {
				continue
			}
			// A Usage that points the other way must go first, or neither end could ever be deleted.
			live := o.Usages.Get(keyOf(by, of))
			if !live.Exists() && closesCircle(existing, by, of) {
				continue
			}
			// A replayed deletion spares the XR's own a long wait. But one that is on record already must never run.
			u, err := newUsage(by, of, fieldpath.Get(used.Object, "metadata", "annotations", annotationAttempt) == nil, live)
			if err != nil {
				return nil, err
			}
			usages = append(usages, u)
		}
	}
	return usages, nil
}

// closesCircle reports whether a new edge would, and otherwise adds it.
func closesCircle(edges resource.Edges, by, of address) bool {
	before := edges[by.key()]
	if edges[by.key()] = append(before, of.key()); edges.Circle(by.key()) == nil {
		return false
	}
	edges[by.key()] = before
	return true
}

// withUnwanted adds each live Usage that no resource asks for, and that cannot go yet.
func (o Options) withUnwanted(resources []resource.Resource) ([]resource.Resource, error) {
	isBuilt, isObserved := map[string]bool{}, map[string]bool{}
	for _, r := range resources {
		isBuilt[addressOf(r.Live.Outer()).key()] = r.Live.Exists() && !r.Class.IsLeftover()
	}
	for _, live := range o.Observed {
		isObserved[addressOf(live.Outer()).key()] = true
	}
	desired := keysOf(resources)
	for _, key := range value.Keys(o.Usages) {
		if desired[key] {
			continue
		}
		live := o.Usages[key]
		by, _ := endsOf(live)
		// A user that is still built has only given up its edge. Any other must be gone.
		hasUser := !isBuilt[by.key()] && (isObserved[by.key()] || o.exists(by))
		if !hasUser && fieldpath.Get(live.Object, "spec", "replayDeletion") != true {
			continue
		}
		kept, err := live.Leftover(resource.Leaving, "kept until its user is gone, and it replays no deletion")
		if err == nil {
			kept.Content, err = kept.Content.Edited([]string{"spec"}, func(u map[string]any) { fieldpath.Ensure(u, "spec")["replayDeletion"] = false })
		}
		if err != nil {
			return nil, err
		}
		resources = append(resources, kept)
	}
	return resources, nil
}

// withUsed adds each resource that would be deleted, and that a Usage still refuses to let go. It records
// those Usages on it, as one that is dropped is no longer observed, and may take a while to go.
func (o Options) withUsed(resources []resource.Resource) ([]resource.Resource, error) {
	usagesOf := map[string][]address{}
	for _, key := range value.Keys(o.Usages) {
		_, of := endsOf(o.Usages[key])
		usagesOf[of.key()] = append(usagesOf[of.key()], addressOf(o.Usages[key]))
	}
	for _, old := range o.Observed.Unclaimed(resources) {
		usages := usagesOf[addressOf(old.Outer()).key()]
		if len(usages) == 0 {
			usages = slices.DeleteFunc(recordedOn(old), func(usage address) bool { return !o.exists(usage) })
		} else {
			usages = append(usages, slices.DeleteFunc(recordedOn(old), func(usage address) bool { return slices.Contains(usages, usage) })...)
		}
		if len(usages) == 0 {
			continue
		}
		slices.SortFunc(usages, func(a, b address) int { return strings.Compare(a.key(), b.key()) })
		record, _ := json.Marshal(usages) //nolint:errchkjson // It holds only strings.
		kept, err := old.Leftover(resource.Leaving, "no longer in the build, and kept until nothing uses it")
		if err == nil {
			kept.Content, err = kept.Content.WithAnnotation(v1beta1.AnnotationUsages, string(record))
		}
		if err != nil {
			return nil, err
		}
		resources = append(resources, kept)
	}
	return resources, nil
}

// recordedOn returns the Usages that withUsed has recorded.
func recordedOn(live *resource.Live) []address {
	var usages []address
	_ = json.Unmarshal([]byte(fieldpath.String(live.Object, "metadata", "annotations", v1beta1.AnnotationUsages)), &usages) // What cannot be read is no record.
	return slices.DeleteFunc(usages, func(usage address) bool { return usage.APIVersion != apiVersion })
}

// exists reports whether a resource that the XR has dropped may still be there. One that another XR has made since does not count.
func (o Options) exists(a address) bool {
	found, err := o.Cluster.Read(requirement.Selector{APIVersion: a.APIVersion, Kind: a.Kind, Namespace: a.Namespace, Name: a.Name, IsLookup: true})
	return err != nil || slices.ContainsFunc(found, func(object *structpb.Struct) bool {
		controller := resource.ControllerOf(object)
		return controller == "" || controller == fieldpath.String(o.XR, "metadata", "uid")
	})
}

func keysOf(resources []resource.Resource) map[string]bool {
	keys := make(map[string]bool, len(resources))
	for i := range resources {
		keys[resources[i].Key] = true
	}
	return keys
}
