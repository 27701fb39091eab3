package env

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
)

// valueFromFields lists the fields of each source, as Kubernetes has them. Those that are needed are true.
var valueFromFields = map[v1beta1.ValueFromField]map[string]bool{
	v1beta1.ConfigMapKeyRef:  {"name": true, "key": true, "optional": false},
	v1beta1.SecretKeyRef:     {"name": true, "key": true, "optional": false},
	v1beta1.FieldRef:         {"fieldPath": true, "apiVersion": false},
	v1beta1.ResourceFieldRef: {"resource": true, "containerName": false, "divisor": false},
}

// A valueFrom is where a variable's value is to come from.
type valueFrom struct {
	field  v1beta1.ValueFromField
	fields map[string]any
	// isClaims is set if a claim may have chosen the ConfigMap or the Secret, and isSecret if a secret has.
	isClaims, isSecret bool
}

// kind returns the kind of the resource that it names, or "".
func (from *valueFrom) kind() string {
	return map[v1beta1.ValueFromField]string{v1beta1.ConfigMapKeyRef: "ConfigMap", v1beta1.SecretKeyRef: "Secret"}[from.field]
}

// readValueFrom takes only what Kubernetes would, as a field of another type makes the API server refuse the resource.
func readValueFrom(v expr.Value, allowed []v1beta1.ValueFromField) (*valueFrom, error) {
	object, _ := v.Data.(expr.Object)
	present := presentFields(object)
	names := value.Keys(present)
	if len(names) != 1 || valueFromFields[v1beta1.ValueFromField(names[0])] == nil {
		return nil, errors.New("its valueFrom must have one of configMapKeyRef, secretKeyRef, fieldRef and resourceFieldRef")
	}
	from := &valueFrom{field: v1beta1.ValueFromField(names[0]), fields: map[string]any{}}
	if !slices.Contains(allowed, from.field) {
		return nil, fmt.Errorf("has a valueFrom with %s, which the Composition's allowValueFrom does not list; give it a value", from.field)
	}
	known := valueFromFields[from.field]
	object, _ = present[names[0]].Data.(expr.Object)
	for name, field := range presentFields(object) {
		text, _ := field.AsText()
		from.isSecret = from.isSecret || text.IsSecret()
		from.isClaims = from.isClaims || name == "name" && !text.IsSpelledOut()
		switch field.Data.(type) {
		case expr.Text, int64, float64:
			from.fields[name] = text.String()
		default:
			from.fields[name] = field.Data
		}
	}
	for _, name := range slices.Concat(value.Keys(known), value.Keys(from.fields)) {
		needed, isKnown := known[name]
		_, isBool := from.fields[name].(bool)
		fits := isBool
		if name != "optional" {
			fits = fieldpath.String(from.fields, name) != ""
		}
		if _, has := from.fields[name]; !isKnown || !fits && (has || needed) {
			return nil, fmt.Errorf("its %s lacks a field, or has a wrong one; it takes %s", from.field, strings.Join(value.Keys(known), ", "))
		}
	}
	return from, nil
}

// checkNamespace refuses a claim's reference in a workload of another namespace,
// where it could name what is not the claim's.
func (m *merge) checkNamespace(v variable, namespace string) error {
	if home := m.options.Home.Namespace(); v.from.isClaims && (home == "" || namespace != home) {
		return fmt.Errorf("%s: %s names a %s, and the workload is not in the namespace of the XR or its claim", v.at, forMessage(v.name), v.from.kind())
	}
	return nil
}

// values returns the merge's variables, with a value in the place of each valueFrom.
func (m *merge) values() (variables, error) {
	if m.resolved != nil {
		return m.resolved, nil
	}
	names := m.variables.withValueFrom()
	if len(names) == 0 {
		m.resolved = m.variables
		return m.resolved, nil
	}
	resolved := maps.Clone(m.variables)
	var found problems
	var notFetched error
	for _, name := range names {
		v, err := m.resolve(m.variables[name])
		switch {
		case errors.Is(err, requirement.ErrNotFetched):
			notFetched = err // The others are asked for in the same answer.
		case err != nil:
			found.add("%s: %s: %w", m.variables[name].at, forMessage(m.variables[name].name), err)
		case v == nil:
			delete(resolved, name)
		default:
			resolved[name] = *v
		}
	}
	if err := cmp.Or(found.err(), notFetched); err != nil {
		return nil, err
	}
	m.resolved = resolved
	return resolved, nil
}

func (all variables) withValueFrom() []string {
	var names []string
	for name, v := range all {
		if v.from != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// resolve returns v with its value. If that is optional and missing, the variable is as it was before v, or nil.
func (m *merge) resolve(v variable) (*variable, error) {
	if v.from == nil {
		return &v, nil
	}
	selector := requirement.Selector{APIVersion: "v1", Kind: v.from.kind(), Namespace: m.options.Home.Namespace(), Name: fieldpath.String(v.from.fields, "name")}
	switch {
	case selector.Kind == "":
		return nil, fmt.Errorf("only a container can have a %s", v.from.field)
	case selector.Namespace == "":
		return nil, fmt.Errorf("the XR has neither a namespace nor a claim to read a %s from", selector.Kind)
	case v.from.isSecret || !requirement.IsName(selector.Name):
		return nil, fmt.Errorf("its %s is made from a secret, or has no name of a resource", v.from.field)
	}
	resources, err := m.options.Cluster.Read(selector)
	if errors.Is(err, requirement.ErrNotFetched) && v.from.fields["optional"] == true && v.before != nil {
		_, _ = m.resolve(*v.before) // Crossplane calls only a few times, so all that may be needed is asked for at once.
	}
	if err != nil {
		return nil, err
	}
	key := fieldpath.String(v.from.fields, "key")
	lack := fmt.Errorf("%w %s", requirement.ErrMissing, selector)
	for _, r := range resources {
		text, found := fieldpath.Get(r, "data", key).(string)
		reads := expr.Required
		if selector.Kind == "Secret" {
			data, err := requirement.SecretData(r)
			if err != nil || !utf8.Valid(data[key]) {
				return nil, fmt.Errorf("%s holds no text under %.80q", selector, key)
			}
			_, found = data[key]
			text, reads = string(data[key]), expr.RequiredSecret
		}
		if found {
			given := m.scope.AsGiven(expr.Text{{Text: text, Provenance: expr.Computed, Reads: reads}}, false)
			return &variable{name: v.name, at: v.at + ", from " + selector.String(), text: given}, nil
		}
		lack = fmt.Errorf("%s has no key %.80q", selector, key)
	}
	switch {
	case v.from.fields["optional"] != true:
		return nil, lack
	case v.before == nil:
		return nil, nil //nolint:nilnil // There is no variable.
	}
	return m.resolve(*v.before)
}
