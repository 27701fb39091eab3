package fieldpath

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Get returns what lies under v at a path of fields, or nil. v is a plain value
// or a *structpb.Struct. Of a Struct, only what is returned is converted: a
// request holds every observed resource, and a call reads few of their fields.
func Get(v any, fields ...string) any {
	if s, ok := v.(*structpb.Struct); ok {
		return value.FromProto(inStruct(s, fields))
	}
	for _, name := range fields {
		object, _ := v.(map[string]any)
		v = object[name]
	}
	return v
}

func inStruct(s *structpb.Struct, fields []string) *structpb.Value {
	if len(fields) == 0 {
		return structpb.NewStructValue(s)
	}
	for _, name := range fields[:len(fields)-1] {
		s = s.GetFields()[name].GetStructValue()
	}
	return s.GetFields()[fields[len(fields)-1]]
}

// String returns the string that Get finds, or "".
func String(v any, fields ...string) string {
	if s, ok := v.(*structpb.Struct); ok {
		return inStruct(s, fields).GetStringValue()
	}
	text, _ := Get(v, fields...).(string)
	return text
}

// List returns the list that Get finds, or nil.
func List(v any, fields ...string) []any {
	list, _ := Get(v, fields...).([]any)
	return list
}

// Object returns the map that Get finds, or nil.
func Object(v any, fields ...string) map[string]any {
	object, _ := Get(v, fields...).(map[string]any)
	return object
}

// Objects returns each map at a path of fields in a plain value. It passes
// through every entry of the lists on the way, and at the end.
func Objects(v any, fields ...string) []map[string]any {
	switch v := v.(type) {
	case []any:
		var found []map[string]any
		for _, entry := range v {
			found = append(found, Objects(entry, fields...)...)
		}
		return found
	case map[string]any:
		if len(fields) == 0 {
			return []map[string]any{v}
		}
		return Objects(v[fields[0]], fields[1:]...)
	}
	return nil
}

// EachText calls f with each string at a path of fields, and with a way to replace it. Like Objects, it passes through lists.
func EachText(v any, fields Fields, f func(text string, set func(string))) {
	last := len(fields) - 1
	for _, holder := range Objects(v, fields[:last]...) {
		if text, ok := holder[fields[last]].(string); ok {
			f(text, func(to string) { holder[fields[last]] = to })
		}
		list := List(holder, fields[last])
		for i, entry := range list {
			if text, ok := entry.(string); ok {
				f(text, func(to string) { list[i] = to })
			}
		}
	}
}
