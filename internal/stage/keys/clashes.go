package keys

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// checkOrigins refuses to create a resource again because an earlier step, which
// has just got one of the same origin, has taken the observed one for its own.
func (o Options) checkOrigins(resources []resource.Resource) error {
	if !slices.ContainsFunc(resources, func(r resource.Resource) bool { return r.Class != resource.ThisStep }) {
		return nil
	}
	created := map[build.Written][]build.Origin{}
	for _, r := range resources {
		if r.Class == resource.ThisStep && r.IsNew() {
			origin := r.Facts.Origin()
			created[origin.Written()] = append(created[origin.Written()], origin)
		}
	}
	for _, r := range resources {
		if r.Class == resource.ThisStep || r.Class.IsLeftover() || len(created) == 0 {
			continue
		}
		old := r.Live.Origin
		wasOurs := func(now build.Origin) bool {
			return now.IsAt(old.Place) && now.Pin == old.Pin && now.Hash == old.Hash && (old.Step == o.Step || old.Final == now.Final)
		}
		if slices.ContainsFunc(created[old.Written()], wasOurs) {
			return fmt.Errorf("this step and an earlier one both compose the live %s %s, from the same file and overlays; "+
				"give the new one a key of its own with the annotation %s", r.Kind, r.Live.Name, v1beta1.AnnotationPin)
		}
	}
	return nil
}

// An address is where an object lives in the cluster, whatever its version.
type address struct {
	resource.ClusterKind

	namespace, name string
}

// addressOf returns where r will be. An observed resource stays where it is.
func (o Options) addressOf(r resource.Resource) address {
	home := o.Home.In(r.Cluster)
	if name := r.Live.Name; name != "" {
		return address{r.ClusterKind(), cmp.Or(home.XR, r.Live.Namespace, r.Namespace), name}
	}
	return address{r.ClusterKind(), cmp.Or(home.XR, r.Namespace), r.Name}
}

// claimedAddressOf is addressOf, with the namespace that r will get if the build gives it none.
func (o Options) claimedAddressOf(r resource.Resource) address {
	where := o.addressOf(r)
	if where.namespace == "" && r.InBuild {
		where.namespace = o.Home.For(r)
	}
	if where.namespace == "" && r.Class == resource.ThisStep && r.Facts.Scope == kinds.Namespaced {
		where.namespace = resource.DefaultNamespace
	}
	return where
}

// checkAddresses refuses two resources that would be one object in the cluster.
func (o Options) checkAddresses(resources []resource.Resource) error {
	occupied := make(map[address]*resource.Resource, len(resources))
	for i, r := range resources {
		where := o.claimedAddressOf(r)
		other := occupied[where]
		occupied[where] = &resources[i]
		switch {
		case other == nil || where.name == "" || r.Class != resource.ThisStep:
		case r.Live.Exists() || other.Live.Exists():
			return fmt.Errorf("%s and %s would both be the live %s %s, which keeps the name that it was created with; give the new one another name",
				other.Key, r.Key, r.Kind, where.name)
		default:
			advice := "give them different names"
			if r.Item != "" {
				advice += ", as with a nameSuffix made of the item"
			}
			return fmt.Errorf("%s and %s would both be the %s %s; %s", r.InCopy(other.Key), r.Key, r.Kind, where.name, advice)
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
			if other.Class == resource.ThisStep {
				holder = other.Kind + " " + other.Name
			}
			return fmt.Errorf("%s %s and %s both have the key %s; give one another key with the annotation %s",
				r.Kind, r.Name, holder, r.Key, v1beta1.AnnotationPin)
		}
		holders[r.Key] = &resources[i]
	}
	return nil
}

// checkKindsAndPins refuses a key or a pin that would lose a live resource. With AllowReplace,
// a resource that takes the key of another kind becomes a new one.
func (o Options) checkKindsAndPins(resources []resource.Resource) error {
	unclaimed := o.Observed.Unclaimed(resources)
	for i, r := range resources {
		if r.Class != resource.ThisStep || r.IsNew() {
			continue
		}
		hasItsPin := func(old *resource.Live) bool {
			return old.Origin.Pin == r.Pin && old.GroupKind() == r.GroupKind() && !old.Origin.Left
		}
		switch kindChanges := r.Live.GroupKind() != r.GroupKind(); {
		case r.Live.Cluster != r.Cluster:
			return fmt.Errorf("%s %s would take the key %s from a live %s in %s, and a resource cannot move to %s; pin another key with the annotation %s",
				r.Kind, r.Name, r.Key, r.Live.Kind, resource.ClusterName(r.Live.Cluster), resource.ClusterName(r.Cluster), v1beta1.AnnotationPin)
		case kindChanges && r.Cluster != "":
			return fmt.Errorf("%s %s would take the key %s from a live %s, which would be abandoned in its cluster; pin another key with the annotation %s",
				r.GroupKind(), r.Name, r.Key, r.Live.GroupKind(), v1beta1.AnnotationPin)
		case kindChanges && r.Live.IsProtected:
			return fmt.Errorf("%s %s would take the key %s from a live %s, which is protected; pin another key with the annotation %s",
				r.GroupKind(), r.Name, r.Key, r.Live.GroupKind(), v1beta1.AnnotationPin)
		case kindChanges && o.AllowReplace:
			resources[i].Live = resource.NotLive
		case kindChanges:
			return fmt.Errorf("%s %s would take the key %s from a live %s, which Crossplane would then abandon; pin another key with the annotation %s, or set allowReplace",
				r.GroupKind(), r.Name, r.Key, r.Live.GroupKind(), v1beta1.AnnotationPin)
		case !o.AllowReplace && r.Pin != "" && r.HoldsData() && slices.ContainsFunc(unclaimed, hasItsPin):
			return fmt.Errorf("%s %s has the name of the live one under the key %s, but the pin of the one under %s, which would be deleted; "+
				"remove one of them in an edit of its own, or set allowReplace", r.Kind, r.Name, r.Key, unclaimed[slices.IndexFunc(unclaimed, hasItsPin)].Key)
		}
	}
	return nil
}
