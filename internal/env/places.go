package env

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/compose"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// writerFor returns what merges into r, or nil if r has no known place.
func (m *merge) writerFor(r *compose.Resource, podTemplate []string) func(*compose.Resource) error {
	if m.ToFieldPath != "" {
		return m.intoField
	}
	if isLambda(r) {
		return m.intoLambda
	}
	templates := [][]string{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}}
	if podTemplate != nil {
		templates = [][]string{podTemplate}
	} else if r.Group == "" && r.Kind == "Pod" {
		templates = [][]string{{}}
	}
	for _, path := range templates {
		if pod := fieldpath.Get(fieldpath.Get(r.Object(), path...), "spec"); len(fieldpath.List(pod, "containers")) > 0 {
			return func(r *compose.Resource) error { return m.intoPod(r, pod) }
		}
	}
	return nil
}

func (m *merge) intoPod(r *compose.Resource, pod any) error {
	var names []string
	for _, entry := range slices.Concat(fieldpath.List(pod, "containers"), fieldpath.List(pod, "initContainers")) {
		container, name := fieldpath.Object(entry), fieldpath.String(entry, "name")
		if container == nil || m.Container != "" && name != m.Container {
			names = append(names, name)
			continue
		}
		list, err := m.intoList(r, container["env"], literalForKubernetes)
		if container["env"] = list; len(list) == 0 {
			delete(container, "env")
		}
		return err
	}
	return fmt.Errorf("has no container %s, only %s", m.Container, value.Some(names))
}

// literalForKubernetes escapes what the kubelet would expand, so that the
// process gets the text as it is, and a claim cannot read another variable.
func literalForKubernetes(v variable) string {
	if v.verbatim {
		return v.text
	}
	var b strings.Builder
	for i := range len(v.text) {
		if strings.HasPrefix(v.text[i:], "$$") || strings.HasPrefix(v.text[i:], "$(") {
			b.WriteByte('$')
		}
		b.WriteByte(v.text[i])
	}
	return b.String()
}

// intoMap returns a map's own variables, coerced, and merged with m's.
func (m *merge) intoMap(r *compose.Resource, present any) (map[string]any, error) {
	own := fieldpath.Object(present)
	if own == nil && present != nil {
		return nil, fmt.Errorf("its variables are %s, want a map; for a list, set format: NameValue with toFieldPath", value.Describe(present))
	}
	out := make(map[string]any, len(own)+len(m.variables))
	for _, name := range value.Keys(own) {
		if own[name] == nil || m.wins(r, name, true) {
			continue
		}
		text, err := value.Text(own[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		out[name] = text
	}
	for name, v := range m.variables {
		if m.wins(r, name, own[name] != nil) && !v.removed {
			out[name] = v.text
		}
	}
	return out, nil
}

// intoList does the same for pairs. Their order matters, so each is replaced
// in place, and new ones go to the end.
func (m *merge) intoList(r *compose.Resource, present any, spell func(variable) string) ([]any, error) {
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
		if v := m.variables[name]; m.wins(r, name, true) {
			if !v.removed {
				out = append(out, map[string]any{"name": name, "value": spell(v)})
			}
			continue
		}
		if pair["value"] != nil {
			text, err := value.Text(pair["value"])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			pair["value"] = text
		}
		out = append(out, pair)
	}
	for _, name := range value.Keys(m.variables) {
		if v := m.variables[name]; !seen[name] && m.wins(r, name, false) && !v.removed {
			out = append(out, map[string]any{"name": name, "value": spell(v)})
		}
	}
	return out, nil
}
