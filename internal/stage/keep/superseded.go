package keep

import (
	"slices"
	"sync"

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

	current, hashes, users := currentVersions(resources), currentHashes(resources), sync.OnceValue(func() usersByCluster { return usersIn(resources, observed, known) })
	all := slices.Clip(resources)
	for _, old := range unclaimed {
		// With no record, its key tells. If that is another function's, its name does.
		superseded := hashes.haveNewer(old.Origin) || current.supersede(old.Key) ||
			current.supersede(resource.FormatKey(old.GroupKind(), old.Namespace, old.Name))
		if !superseded || !users()[old.Cluster].mayUse(old.Name) {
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

// hashes has those of this step's resources, under each record that they have but for the hash and the overlays.
type hashes map[record][]string

// A record is how a resource is written, or else its kind and final name.
type record struct {
	written     build.Written
	kind, final string
}

func recordsOf(o build.Origin) [2]record {
	return [2]record{{written: o.Written()}, {kind: o.Kind, final: o.Final}}
}

func currentHashes(resources []resource.Resource) hashes {
	all := hashes{}
	for _, r := range resources {
		if r.Class != resource.ThisStep {
			continue
		}
		for _, record := range recordsOf(r.Facts.Origin()) {
			// Of two, one is sure to differ from any other.
			if some := all[record]; len(some) < 2 && !slices.Contains(some, r.Facts.Hash) {
				all[record] = append(some, r.Facts.Hash)
			}
		}
	}
	return all
}

func (h hashes) haveNewer(old build.Origin) bool {
	records := recordsOf(old)
	return old.Exists() && slices.ContainsFunc(slices.Concat(h[records[0]], h[records[1]]), func(hash string) bool { return hash != old.Hash })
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

// users are the build's workloads in one cluster.
type users struct {
	isRolling bool
	// names has each string in the spec of a live one.
	names map[string]bool
}

type usersByCluster map[string]users

// mayUse reports whether their pods may still use a name.
func (u users) mayUse(name string) bool { return u.isRolling || u.names[name] }

func usersIn(resources []resource.Resource, observed resource.Observed, known kinds.Set) usersByCluster {
	all := usersByCluster{}
	for _, r := range resources {
		if !r.InBuild || !isWorkload(r, known) {
			continue
		}
		u := all[r.Cluster]
		// Another step may have left its readiness open, so its kind's rule is asked too.
		u.isRolling = u.isRolling || r.Ready == fnv1.Ready_READY_FALSE ||
			r.Class != resource.ThisStep && observed.Ready(r.Live, r.GroupKind(), r.Facts.Managed, known) == fnv1.Ready_READY_FALSE
		if u.names == nil {
			u.names = map[string]bool{}
		}
		value.EachText(fieldpath.Get(r.Live.Object, "spec"), func(text string) { u.names[text] = true })
		all[r.Cluster] = u
	}
	return all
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
