package engine

import (
	"maps"
	"slices"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// output turns a finished build into resources that Crossplane can be given.
func (r *run) output(m resmap.ResMap) ([]build.Resource, error) {
	if m.Size() == 0 && r.req.Root == nil && !r.req.Includes && len(r.req.Earlier) == 0 {
		return nil, message.Errorf("the tree holds no resources, and an empty build would delete every live one")
	}
	resources, size := make([]build.Resource, m.Size()), 0
	for i, res := range m.Resources() {
		if r.hasMarks {
			unmarkResource(res.YNode(), r.kinds.ContainerEnvs(track.GroupKind(res)))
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
	content, err := document.Value(res.YNode())
	if err != nil {
		return out, message.Own(err)
	}
	object := fieldpath.Object(content)
	metadata := fieldpath.Object(object, "metadata")
	annotations := fieldpath.Object(metadata, "annotations")
	out.Pin = fieldpath.String(annotations, v1beta1.AnnotationPin)
	if number := facts.Place.Copy; number > 0 && !slices.Contains(r.req.Copies[number-1].Root.ItemPins, out.Pin) {
		out.Pin = build.WithItem(out.Pin, facts.Place.Item)
	}
	out.DependsOn = fieldpath.String(annotations, v1beta1.AnnotationDependsOn)
	out.Ready = fieldpath.String(annotations, v1beta1.AnnotationReady)
	out.KeepObserved = fieldpath.String(annotations, v1beta1.AnnotationKeepObserved)
	if !slices.Contains([]string{"", "true", "false"}, fieldpath.String(annotations, v1beta1.AnnotationProtect)) {
		return out, message.Errorf(`%s must be "true" or "false"`, v1beta1.AnnotationProtect)
	}
	maps.DeleteFunc(annotations, func(key string, _ any) bool { return key == v1beta1.AnnotationPin || internals.IsHistory(key) })
	removeAnnotations(metadata, v1beta1.AnnotationReady, v1beta1.AnnotationKeepObserved, v1beta1.AnnotationDependsOn, v1beta1.AnnotationOrigin)
	if origin := r.originOf(&out); origin != "" {
		fieldpath.Ensure(metadata, "annotations")[v1beta1.AnnotationOrigin] = origin
	}

	// commonAnnotations also puts ours on pods, which an edit of one would then restart.
	for _, template := range append(r.kinds.PodTemplates(track.GroupKind(res)), fieldpath.Fields{"spec", "jobTemplate"}) {
		for _, theirs := range fieldpath.Objects(object, template.Child("metadata")...) {
			if len(fieldpath.Object(theirs, "annotations")) > 0 {
				removeAnnotations(theirs, v1beta1.AnnotationReady, v1beta1.AnnotationKeepObserved, v1beta1.AnnotationDependsOn, v1beta1.AnnotationProtect)
			}
		}
	}

	delete(object, "status")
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

func removeAnnotations(metadata map[string]any, keys ...string) {
	annotations := fieldpath.Object(metadata, "annotations")
	for _, key := range keys {
		delete(annotations, key)
	}
	if len(annotations) == 0 {
		delete(metadata, "annotations")
	}
}
