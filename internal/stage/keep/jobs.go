package keep

import (
	"fmt"
	"reflect"
	"slices"

	apiresource "k8s.io/apimachinery/pkg/api/resource"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Jobs returns the resources with each Job marked Immutable whose pod template
// is not the observed one's.
//
// The API server respells and adds to a template, and so may later steps. So
// the step that builds a Job records a digest of what it made, and compares with that.
func Jobs(resources []resource.Resource) (kept []resource.Resource, warnings []string, err error) {
	draft := resource.DraftOf(resources)
	for i, r := range resources {
		if !r.IsJob() || r.IsHeld() || !r.InBuild && len(r.Variables) == 0 {
			continue
		}
		content := r.Content.Struct()
		template := fieldpath.Get(content, "spec", "template")
		if r.Class == resource.ThisStep {
			origin := resource.OriginOf(content)
			origin.Template = value.Digest(template)
			draft.Edit(i).Content, err = resource.StructContent(content).WithOrigin(origin)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", r.Key, err)
			}
		}
		if r.Live.Exists() && hasChanged(r, template) {
			draft.Edit(i).Immutable = true
			warnings = append(warnings, fmt.Sprintf("Job %s stays as it is: a Job's pod template cannot change; give it a new name to run it again", r.Name))
		}
	}
	return draft.All(), warnings, nil
}

// hasChanged reports whether an observed Job was made from another template. Only
// the step that builds it can go by the digest, and only once there is one.
func hasChanged(job resource.Resource, template any) bool {
	if recorded := job.Live.Origin.Template; job.Class == resource.ThisStep && recorded != "" {
		return recorded != value.Digest(template)
	}
	return !includes(fieldpath.Get(job.Live.Object, "spec", "template"), template)
}

// includes reports whether applying want could have given an observed value.
// The API server drops empty values, and spells quantities its own way.
func includes(observed, want any) bool {
	switch want := want.(type) {
	case nil:
		return true
	case map[string]any:
		return !slices.ContainsFunc(value.Keys(want), func(name string) bool { return !includes(fieldpath.Get(observed, name), want[name]) })
	case []any:
		return !slices.ContainsFunc(want, func(entry any) bool {
			return !slices.ContainsFunc(fieldpath.List(observed), func(other any) bool { return includes(other, entry) })
		})
	}
	if observed == nil {
		return reflect.ValueOf(want).IsZero()
	}
	quantity, err := apiresource.ParseQuantity(fmt.Sprint(want))
	return observed == want || err == nil && observed == quantity.String()
}
