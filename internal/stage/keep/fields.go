// Package keep holds on to what is observed and must not change: fields that
// other controllers move, a Job's pod template, generated resources that pods
// still use, and resources that are protected.
package keep

import (
	"fmt"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// argoSelector is how Argo Rollouts points a Service at one version's pods. A
// Service's selector is atomic, so applying ours would remove that key.
const argoSelector = "rollouts-pod-template-hash"

// Fields returns the resources with their observed value in each field that
// must keep it: Argo's selector, and the paths that the keep-observed
// annotation lists.
func Fields(resources []resource.Resource) ([]resource.Resource, error) {
	kept := resource.DraftOf(resources)
	for i, r := range resources {
		paths, err := annotatedPaths(r.Facts.KeepObserved)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", r.InCopy(r.Key), v1beta1.AnnotationKeepObserved, err)
		}
		if r.InBuild && hasArgoSelector(r) {
			paths = append(paths, fieldpath.Fields{"spec", "selector", argoSelector}.Path())
		}
		if r.IsNew() || len(paths) == 0 {
			continue
		}

		object, observed := r.Content.Object(), fieldpath.Get(r.Live.Object)
		for _, path := range paths {
			fieldpath.Copy(object, observed, path)
		}
		if kept.Edit(i).Content, err = resource.NewContent(object); err != nil {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
	}
	return kept.All(), nil
}

func annotatedPaths(annotation string) ([]fieldpath.Path, error) {
	var paths []fieldpath.Path
	for _, text := range build.Entries(annotation) {
		path, err := fieldpath.Parse(text)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func hasArgoSelector(r resource.Resource) bool {
	return r.Group == "" && r.Kind == "Service" && fieldpath.String(r.Live.Object, "spec", "selector", argoSelector) != "" &&
		fieldpath.Object(r.Content.Struct(), "spec", "selector") != nil
}
