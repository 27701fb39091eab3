package engine

import (
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// output turns a finished build into resources that Crossplane can be given.
func (r *run) output(m resmap.ResMap) ([]build.Resource, error) {
	if m.Size() == 0 && r.req.Root == nil && !r.req.Includes && len(r.req.Earlier) == 0 {
		return nil, message.Errorf("the tree holds no resources, and an empty build would delete every live one")
	}
	resources, size := make([]build.Resource, m.Size()), 0
	for i, res := range m.Resources() {
		if r.hasMarks || r.trace != nil {
			r.unmark(res)
		}
		facts, err := r.finalFacts(res)
		if err != nil {
			return nil, r.inCopy(facts.Place, message.Errorf("%s: %v", track.Describe(res), err))
		}
		resources[i], err = r.newResource(res, facts)
		if err != nil {
			return nil, r.inCopy(facts.Place, message.At(facts.Place.File, message.Errorf("%s %s: %v", res.GetKind(), res.GetName(), err)))
		}
		if size += len(resources[i].Body); size > build.MaxBodies {
			return nil, message.Errorf("the resources have over %d MiB, and Crossplane accepts 4 MiB, which no flag changes; compose fewer or smaller ones", build.MaxBodies>>20)
		}
	}
	return resources, nil
}

// finalFacts adds the facts that are known only once the build has finished.
func (r *run) finalFacts(res *resource.Resource) (build.Facts, error) {
	facts := *r.tracker.Facts(res)
	facts.ID, facts.Step, facts.Position = files.IDOf(res), r.req.Step, r.req.Position
	if number := facts.Place.Copy; number > 0 {
		facts.Makers.Entry = r.req.Copies[number-1].Entry
	}
	facts.WrittenName, facts.WrittenNamespace = r.unmarked(facts.WrittenName), r.unmarked(facts.WrittenNamespace)
	if facts.RenamedFrom == "" {
		facts.Hash = track.Hash(res)
	}
	facts.Managed = track.IsManaged(res)
	facts.Scope, facts.ClusterScopedInKeys = track.Scope(res, r.kinds), track.IsClusterScopedInKeys(res, r.kinds, r.req.Stock)
	for _, hole := range facts.Holes {
		if facts.Hash != "" || build.Identifies(hole.Fields) {
			return facts, message.Errorf("%s would decide its name through %s; %s", hole.For, hole.Fields, build.IdentityRule)
		}
	}
	return facts, nil
}

func (r *run) newResource(res *resource.Resource, facts build.Facts) (build.Resource, error) {
	out := build.Resource{Facts: facts}
	if out.APIVersion == "" {
		return out, message.Errorf("has no apiVersion")
	}
	gk, isOwn := track.GroupKind(res), facts.EarlierKey == ""
	if isOwn {
		r.mendTexts(res)
	}
	for _, template := range r.podTemplates(gk) {
		r.trace.Descend(res.YNode(), template.Child("metadata", "annotations"))
	}
	content, err := document.Value(res.YNode())
	if err != nil {
		return out, message.Own(err)
	}
	object := fieldpath.Object(content)
	if err := r.takeAnnotations(&out, object, gk); err != nil {
		return out, err
	}
	delete(object, "status")
	if isOwn && gk != kinds.Job { // A Job's nulls are in the digest of its template, and go once that is taken.
		kinds.DropNulls(object, gk, facts.Managed)
	}
	out.HasEmptyMap = value.HasEmptyMap(object)
	metadata := fieldpath.Object(object, "metadata")
	if facts.ClusterScopedInKeys {
		delete(metadata, "namespace")
	}
	if facts.Nameless {
		delete(metadata, "name")
	}
	if len(metadata) == 0 {
		delete(object, "metadata")
	}

	if out.Body, err = value.Encode(object); err != nil {
		return out, message.Own(err)
	}
	return out, nil
}
