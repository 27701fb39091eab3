package env

import (
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// choose returns the targets that s selects. With no selector, that is every Lambda.
func choose(all []*target, s *v1beta1.Selector, inCopy bool) ([]*target, error) {
	matches := isLambda
	if s != nil && *s != (v1beta1.Selector{}) {
		selects, err := resource.Matcher(s, inCopy)
		if err != nil {
			return nil, err
		}
		matches = func(t *target) bool { return selects(&t.Resource, t.object) }
	}
	return slices.DeleteFunc(slices.Clone(all), func(t *target) bool { return t.Class.IsLeftover() || !matches(t) }), nil
}
