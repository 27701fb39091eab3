package env

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/compose"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// choose returns the resources that s selects: with none, every Lambda.
func choose(all []*compose.Resource, s *v1beta1.Selector) ([]*compose.Resource, error) {
	matches := isLambda
	if s != nil && *s != (v1beta1.Selector{}) {
		var err error
		if matches, err = matcher(s); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(r *compose.Resource) bool { return !matches(r) }), nil
}

func matcher(s *v1beta1.Selector) (func(*compose.Resource) bool, error) {
	id, idErr := types.NewSelectorRegex(&types.Selector{ResId: resid.ResId{
		Gvk: resid.Gvk{Group: s.Group, Version: s.Version, Kind: s.Kind}, Name: s.Name,
	}})
	byLabel, labelErr := labels.Parse(s.LabelSelector)
	byAnnotation, annotationErr := labels.Parse(s.AnnotationSelector)
	return func(r *compose.Resource) bool {
		return id.MatchGvk(resid.Gvk{Group: r.Group, Version: r.Version, Kind: r.Kind}) &&
			(id.MatchName(r.Name) || id.MatchName(r.BuiltName) || id.MatchName(r.WrittenName) || r.Name == "" && id.MatchName(r.Key)) &&
			(s.Key == "" || r.HasKey(s.Key)) &&
			(byLabel.Empty() || byLabel.Matches(metadata(r, "labels"))) &&
			(byAnnotation.Empty() || byAnnotation.Matches(metadata(r, "annotations")))
	}, errors.Join(idErr, labelErr, annotationErr)
}

func metadata(r *compose.Resource, field string) labels.Set {
	set := labels.Set{}
	for key, v := range fieldpath.Object(r.Object(), "metadata", field) {
		set[key] = fmt.Sprint(v)
	}
	// The build has taken the pin out of the annotations.
	if field == "annotations" && r.Pin != "" {
		set[v1beta1.AnnotationPin] = r.Pin
	}
	return set
}
