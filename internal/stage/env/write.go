package env

import (
	"fmt"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/dollar"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A spelling returns the string that a variable is written as.
type spelling func(variable) string

func asItIs(v variable) string { return v.text.String() }

// inContainer is for a merge into a container. The process gets a value that
// has an expression in it byte for byte, so a claim cannot read another variable.
func inContainer(v variable) string {
	if v.isPlain {
		return v.text.String()
	}
	return atContainerPath(variable{text: expr.Text{{Text: v.text.String(), Origin: expr.Computed}}})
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
	out := make(map[string]any, len(own)+len(m.variables))
	for _, name := range value.Keys(own) {
		if own[name] == nil || m.wins(t, name, true) {
			continue
		}
		text, err := value.Text(own[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.show(name), err)
		}
		out[name] = text
	}
	for name, v := range m.variables {
		if m.wins(t, name, own[name] != nil) && !v.removed {
			out[name] = v.text.String()
		}
	}
	return out, nil
}

// intoList does the same for pairs. Their order matters, so each is replaced
// in place, and new ones go to the end. List tells it from t's other lists.
func (m *merge) intoList(t *target, list string, present any, spell spelling) ([]any, error) {
	own := fieldpath.List(present)
	if own == nil && present != nil {
		return nil, fmt.Errorf("its variables are %s, want a list of {name, value}", value.Describe(present))
	}
	var out []any
	seen := map[string]bool{}
	for i, entry := range own {
		pair, name := fieldpath.Object(entry), fieldpath.String(entry, "name")
		if name == "" {
			return nil, fmt.Errorf("entry %d of its variables has no name", i)
		}
		seen[name] = true
		if v := m.variables[name]; m.wins(t, name, true) {
			if !v.removed {
				out = append(out, map[string]any{"name": name, "value": spell(v)})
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
	if t.appended[list] == nil {
		t.appended[list] = map[string]bool{}
	}
	for _, name := range value.Keys(m.variables) {
		if v := m.variables[name]; !seen[name] && m.wins(t, name, false) && !v.removed {
			out = append(out, map[string]any{"name": name, "value": spell(v)})
			t.appended[list][name] = true
		}
	}
	return inReadingOrder(out, t.appended[list]), nil
}

// wins reports whether the merge's variable replaces the one that is present on
// the resource, if any. It notes the winner, for `render --explain`.
func (m *merge) wins(t *target, name string, present bool) bool {
	v, merged := m.variables[name]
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
		t.Variables[name] = "removed by " + v.source
	default:
		t.Variables[name] = v.source
	}
	return true
}
