package env

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// cloudPlaceIn returns the place that the entry of t's kind gives, if t has that.
func (m *merge) cloudPlaceIn(t *target) (place, bool) {
	for _, v := range m.options.Kinds.Variables(t.GroupKind()) {
		path := fieldpath.Fields(strings.Split(v.Block+v.Containers, "."))
		parents, last := fieldpath.Objects(t.object(), path[:len(path)-1]...), path[len(path)-1]
		if len(parents) == 0 || parents[0][last] == nil {
			continue
		}
		switch parent := parents[0]; {
		case v.InJSON:
			return place{path, func() error { return m.intoJSON(t, parent, last, v) }}, true
		case v.Containers != "":
			return place{path, func() error { return m.intoContainer(t, fieldpath.List(parent, last), v.List, listOf(v)) }}, true
		case len(fieldpath.Objects(parent, last)) > 0:
			return place{path, func() error { return m.intoBlock(t, fieldpath.Objects(parent, last)[0], strings.Split(v.Map, ".")) }}, true
		}
	}
	return place{}, false
}

func listOf(v kinds.Variables) list {
	l := list{spell: asItIs, secretsField: v.Secrets}
	if v.Expands {
		l.spell = inContainer
	}
	return l
}

// intoBlock merges into the map at a path. Upjet's first cluster-scoped version has each block as a list of one.
func (m *merge) intoBlock(t *target, block map[string]any, path fieldpath.Fields) error {
	if m.Container != "" {
		return errors.New("has no containers; remove container")
	}
	var elements fieldpath.Path
	for i, name := range path {
		elements = append(elements, fieldpath.Element{Op: fieldpath.Field, Name: name})
		if i < len(path)-1 && t.Version == "v1beta1" && t.Group == kinds.Unscoped(t.Group) {
			elements = append(elements, fieldpath.Element{Op: fieldpath.Index, Name: "0"})
		}
	}
	return m.intoMapAt(t, block, elements)
}

// intoJSON merges into containers that a field holds as text.
func (m *merge) intoJSON(t *target, parent map[string]any, field string, v kinds.Variables) error {
	var containers []any
	decoder := json.NewDecoder(strings.NewReader(fieldpath.String(parent, field)))
	decoder.UseNumber()
	if decoder.Decode(&containers) != nil || decoder.More() {
		return errors.New(field + " must be a string that holds a JSON list") // The library's error would quote it.
	}
	if err := m.intoContainer(t, containers, v.List, listOf(v)); err != nil {
		return err
	}
	text, err := value.Text(containers)
	parent[field] = text
	return err
}
