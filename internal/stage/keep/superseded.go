package keep

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// Superseded returns the resources, and after them each older version of a
// generated ConfigMap or Secret that pods may still use. Crossplane would
// delete those before it applies the workloads that move to the new one.
func Superseded(resources []resource.Resource, observed resource.Observed) ([]resource.Resource, error) {
	unclaimed := observed.Unclaimed(resources)
	if len(unclaimed) == 0 {
		return resources, nil
	}

	current := currentVersions(resources)
	all := slices.Clip(resources)
	for _, key := range unclaimed {
		object := observed.Get(key)
		gvk, name := resource.KindOf(object), resource.NameOf(object)
		// With no record, its key tells. If that is another function's, its name does.
		superseded := hasNewerVersion(object, resources) || current.supersede(key) ||
			current.supersede(resource.FormatKey(gvk.GroupKind(), resource.NamespaceOf(object), name))
		if !superseded || !slices.ContainsFunc(resources, func(r resource.Resource) bool { return mayUse(r, name, observed) }) {
			continue
		}
		kept, err := leftover(key, object, resource.Superseded, "superseded, and kept until the workloads have rolled")
		if err != nil {
			return nil, err
		}
		all = append(all, kept)
	}
	return all, nil
}

// hasNewerVersion reports whether an observed resource's record is that of one
// of this step's, but for the hash.
func hasNewerVersion(observed *structpb.Struct, resources []resource.Resource) bool {
	old, recorded := resource.OriginOf(observed)
	return recorded && slices.ContainsFunc(resources, func(r resource.Resource) bool {
		if r.Source != resource.ThisStep || r.Built.Hash == old.Hash {
			return false
		}
		now := r.Built.Origin()
		return now.IsWrittenLike(old) || now.Kind == old.Kind && now.Final == old.Final
	})
}

// versions lists this step's ConfigMaps and Secrets, under each key that they
// could have, without its hash. The value says whether the name has a hash now.
type versions map[string]bool

func currentVersions(resources []resource.Resource) versions {
	current := versions{}
	for _, r := range resources {
		if r.Source != resource.ThisStep || r.Group != "" || r.Kind != "ConfigMap" && r.Kind != "Secret" {
			continue
		}
		for _, key := range []string{r.WrittenKey(), r.FinalKey(), resource.FormatKey(r.GroupKind(), r.Namespace, r.Name)} {
			stem, _ := build.CutHash(key)
			current[stem] = current[stem] || r.Built.Hash != ""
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
func mayUse(r resource.Resource, name string, observed resource.Observed) bool {
	if r.Built == nil || !isWorkload(r) {
		return false
	}
	rolling := r.Ready == fnv1.Ready_READY_FALSE
	if r.Source != resource.ThisStep {
		// That step may have left its readiness open, so its kind's rule is asked too.
		rolling = rolling || r.Built.Readiness.Of(r.GroupKind(), r.Built.Managed, r.Observed, observed.Find) == fnv1.Ready_READY_FALSE
	}
	return rolling || value.Mentions(fieldpath.Get(r.Observed, "spec"), name)
}

func isWorkload(r resource.Resource) bool {
	if r.Built.PodTemplate != nil {
		return true
	}
	content := r.Content.Struct()
	return slices.ContainsFunc(kinds.PodTemplates(r.GroupKind(), nil), func(template fieldpath.Fields) bool {
		return fieldpath.Get(content, template.Child("spec")...) != nil
	})
}
