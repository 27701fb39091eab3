package env

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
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
	workload, gk := t.object(), t.GroupKind()
	if kinds.IsObject(gk) && m.options.Kinds.Of(gk).PodTemplate == nil {
		workload = fieldpath.Object(workload, "spec", "forProvider", "manifest")
		gk = resource.KindOf(workload).GroupKind()
	}
	for _, template := range m.options.Kinds.PodTemplates(gk) {
		if pod := fieldpath.Object(workload, template.Child("spec")...); len(fieldpath.List(pod, "containers")) > 0 {
			containers := slices.Concat(fieldpath.List(pod, "containers"), fieldpath.List(pod, "initContainers"))
			return place{fieldpath.Fields{"spec"}, func() error { return m.intoContainer(t, containers, "env", m.containersList(t, inContainer)) }}, true
		}
	}
	return m.cloudPlaceIn(t)
}

// containersList describes the env of a Kubernetes container in t.
func (m *merge) containersList(t *target, spell spelling) list {
	namespace := cmp.Or(m.options.Home.In(t.Cluster).XR, t.Live.Namespace, t.Namespace)
	if kinds.IsObject(t.GroupKind()) {
		namespace = resource.NamespaceOf(fieldpath.Get(t.object(), "spec", "forProvider", "manifest"))
	}
	return list{spell: spell, isContainers: true, namespace: namespace}
}

// intoContainer merges into a field of the container that the merge names, or of the first.
func (m *merge) intoContainer(t *target, containers []any, field string, l list) error {
	var names []string
	for _, entry := range containers {
		container, name := fieldpath.Object(entry), fieldpath.String(entry, "name")
		if container == nil || m.Container != "" && name != m.Container {
			names = append(names, name)
			continue
		}
		l.id, l.secrets = "container "+name, fieldpath.Objects(container, l.secretsField)
		pairs, err := m.intoList(t, container[field], l)
		if err != nil {
			return err
		}
		container[field] = pairs
		if len(pairs) == 0 {
			delete(container, field)
		}
		return nil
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
	var err error
	if m.Format == v1beta1.FormatNameValue {
		err = m.intoListAt(t, path)
	} else {
		err = m.intoMapAt(t, t.object(), path)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", m.ToFieldPath, err)
	}
	return nil
}

func (m *merge) intoListAt(t *target, path fieldpath.Path) error {
	l := list{spell: asItIs}
	isEnv := func(containers fieldpath.Fields) bool { return containers.Child("env").Equal(path.Fields()) }
	if slices.ContainsFunc(m.options.Kinds.Containers(t.GroupKind()), isEnv) {
		l = m.containersList(t, atContainerPath)
	}
	l.id = m.ToFieldPath
	_, err := fieldpath.Update(t.object(), path, func(present any) (any, error) {
		pairs, err := m.intoList(t, present, l)
		if len(pairs) == 0 {
			return nil, err
		}
		return pairs, err
	})
	return err
}

func (m *merge) intoMapAt(t *target, object map[string]any, path fieldpath.Path) error {
	_, err := fieldpath.Update(object, path, func(present any) (any, error) {
		merged, err := m.intoMap(t, present)
		if len(merged) == 0 {
			return nil, err
		}
		return merged, err
	})
	return err
}
