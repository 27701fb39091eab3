// Package secrets records which resources may hold a secret.
package secrets

import (
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Record is for a step that has a secret. It returns the resources, and none that the step wrote to is on record as plain.
func Record(resources []resource.Resource) ([]resource.Resource, error) {
	resources = slices.Clone(resources)
	for i, r := range resources {
		if !r.InBuild && len(r.Variables) == 0 {
			continue
		}
		var err error
		resources[i].Content, err = r.Content.Edited([]string{"metadata", "annotations", v1beta1.AnnotationOrigin}, func(object map[string]any) {
			if origin := resource.OriginOf(object); origin.Plain {
				origin.Plain = false
				fieldpath.Object(object, "metadata", "annotations")[v1beta1.AnnotationOrigin] = origin.String()
			}
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
	}
	return resources, nil
}
