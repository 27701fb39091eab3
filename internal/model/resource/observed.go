package resource

import (
	"cmp"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A Live resource is one that Crossplane has observed. Stages share it, so it must not be changed.
type Live struct {
	schema.GroupVersionKind
	Key, Namespace, Name string
	Origin               build.Origin
	// IsProtected says that it must outlast its place in the build.
	IsProtected, IsBeingDeleted bool
	HasConnection               bool
	Object                      *structpb.Struct

	// Cluster and Wrapper are set if it is in another cluster. IsStale says that
	// nothing current is known from there, and Object is then what was last sent.
	Cluster string
	Wrapper *Live
	IsStale bool
}

// NotLive is the Live of a resource that is new. All its fields are empty.
var NotLive = &Live{}

// NewLive reads an observed resource.
func NewLive(key string, object *structpb.Struct) *Live {
	return &Live{
		GroupVersionKind: KindOf(object), Key: key, Namespace: NamespaceOf(object), Name: NameOf(object), Origin: OriginOf(object),
		IsProtected: IsProtected(object), IsBeingDeleted: fieldpath.Get(object, "metadata", "deletionTimestamp") != nil, Object: object,
	}
}

// Exists reports whether l is a resource of the cluster.
func (l *Live) Exists() bool { return l.Object != nil }

// HoldsData reports whether deleting l may lose more than its manifest. What a generator has hashed is all in the build.
func (l *Live) HoldsData() bool {
	return kinds.HoldsData(l.GroupKind()) && !isHashed(l.Object, l.Origin) && !IsOrphaned(l.Cluster, l.GroupKind())
}

// IsLeaving reports whether an earlier reconcile has decided to delete l, once nothing uses it.
func (l *Live) IsLeaving() bool { return IsLeaving(l.Object) }

// IsLeaving is that for a plain or protobuf object.
func IsLeaving(object any) bool {
	return fieldpath.Get(object, "metadata", "annotations", v1beta1.AnnotationUsages) != nil
}

// IsUsage reports whether a plain or protobuf object is a Usage that the function has composed for uses.
func IsUsage(object any) bool {
	return KindOf(object).Group == kinds.UsageGroup && OriginOf(object).Generator == build.GeneratorUses
}

// isHashed goes by the name where there is no record.
func isHashed(object any, origin build.Origin) bool {
	if origin.Exists() {
		return origin.Hash != ""
	}
	_, hash := build.CutHash(NameOf(object))
	return hash != "" && KindOf(object).Group == "" && slices.Contains([]string{"ConfigMap", "Secret"}, KindOf(object).Kind)
}

// Observed holds an XR's live resources, by key.
type Observed map[string]*Live

// Observe reads the observed resources of a request. The function's own Usages are apart, as no build has them.
func Observe(resources map[string]*fnv1.Resource) (observed, usages Observed) {
	observed, usages = make(Observed, len(resources)), Observed{}
	for key, r := range resources {
		live := NewLive(key, r.GetResource())
		live.HasConnection = len(r.GetConnectionDetails()) > 0
		switch {
		case IsUsage(live.Object):
			usages[key] = live
		case IsWrapper(live.Object):
			observed[key] = live.Unwrapped(live.Origin.Cluster)
		default:
			observed[key] = live
		}
	}
	return observed, usages
}

// Get returns the resource that has a key, or NotLive.
func (o Observed) Get(key string) *Live { return cmp.Or(o[key], NotLive) }

// Ready returns the readiness of a resource that has a live one, or NotLive, by the rule of a kind.
func (o Observed) Ready(live *Live, gk schema.GroupKind, managed bool, known kinds.Set) fnv1.Ready {
	if live.IsStale || live.IsBeingDeleted && live.Wrapper != nil {
		return fnv1.Ready_READY_FALSE
	}
	return known.Ready(gk, managed, live.Object, func(gk schema.GroupKind, namespace, name string) *structpb.Struct {
		for _, l := range o {
			if l.Name == name && l.Namespace == namespace && l.GroupKind() == gk && l.Cluster == live.Cluster {
				return l.Object
			}
		}
		return nil
	})
}

// Unclaimed returns what Crossplane would delete if it were given these resources,
// in the order of keys. Those that are being deleted already are left out.
func (o Observed) Unclaimed(resources []Resource) []*Live {
	if len(o) == 0 {
		return nil
	}
	claimed := make(map[string]bool, len(resources))
	for i := range resources {
		claimed[resources[i].Key] = true
	}
	var unclaimed []*Live
	for key, l := range o {
		if !claimed[key] && !l.IsBeingDeleted {
			unclaimed = append(unclaimed, l)
		}
	}
	slices.SortFunc(unclaimed, func(a, b *Live) int { return cmp.Compare(a.Key, b.Key) })
	return unclaimed
}

// OriginOf returns the record on a plain or protobuf object.
func OriginOf(object any) build.Origin {
	return build.ParseOrigin(fieldpath.String(object, "metadata", "annotations", v1beta1.AnnotationOrigin))
}

// IsProtected reports whether a plain or protobuf object must outlast its place
// in the build. A value that someone mistyped on a live object protects it too.
func IsProtected(object any) bool {
	annotation := func(key string) string { return fieldpath.String(object, "metadata", "annotations", key) }
	if protect := annotation(v1beta1.AnnotationProtect); protect != "" {
		return protect != "false"
	}
	// Helm, Flux and Argo CD have words of their own for it.
	const prune = "kustomize.toolkit.fluxcd.io/prune"
	keeps := strings.EqualFold(strings.TrimSpace(annotation("helm.sh/resource-policy")), "keep") ||
		strings.EqualFold(annotation(prune), "disabled") || strings.EqualFold(fieldpath.String(object, "metadata", "labels", prune), "disabled")
	for option := range strings.SplitSeq(annotation("argocd.argoproj.io/sync-options"), ",") {
		keeps = keeps || slices.Contains([]string{"Prune=false", "Delete=false"}, strings.TrimSpace(option))
	}
	// On a generated resource, those would keep each version for ever.
	return keeps && !OriginOf(object).IsGenerated() && !isHashed(object, OriginOf(object))
}
