// Package omit leaves out the new resources that a tree has for other tools, and that would do harm as part of an XR.
package omit

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Options say what is known of the cluster.
type Options struct {
	XR      *structpb.Struct
	Cluster *requirement.Reader
}

// Harmful returns the resources without those, and a warning for each. Nothing depends on one any longer.
func (o Options) Harmful(resources []resource.Resource) (kept []resource.Resource, warnings []string) {
	var omitted []string
	draft := resource.DraftOf(resources)
	for i, r := range resources {
		var why string
		switch {
		case !r.InBuild || r.Live.Exists():
		case r.Class == resource.ThisStep && !build.IsForInstall(r.Facts.Hook):
			why = "it is a Helm hook for another event than an install or an upgrade"
		case r.GroupKind() == kinds.Namespace && r.Name != "" && r.Cluster == "":
			if isOthers, err := o.isOthers(r.Name); err != nil {
				draft.Edit(i).Holes = append(slices.Clip(r.Holes), build.Wait("Crossplane to say whether it exists"))
			} else if isOthers {
				why = "it exists, and the XR would take it along when it is deleted"
			}
		}
		if why != "" {
			omitted, warnings = append(omitted, r.Key), append(warnings, fmt.Sprintf("%s %s is not composed: %s", r.Kind, r.Name, why))
		}
	}
	if len(omitted) == 0 {
		return draft.All(), nil
	}
	kept = slices.DeleteFunc(slices.Clone(draft.All()), func(r resource.Resource) bool { return slices.Contains(omitted, r.Key) })
	for i := range kept {
		kept[i].DependsOn = slices.DeleteFunc(slices.Clone(kept[i].DependsOn), func(key string) bool { return slices.Contains(omitted, key) })
	}
	return kept, warnings
}

// isOthers reports whether a Namespace exists, and is not the XR's. Its own may be missing from the observed ones for a moment.
func (o Options) isOthers(name string) (bool, error) {
	if home := resource.HomeOf(o.XR); name == home.XR || name == home.Claim {
		return true, nil
	}
	found, err := o.Cluster.Namespace(name)
	return slices.ContainsFunc(found, func(namespace *structpb.Struct) bool {
		controller := resource.ControllerOf(namespace)
		return controller == "" || controller != fieldpath.String(o.XR, "metadata", "uid")
	}), err
}
