package value

import (
	"errors"
	"maps"
	"math"

	"google.golang.org/protobuf/types/known/structpb"
)

// FromProto returns v as a plain value. Every number is a float on the wire, so
// whole ones become int64 here, as CEL and Kubernetes' libraries expect.
func FromProto(v *structpb.Value) any {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_NumberValue:
		if n := kind.NumberValue; n == math.Trunc(n) && math.Abs(n) < MaxExact {
			return int64(n)
		}
		return kind.NumberValue
	case *structpb.Value_StructValue:
		return FromStruct(kind.StructValue)
	case *structpb.Value_ListValue:
		list := make([]any, len(kind.ListValue.GetValues()))
		for i, entry := range kind.ListValue.GetValues() {
			list[i] = FromProto(entry)
		}
		return list
	}
	return v.AsInterface()
}

// FromStruct is FromProto for an object. It never returns nil.
func FromStruct(s *structpb.Struct) map[string]any {
	object := make(map[string]any, len(s.GetFields()))
	for name, field := range s.GetFields() {
		object[name] = FromProto(field)
	}
	return object
}

var errNotUTF8 = errors.New("holds text that is not UTF-8")

// ToStruct converts an object for the wire, and refuses to round an integer.
func ToStruct(object map[string]any) (*structpb.Struct, error) {
	if err := checkExact(object); err != nil {
		return nil, err
	}
	s, err := structpb.NewStruct(object)
	if err != nil {
		return nil, errNotUTF8 // Protobuf's error quotes the text.
	}
	return s, nil
}

func checkExact(v any) error {
	switch v := v.(type) {
	case int64:
		if v >= MaxExact || v <= -MaxExact {
			return ErrRounded
		}
	case []any:
		for i, entry := range v {
			if err := checkExact(entry); err != nil {
				return InEntry(i, err)
			}
		}
	case map[string]any:
		// The message must be the same on every call, so the first key in order is named.
		var first string
		var failure error
		for key, field := range v {
			if err := checkExact(field); err != nil && (failure == nil || key < first) {
				first, failure = key, InField(key, err)
			}
		}
		return failure
	}
	return nil
}

// StructAt returns the object at a path of s, or nil.
func StructAt(s *structpb.Struct, path ...string) *structpb.Struct {
	for _, name := range path {
		s = s.GetFields()[name].GetStructValue()
	}
	return s
}

// With returns s with an object at a path, or without that field for nil. It shares all else with s.
func With(s, inner *structpb.Struct, path ...string) *structpb.Struct {
	if len(path) == 0 {
		return inner
	}
	fields := make(map[string]*structpb.Value, len(s.GetFields())+1)
	maps.Copy(fields, s.GetFields())
	if inner = With(StructAt(s, path[0]), inner, path[1:]...); inner == nil {
		delete(fields, path[0])
	} else {
		fields[path[0]] = structpb.NewStructValue(inner)
	}
	return &structpb.Struct{Fields: fields}
}
