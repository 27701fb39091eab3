package fieldpath

import (
	"fmt"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Ensure returns the map at a path of fields. It puts an empty map in the place
// of anything else on the way.
func Ensure(object map[string]any, fields ...string) map[string]any {
	for _, name := range fields {
		if Object(object, name) == nil {
			object[name] = map[string]any{}
		}
		object = Object(object, name)
	}
	return object
}

// Update returns v with change applied at path. It creates the fields on the
// way, unless change returns nil, which removes the last one.
func Update(v any, path Path, change func(any) (any, error)) (any, error) {
	if len(path) == 0 {
		return change(v)
	}
	element, object, list := path[0], Object(v), List(v)
	if v != nil && (element.Op == Field && object == nil || element.Op != Field && list == nil) {
		return nil, fmt.Errorf("cannot look for %s in %s", element, value.Describe(v))
	}
	if element.Op != Field {
		return updateEntries(v, path, change)
	}
	name := Unquote(element.Name)
	field, err := Update(object[name], path[1:], change)
	switch {
	case field == nil:
		delete(object, name)
	case object == nil:
		v = map[string]any{name: field}
	default:
		object[name] = field
	}
	return v, err
}

func updateEntries(v any, path Path, change func(any) (any, error)) (any, error) {
	list, found := List(v), false
	if path[0].Op == Index && path[0].Index == len(list) {
		entry, err := Update(nil, path[1:], change)
		if entry == nil {
			return v, err
		}
		return append(list, entry), err
	}
	for i := range list {
		if !path[0].selects(list[i], i) {
			continue
		}
		found = true
		entry, err := Update(list[i], path[1:], change)
		if err != nil {
			return nil, err
		}
		if entry != nil {
			list[i] = entry
		}
	}
	if !found {
		return nil, fmt.Errorf("no entry matches %s", path[0])
	}
	return list, nil
}

// Copy returns to with from's value at path, wherever from has one. List
// entries pair by their name, and those with none by their position.
func Copy(to, from any, path Path) any {
	if from == nil {
		return to
	}
	if len(path) == 0 {
		return from
	}
	element, rest := path[0], path[1:]
	if element.Op == Field {
		name, object := Unquote(element.Name), Object(to)
		copied := Copy(object[name], Get(from, name), rest)
		switch {
		case copied != nil && object != nil:
			object[name] = copied
		case copied != nil && to == nil:
			return map[string]any{name: copied}
		}
		return to
	}

	entries, seen := List(to), map[string]int{}
	for i, entry := range entries {
		name := String(entry, "name")
		if element.selects(entry, i) {
			entries[i] = Copy(entry, nthNamed(List(from), name, seen[name]), rest)
		}
		seen[name]++
	}
	return to
}

func nthNamed(entries []any, name string, n int) any {
	for _, entry := range entries {
		if String(entry, "name") != name {
			continue
		}
		if n == 0 {
			return entry
		}
		n--
	}
	return nil
}
