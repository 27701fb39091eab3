package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// A converter turns an expression's result into a Value.
type converter struct {
	site *Site
	// binary lets bytes that are not UTF-8 pass, as a string.
	binary bool
	textOf func(ref.Val) Text
}

func (c converter) convert(v ref.Val) (Value, error) {
	data, err := c.data(v)
	_, isAnswer := v.(answer)
	_, isOptional := v.(*types.Optional)
	return Value{Data: data, Site: c.site, IsOptional: isOptional, isAnswer: isAnswer}, err
}

func (c converter) data(v ref.Val) (any, error) {
	switch v := v.(type) {
	case *types.Optional:
		if !v.HasValue() {
			return Absent{}, nil
		}
		return c.data(v.GetValue())
	case *types.Err:
		return nil, errors.New("holds a local that fails or waits; read single locals")
	case types.Null:
		return nil, nil //nolint:nilnil // Null is a value.
	case types.String:
		return c.textOf(v), nil
	case types.Bool, types.Int, types.Double:
		return v.Value(), nil
	case types.Uint:
		return c.data(v.ConvertToType(types.IntType))
	case types.Bytes:
		if !c.binary && !utf8.Valid(v) {
			return nil, errors.New("gives bytes that are not text; use base64.encode")
		}
		return c.data(types.String(v))
	case types.Timestamp, types.Duration:
		return c.data(v.ConvertToType(types.StringType))
	case answer:
		return c.list(v.Lister)
	case traits.Mapper:
		return c.object(v)
	case traits.Lister:
		return c.list(v)
	}
	return nil, fmt.Errorf("gives a value of type %s, which a resource cannot hold", v.Type().TypeName())
}

func (c converter) object(m traits.Mapper) (Object, error) {
	// The keys go in order first, so that an error is the same on every call.
	type key struct {
		value ref.Val
		text  Text
		name  string
	}
	var keys []key
	for it := m.Iterator(); it.HasNext() == types.True; {
		k := key{value: it.Next()}
		k.text = c.key(m, k.value)
		k.name = k.text.String()
		keys = append(keys, k)
	}
	slices.SortFunc(keys, func(a, b key) int { return strings.Compare(a.name, b.name) })

	object := make(Object, len(keys))
	for i, k := range keys {
		if i > 0 && k.name == keys[i-1].name {
			return nil, errors.New("gives a map with two keys that are the same as text")
		}
		field, err := c.convert(m.Get(k.value))
		if err != nil {
			return nil, err
		}
		field.IsInner = true
		object[i] = Field{Key: k.text, Value: field}
	}
	return object, nil
}

func (c converter) key(m traits.Mapper, key ref.Val) Text {
	if _, keysAreNames := m.(secretData); keysAreNames {
		return Text{{Text: stringOf(key), Provenance: Computed}}
	}
	if key.Type() != types.StringType {
		key = types.String(fmt.Sprint(key.Value()))
	}
	return c.textOf(key)
}

func (c converter) list(l traits.Lister) (List, error) {
	entries := entriesOf(l)
	list := make(List, len(entries))
	for i, entry := range entries {
		converted, err := c.convert(entry)
		if err != nil {
			return nil, err
		}
		converted.IsInner = true
		list[i] = converted
	}
	return list, nil
}
