package keys

import (
	"cmp"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/resource"
)

// Reruns returns the keys of the observed Jobs that cannot take their new pod
// template, and that the build has given a new name.
func Reruns(resources []resource.Resource) []string {
	var keys []string
	for _, r := range resources {
		if r.Source == resource.ThisStep && r.Immutable && r.BuiltName != r.Name && r.Key != rerunKey(r) {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// rerunKey is the key of a Job that replaces another. Under the old key,
// Crossplane would apply it to the old Job.
func rerunKey(r resource.Resource) string { return cmp.Or(r.Pin, r.DefaultKey) + "@" + r.BuiltName }

// isRerunByEarlierStep reports whether an earlier step is replacing a Job that
// this step's build may rename. If that gives it the observed Job's name after
// all, it is no new Job.
func isRerunByEarlierStep(r resource.Resource) bool {
	return r.Source == resource.EarlierStep && r.IsJob() && r.Built != nil && r.Observed == nil && strings.Contains(r.Key, "@")
}
