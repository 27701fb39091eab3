package compose

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// keepSuperseded keeps a generator's older ConfigMaps and Secrets while pods
// may still use them. Crossplane would delete them before it applies the rest.
func (s *Step) keepSuperseded() {
	// By key without its hash: whether what has that key now is hashed.
	hashed, taken := map[string]bool{}, make(map[string]bool, len(s.Resources))
	for _, r := range s.Resources {
		taken[r.Key] = true
		if r.own() && r.Group == "" && (r.Kind == "ConfigMap" || r.Kind == "Secret") {
			for _, key := range []string{r.writtenKey(), formatKey(r.GroupKind(), s.addressOf(r).namespace, r.Name), r.finalKey()} {
				stem, _ := build.CutHash(key)
				hashed[stem] = hashed[stem] || r.built.Hash != ""
			}
		}
	}
	succeeds := func(key string) bool {
		stem, hash := build.CutHash(key)
		nowHashed, known := hashed[stem]
		return known && (nowHashed || hash != "")
	}
	for _, key := range value.Keys(s.req.GetObserved().GetResources()) {
		if taken[key] {
			continue
		}
		live := s.observed(key)
		name := textAt(live, "metadata", "name")
		// It may have another function's key, and then its name tells.
		superseded := succeeds(key) || succeeds(formatKey(gvkOf(live).GroupKind(), textAt(live, "metadata", "namespace"), name))
		if !superseded || !s.mayBeInUse(name) {
			continue
		}
		s.kept = append(s.kept, key)
		s.Resources = append(s.Resources, &Resource{
			GroupVersionKind: gvkOf(live), Key: key, Name: name, Live: live,
			why: "superseded, and kept until the workloads have rolled", object: applied(live), ready: fnv1.Ready_READY_TRUE,
		})
	}
}

func (s *Step) mayBeInUse(name string) bool {
	return slices.ContainsFunc(s.Resources, func(r *Resource) bool {
		return r.built != nil && r.workload() && (r.rolling() || mentions(at(r.Live, "spec"), name))
	})
}

// rolling asks the kind's own rule too, as an earlier step's workload keeps that step's verdict.
func (r *Resource) rolling() bool {
	return r.ready == fnv1.Ready_READY_FALSE || !r.own() && r.byKind() == fnv1.Ready_READY_FALSE
}

func (r *Resource) workload() bool {
	return r.Kind == "Pod" || r.built.PodTemplate != nil ||
		fieldpath.Get(r.Object(), "spec", "template", "spec", "containers") != nil || fieldpath.Get(r.Object(), "spec", "jobTemplate") != nil
}

func mentions(v *structpb.Value, name string) bool {
	for _, field := range v.GetStructValue().GetFields() {
		if mentions(field, name) {
			return true
		}
	}
	return v.GetStringValue() == name ||
		slices.ContainsFunc(v.GetListValue().GetValues(), func(entry *structpb.Value) bool { return mentions(entry, name) })
}
