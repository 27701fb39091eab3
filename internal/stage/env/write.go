package env

import (
	"fmt"
	"maps"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// A spelling returns the string that a variable is written as.
type spelling func(variable) string

func asItIs(v variable) string { return v.text.String() }

// inContainer is for a merge into a container. The process gets a value that
// has an expression in it byte for byte, so a claim cannot read another variable but through expandable().
func inContainer(v variable) string {
	if v.isPlain {
		return v.text.String()
	}
	v.text = slices.Clone(v.text)
	for i := range v.text {
		v.text[i].Provenance = expr.Computed
	}
	return atContainerPath(v)
}

// atContainerPath is for a toFieldPath that leads to a container's env. As in a
// patch, the Composition's own $(NAME) works beside an expression.
func atContainerPath(v variable) string { return dollar.Escape(v.text.String(), v.text.Dollars()) }

// intoMap returns a map's own variables, coerced, and merged with m's.
func (m *merge) intoMap(t *target, present any) (map[string]any, error) {
	own := fieldpath.Object(present)
	if own == nil && present != nil {
		return nil, fmt.Errorf("its variables are %s, want a map; for a list, set format: NameValue with toFieldPath", value.Describe(present))
	}
	all, err := m.values()
	if err != nil {
		return nil, err
	}
	if err := m.written.add(all.size(inMap)); err != nil {
		return nil, err
	}
	out := make(map[string]any, len(own)+len(all))
	for _, name := range value.Keys(own) {
		if own[name] == nil || m.wins(t, all, name, true) {
			continue
		}
		text, err := value.Text(own[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.show(name), err)
		}
		out[name] = text
	}
	for name, v := range all {
		if m.wins(t, all, name, own[name] != nil) && !v.removed {
			out[name] = v.text.String()
		}
	}
	return out, nil
}

// A list is a place for pairs.
type list struct {
	// id tells it from the resource's other lists.
	id    string
	spell spelling
	// isContainers is set for a Kubernetes container's, which takes valueFrom. Namespace is that container's.
	isContainers bool
	namespace    string
	// secrets are the variables that the container takes from a secret store, in the field secretsField.
	secretsField string
	secrets      []map[string]any
}

// intoList does the same for pairs. Their order matters, so each is replaced
// in place, and new ones go to the end.
func (m *merge) intoList(t *target, present any, l list) ([]any, error) {
	own := fieldpath.List(present)
	if own == nil && present != nil {
		return nil, fmt.Errorf("its variables are %s, want a list of {name, value}", value.Describe(present))
	}
	all, err := m.variablesFor(l)
	if err != nil {
		return nil, err
	}
	if err := m.written.add(all.size(inList)); err != nil {
		return nil, err
	}
	for _, secret := range l.secrets {
		name := fieldpath.String(secret, "name")
		if v, merged := all[name]; merged && !v.removed && m.OnConflict != v1beta1.OnConflictKeep {
			return nil, fmt.Errorf("%s: %s is one of the container's %s too; rename the variable", v.at, forMessage(v.name), l.secretsField)
		}
		all = maps.Clone(all)
		delete(all, name)
	}
	var out []any
	seen := map[string]bool{}
	for i, entry := range own {
		pair, name := fieldpath.Object(entry), fieldpath.String(entry, "name")
		if name == "" {
			return nil, fmt.Errorf("entry %d of its variables has no name", i)
		}
		seen[name] = true
		if v := all[name]; m.wins(t, all, name, true) {
			if !v.removed {
				out = append(out, l.pair(name, v))
			}
			continue
		}
		if pair["value"] != nil {
			text, err := value.Text(pair["value"])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", t.show(name), err)
			}
			pair["value"] = text
		}
		out = append(out, pair)
	}
	if t.appended[l.id] == nil {
		t.appended[l.id] = map[string]bool{}
	}
	for _, name := range value.Keys(all) {
		if v := all[name]; !seen[name] && m.wins(t, all, name, false) && !v.removed {
			out = append(out, l.pair(name, v))
			t.appended[l.id][name] = true
		}
	}
	return inReadingOrder(out, t.appended[l.id]), nil
}

// variablesFor returns the merge's variables as a list can take them.
func (m *merge) variablesFor(l list) (variables, error) {
	if !l.isContainers {
		return m.values()
	}
	for _, name := range m.variables.withValueFrom() {
		if err := m.checkNamespace(m.variables[name], l.namespace); err != nil {
			return nil, err
		}
	}
	return m.variables, nil
}

func (l list) pair(name string, v variable) map[string]any {
	if v.from != nil {
		return map[string]any{"name": name, "valueFrom": map[string]any{string(v.from.field): v.from.fields}}
	}
	return map[string]any{"name": name, "value": l.spell(v)}
}

// wins reports whether the merge's variable replaces the one that is present on
// the resource, if any. It notes the winner, for `render --explain`.
func (m *merge) wins(t *target, all variables, name string, present bool) bool {
	v, merged := all[name]
	if v.name.IsSecret() {
		t.secretNames[name] = v.name
	}
	name = t.show(name)
	switch {
	case !merged || present && m.OnConflict == v1beta1.OnConflictKeep:
		if present && t.Variables[name] == "" {
			t.Variables[name] = "the resource itself"
		}
		return false
	case v.removed:
		t.Variables[name] = "removed by " + v.at
	default:
		t.Variables[name] = v.at
	}
	return true
}
