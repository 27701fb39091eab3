package keep

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Superseded returns the resources, and after them each older version of a
// generated ConfigMap or Secret that pods may still use. Crossplane would
// delete those before it applies the workloads that move to the new one.
func Superseded(resources []resource.Resource, observed resource.Observed, known kinds.Set) ([]resource.Resource, error) {
	unclaimed := observed.Unclaimed(resources)
	if len(unclaimed) == 0 {
		return resources, nil
	}

	current := currentVersions(resources)
	all := slices.Clip(resources)
	for _, old := range unclaimed {
		// With no record, its key tells. If that is another function's, its name does.
		superseded := hasNewerVersion(old.Origin, resources) || current.supersede(old.Key) ||
			current.supersede(resource.FormatKey(old.GroupKind(), old.Namespace, old.Name))
		if !superseded || !slices.ContainsFunc(resources, func(r resource.Resource) bool {
			return r.Cluster == old.Cluster && mayUse(r, old.Name, observed, known)
		}) {
			continue
		}
		kept, err := old.Leftover(resource.Superseded, "superseded, and kept until the workloads have rolled")
		if err != nil {
			return nil, err
		}
		all = append(all, kept)
	}
	return all, nil
}

// hasNewerVersion reports whether an observed resource's record is that of one
// of this step's, but for the hash and the overlays.
func hasNewerVersion(old build.Origin, resources []resource.Resource) bool {
	return old.Exists() && slices.ContainsFunc(resources, func(r resource.Resource) bool {
		if r.Class != resource.ThisStep || r.Facts.Hash == old.Hash {
			return false
		}
		now := r.Facts.Origin()
		return now.Written() == old.Written() || now.Kind == old.Kind && now.Final == old.Final
	})
}

// versions lists this step's ConfigMaps and Secrets, under each key that they
// could have, without its hash. The value says whether the name has a hash now.
type versions map[string]bool

func currentVersions(resources []resource.Resource) versions {
	current := versions{}
	for _, r := range resources {
		if r.Class != resource.ThisStep || r.Group != "" || r.Kind != "ConfigMap" && r.Kind != "Secret" {
			continue
		}
		for _, key := range []string{r.WrittenKey(), r.FinalKey(), resource.FormatKey(r.GroupKind(), r.Namespace, r.Name)} {
			stem, _ := build.CutHash(key)
			current[stem] = current[stem] || r.Facts.Hash != ""
		}
	}
	return current
}

// supersede reports whether key differs from a current one only in its hash.
func (v versions) supersede(key string) bool {
	stem, hash := build.CutHash(key)
	hashedNow, known := v[stem]
	return known && (hashedNow || hash != "")
}

// mayUse reports whether r is a workload of the build whose pods may still use a name.
func mayUse(r resource.Resource, name string, observed resource.Observed, known kinds.Set) bool {
	if !r.InBuild || !isWorkload(r, known) {
		return false
	}
	rolling := r.Ready == fnv1.Ready_READY_FALSE
	if r.Class != resource.ThisStep {
		// That step may have left its readiness open, so its kind's rule is asked too.
		rolling = rolling || observed.Ready(r.Live, r.GroupKind(), r.Facts.Managed, known) == fnv1.Ready_READY_FALSE
	}
	return rolling || value.Mentions(fieldpath.Get(r.Live.Object, "spec"), name)
}

func isWorkload(r resource.Resource, known kinds.Set) bool {
	if known.Of(r.GroupKind()).PodTemplate != nil {
		return true
	}
	content := r.Content.Struct()
	return slices.ContainsFunc(known.PodTemplates(r.GroupKind()), func(template fieldpath.Fields) bool {
		return fieldpath.Get(content, template.Child("spec")...) != nil
	})
}
