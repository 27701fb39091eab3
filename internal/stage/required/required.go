// Package required reads the resources that the Input's required selects. Crossplane
// would fetch any Secret of the cluster, so a claim chooses only within one namespace.
package required

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Options are what Read needs beside the Input.
type Options struct {
	Cluster *requirement.Reader
	Home    resource.Home
	Kinds   kinds.Set
}

// Declared returns each requirement as if nothing had been found. That is enough to check the locals.
func Declared(in *v1beta1.Input, o Options) map[string]expr.Found {
	all := make(map[string]expr.Found, len(in.Required))
	for name := range o.Cluster.StepsOwn() {
		all[name] = expr.Found{By: expr.ByEither}
	}
	for name, r := range in.Required {
		found := expr.Found{IsSecret: isSecret(r.APIVersion, r.Kind)}
		if r.MatchLabels != nil {
			found.By = expr.ByLabels
		}
		all[name] = found
	}
	return all
}

// Read returns what each requirement has found, the step's own too, or requirement.ErrNotFetched.
func Read(scope expr.Scope, in *v1beta1.Input, o Options) (map[string]expr.Found, error) {
	all, own := Declared(in, o), o.Cluster.StepsOwn()
	var notFetched error
	for _, name := range value.Keys(in.Required) {
		at := expr.Path{"required", name}
		resources, err := o.read(scope, in.Required[name], at)
		if errors.Is(err, requirement.ErrNotFetched) {
			notFetched = err // The others are asked for in the same answer.
			continue
		}
		if err != nil {
			return nil, err
		}
		if all[name], err = with(all[name], resources); err != nil {
			return nil, fmt.Errorf("%s: %w", at, err)
		}
	}
	for _, name := range value.Keys(own) {
		if _, declared := in.Required[name]; declared {
			return nil, fmt.Errorf("required.%s: the step's own requirements have that name too; rename one", name)
		}
		var err error
		if all[name], err = with(all[name], own[name]); err != nil {
			return nil, fmt.Errorf("required.%s: %w", name, err)
		}
	}
	return all, notFetched
}

func (o Options) read(scope expr.Scope, r v1beta1.Requirement, at expr.Path) ([]*structpb.Struct, error) {
	selector, wanted, err := evaluate(scope, r, at)
	if err != nil || !wanted {
		return nil, err
	}
	var resources []*structpb.Struct
	if selector.Namespace, err = o.namespaceFor(r); err == nil || errors.Is(err, requirement.ErrNotFetched) {
		var readErr error
		resources, readErr = o.Cluster.Read(selector) // Most kinds are namespaced, and asking at once saves those a round.
		err = cmp.Or(readErr, err)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", at, err)
	case selector.Name != "" && len(resources) == 0 && !r.Optional:
		return nil, fmt.Errorf("%s: %w %s", at, requirement.ErrMissing, selector)
	}
	return resources, nil
}

func (o Options) namespaceFor(r v1beta1.Requirement) (_ string, err error) {
	if r.Namespace != "" {
		return r.Namespace, nil
	}
	home, gk := o.Home.Namespace(), schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).GroupKind()
	scope := o.Kinds.Scope(gk, nil)
	// Crossplane ignores the namespace for a cluster-scoped kind by name, but by labels finds nothing.
	if scope == "" && r.MatchLabels != nil && home != "" {
		scope, err = o.Cluster.Scope(gk)
	}
	switch {
	case scope == kinds.Cluster:
		return "", nil
	case scope == kinds.Namespaced && home == "":
		return "", fmt.Errorf("a %s is in a namespace, and the XR has neither one nor a claim; set namespace", r.Kind)
	}
	return home, err
}

func with(found expr.Found, resources []*structpb.Struct) (expr.Found, error) {
	for _, content := range resources {
		r, gvk := expr.FoundResource{Content: content}, resource.KindOf(content)
		if isSecret(gvk.GroupVersion().String(), gvk.Kind) {
			var err error
			if r.Data, err = requirement.SecretData(content); err != nil {
				return found, fmt.Errorf("the Secret %s has data that is not base64", resource.NameOf(content))
			}
			found.IsSecret = true
		}
		found.Resources = append(found.Resources, r)
	}
	return found, nil
}

func isSecret(apiVersion, kind string) bool { return apiVersion == "v1" && kind == "Secret" }

// A selector is shown in messages, and must be known before anything is fetched or built.
var selecting = expr.Options{Hidden: expr.Secret | expr.Late | expr.Required}

// evaluate returns a requirement's selector, without a namespace. An optional
// requirement is not wanted if its name is an empty optional.
func evaluate(scope expr.Scope, r v1beta1.Requirement, at expr.Path) (s requirement.Selector, wanted bool, err error) {
	s = requirement.Selector{APIVersion: r.APIVersion, Kind: r.Kind}
	if r.MatchLabels != nil {
		s.Labels, err = labelsOf(scope, r.MatchLabels, at.Field("matchLabels"))
		return s, true, err
	}
	at = at.Field("name")
	v, err := scope.Evaluate(r.Name, at, selecting)
	if err != nil || v.IsAbsent() && r.Optional {
		return s, false, err
	}
	if s.Name = scalar(v); !requirement.IsName(s.Name) {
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
	fields, isMap := v.Data.(expr.Object)
	if all, isWritten := written.(map[string]any); !isMap || len(fields) == 0 && (!isWritten || len(all) > 0) || slices.ContainsFunc(value.Keys(all), expr.Has) && len(fields) < len(all) {
		return nil, fmt.Errorf("%s: must be a map with no label missing; to list all of the kind, write {}", at)
	}
	labels := make(map[string]string, len(fields))
	for _, field := range fields {
		key, text := field.Key.String(), scalar(field.Value)
		if len(validation.IsQualifiedName(key)) > 0 {
			return nil, fmt.Errorf("%s: %.80q is no key of a label", at, key)
		}
		if text == "" && field.Site != nil || len(validation.IsValidLabelValue(text)) > 0 {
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
