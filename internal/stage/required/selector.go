package required

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cluster"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// A selector is shown in messages, and must be known before anything is fetched or built.
var selecting = expr.Options{Hidden: expr.Secret | expr.Late | expr.Required}

// evaluate returns a requirement's selector, without a namespace. An optional
// requirement is not wanted if its name is an empty optional.
func evaluate(scope expr.Scope, r v1beta1.Requirement, at expr.Path) (s cluster.Selector, wanted bool, err error) {
	s = cluster.Selector{APIVersion: r.APIVersion, Kind: r.Kind}
	if r.MatchLabels != nil {
		s.Labels, err = labelsOf(scope, r.MatchLabels, at.Field("matchLabels"))
		return s, true, err
	}
	at = at.Field("name")
	v, err := scope.Evaluate(r.Name, at, selecting)
	if err != nil || v.IsAbsent() && r.Optional {
		return s, false, err
	}
	if s.Name = scalar(v); !cluster.IsName(s.Name) {
		return s, false, fmt.Errorf("%s: is empty, or is no name of a resource", at)
	}
	return s, true, nil
}

// labelsOf refuses all that would select more than was meant.
func labelsOf(scope expr.Scope, written any, at expr.Path) (map[string]string, error) {
	v, err := scope.Evaluate(written, at, selecting)
	if err != nil {
		return nil, err
	}
	fields, _ := v.Data.(expr.Object)
	if len(fields) == 0 {
		return nil, fmt.Errorf("%s: must be a map with at least one label", at)
	}
	labels := make(map[string]string, len(fields))
	for _, field := range fields {
		key, text := field.Key.String(), scalar(field.Value)
		if len(validation.IsQualifiedName(key)) > 0 {
			return nil, fmt.Errorf("%s: %.80q is no key of a label", at, key)
		}
		if text == "" && field.Source != nil || len(validation.IsValidLabelValue(text)) > 0 {
			return nil, fmt.Errorf("%s: is empty, or is no value of a label", at.Field(key))
		}
		labels[key] = text
	}
	return labels, nil
}

// scalar returns a string, a number or a boolean as text, and "" for anything else.
func scalar(v expr.Value) string {
	switch v.Data.(type) {
	case expr.Text, int64, float64, bool:
		text, _ := v.AsText()
		return text.String()
	}
	return ""
}
