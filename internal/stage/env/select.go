package env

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

// choose returns the targets that s selects. With no selector, that is every Lambda.
// A copy may leave its item out of a key.
func choose(all []*target, s *v1beta1.Selector, inCopy bool) ([]*target, error) {
	matches := isLambda
	if s != nil && *s != (v1beta1.Selector{}) {
		selects, err := matcher(s, inCopy)
		if err != nil {
			return nil, err
		}
		matches = selects
	}
	return slices.DeleteFunc(slices.Clone(all), func(t *target) bool { return t.Class.IsLeftover() || !matches(t) }), nil
}

// matcher reads a selector as Kustomize reads a patch's target.
func matcher(s *v1beta1.Selector, inCopy bool) (func(*target) bool, error) {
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
	return func(t *target) bool {
		keys := []string{t.Key, t.Pin, t.DefaultKey}
		return group.MatchString(t.Group) && version.MatchString(t.Version) && kind.MatchString(t.Kind) &&
			(slices.ContainsFunc([]string{t.Name, t.BuiltName, t.WrittenName}, name.MatchString) || t.Name == "" && name.MatchString(t.Key)) &&
			(s.Key == "" || slices.Contains(keys, s.Key) || inCopy && slices.Contains(keys, build.WithItem(s.Key, t.Item))) &&
			(byLabel.Empty() || byLabel.Matches(metadata(t, "labels"))) &&
			(byAnnotation.Empty() || byAnnotation.Matches(metadata(t, "annotations")))
	}, errors.Join(errs...)
}

func metadata(t *target, field string) labels.Set {
	set := labels.Set{}
	for key, v := range fieldpath.Object(t.object(), "metadata", field) {
		set[key] = fmt.Sprint(v)
	}
	// The build has taken the pin out of the annotations.
	if field == "annotations" && t.Pin != "" {
		set[v1beta1.AnnotationPin] = t.Pin
	}
	return set
}
