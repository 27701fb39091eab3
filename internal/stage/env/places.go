package env

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A place is where one resource takes a merge's variables.
type place struct {
	// fields is a path at or above the variables.
	fields fieldpath.Fields
	write  func() error
}

// placeIn returns where t takes the merge's variables, if that is known.
func (m *merge) placeIn(t *target) (place, bool) {
	if m.ToFieldPath != "" {
		path, err := fieldpath.Parse(m.ToFieldPath)
		if err != nil {
			return place{write: func() error { return fmt.Errorf("toFieldPath: %w", err) }}, true
		}
		return place{path.Fields(), func() error { return m.intoField(t, path) }}, true
	}
	if isLambda(t) {
		return place{environmentPath(t), func() error { return m.intoLambda(t) }}, true
	}
	for _, template := range kinds.PodTemplates(t.GroupKind(), t.podTemplate) {
		if pod := fieldpath.Object(t.object(), template.Child("spec")...); len(fieldpath.List(pod, "containers")) > 0 {
			return place{fieldpath.Fields{"spec"}, func() error { return m.intoPod(t, pod) }}, true
		}
	}
	return place{}, false
}

func (m *merge) intoPod(t *target, pod map[string]any) error {
	var names []string
	for _, entry := range slices.Concat(fieldpath.List(pod, "containers"), fieldpath.List(pod, "initContainers")) {
		container, name := fieldpath.Object(entry), fieldpath.String(entry, "name")
		if container == nil || m.Container != "" && name != m.Container {
			names = append(names, name)
			continue
		}
		list, err := m.intoList(t, "container "+name, container["env"], inContainer)
		container["env"] = list
		if len(list) == 0 {
			delete(container, "env")
		}
		return err
	}
	return fmt.Errorf("has no container %s, only %s", m.Container, value.Some(names))
}

// intoField merges at toFieldPath. With no variables the field is removed, as
// the API server refuses an apply that empties a map.
func (m *merge) intoField(t *target, path fieldpath.Path) error {
	isOurs := func(name string) bool { return strings.HasPrefix(name, v1beta1.AnnotationPrefix) }
	if path.Fields().Equal(fieldpath.Fields{"metadata", "annotations"}) && slices.ContainsFunc(value.Keys(m.variables), isOurs) {
		return fmt.Errorf("%s: a variable cannot set or remove an annotation under %s", m.ToFieldPath, v1beta1.AnnotationPrefix)
	}
	spell := asItIs
	if slices.ContainsFunc(kinds.ContainerEnvs(t.GroupKind(), t.podTemplate), path.Fields().Equal) {
		spell = atContainerPath
	}
	_, err := fieldpath.Update(t.object(), path, func(present any) (any, error) {
		if m.Format == v1beta1.FormatNameValue {
			list, err := m.intoList(t, m.ToFieldPath, present, spell)
			if len(list) == 0 {
				return nil, err
			}
			return list, err
		}
		object, err := m.intoMap(t, present)
		if len(object) == 0 {
			return nil, err
		}
		return object, err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", m.ToFieldPath, err)
	}
	return nil
}
