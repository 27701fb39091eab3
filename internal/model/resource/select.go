package resource

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A Match reports whether a selector selects a resource, whose fields it gets only if it needs them.
type Match func(r *Resource, object func() map[string]any) bool

// Matcher reads a selector as Kustomize reads a patch's target. A copy may leave its item out of a key.
func Matcher(s *v1beta1.Selector, inCopy bool) (Match, error) {
	var errs []error
	whole := func(pattern string) *regexp.Regexp {
		compiled, err := regexp.Compile("^(?:" + cmp.Or(pattern, "(?s).*") + ")$")
		errs = append(errs, err)
		return compiled
	}
	selector := func(text string) labels.Selector {
		parsed, err := labels.Parse(text)
		errs = append(errs, err)
		return parsed
	}
	group, version, kind, name := whole(s.Group), whole(s.Version), whole(s.Kind), whole(s.Name)
	byLabel, byAnnotation := selector(s.LabelSelector), selector(s.AnnotationSelector)

	return func(r *Resource, object func() map[string]any) bool {
		keys := []string{r.Key, r.Pin, r.DefaultKey, r.WithoutCluster(cmp.Or(r.DefaultKey, r.Key))}
		return group.MatchString(r.Group) && version.MatchString(r.Version) && kind.MatchString(r.Kind) &&
			(slices.ContainsFunc([]string{r.Name, r.BuiltName, r.WrittenName}, name.MatchString) || r.Name == "" && name.MatchString(r.Key)) &&
			(s.Key == "" || slices.Contains(keys, s.Key) || inCopy && slices.Contains(keys, build.WithItem(s.Key, r.Item))) &&
			(byLabel.Empty() || byLabel.Matches(r.metadata(object(), "labels"))) &&
			(byAnnotation.Empty() || byAnnotation.Matches(r.metadata(object(), "annotations")))
	}, errors.Join(errs...)
}

func (r Resource) metadata(object map[string]any, field string) labels.Set {
	set := labels.Set{}
	for key, v := range fieldpath.Object(object, "metadata", field) {
		set[key] = fmt.Sprint(v)
	}
	// The build has taken the pin out of the annotations.
	if field == "annotations" && r.Pin != "" {
		set[v1beta1.AnnotationPin] = r.Pin
	}
	return set
}
