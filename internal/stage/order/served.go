package order

import (
	"cmp"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Crossplane stores a reference to each desired resource before it applies any. One of a kind
// that is not served can never be read, which stops the XR for good, whatever is edited later.

// AwaitDefinitions returns the resources with a hole in each whose CRD or XRD is among them, and does not serve it yet.
func AwaitDefinitions(resources []resource.Resource, observed resource.Observed, known kinds.Set) []resource.Resource {
	definitions := resource.Definitions(resources)
	if len(definitions) == 0 {
		return resources
	}
	resources = slices.Clone(resources)
	for i, r := range resources {
		d, isDefined := definitions[r.ClusterKind()]
		if !isDefined || !r.InBuild || r.Live.GroupVersionKind == r.GroupVersionKind {
			continue
		}
		isComing := slices.Contains(versionsOf(d.Content.Struct()), r.Version) && len(versionsOf(d.Live.Object)) > 0 && !slices.Contains(versionsOf(d.Live.Object), r.Version)
		if isComing || observed.Ready(d.Live, d.GroupKind(), false, known) != fnv1.Ready_READY_TRUE {
			resources[i].Holes = append(slices.Clip(r.Holes), build.Wait(d.Key+" to be established", d.Key))
		}
	}
	return resources
}

func versionsOf(definition *structpb.Struct) []string {
	var names []string
	for _, version := range definition.GetFields()["spec"].GetStructValue().GetFields()["versions"].GetListValue().GetValues() {
		if fieldpath.Get(version.GetStructValue(), "served") != false {
			names = append(names, fieldpath.String(version.GetStructValue(), "name"))
		}
	}
	return names
}

// Probe has Crossplane check each kind that is about to be applied, and that is not known to be served.
func Probe(resources []resource.Resource, home resource.Home, cluster *requirement.Reader, observed ...resource.Observed) {
	served := map[schema.GroupVersionKind]bool{}
	for _, some := range observed {
		for _, live := range some {
			served[live.Outer().GroupVersionKind] = true
		}
	}
	for i := range resources {
		if kind := resources[i].OuterKind(); !served[kind] && !resources[i].IsHeld() && kind.Kind != "" && kind.Version != "" && !kinds.IsAlwaysServed(kind) {
			served[kind] = true
			cluster.Probe(kind, cmp.Or(home.Namespace(), resource.DefaultNamespace))
		}
	}
}
