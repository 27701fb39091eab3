package value

import (
	"math"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// Decode is proto.Unmarshal for a Struct. Most of a reconcile's time goes into reading the observed
// resources, and the library sets each of their fields by reflection, which takes three times as long.
func Decode(encoded []byte) (*structpb.Struct, error) {
	if s, ok := decodeStruct(encoded, maxDepth); ok {
		return s, nil
	}
	s := &structpb.Struct{}
	return s, proto.Unmarshal(encoded, s)
}

// maxDepth is that of any usual resource.
const maxDepth = 100

// These read only the form that encoders write: each field once and in order, and none that is unknown.

func decodeStruct(encoded []byte, depth int) (*structpb.Struct, bool) {
	s := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for len(encoded) > 0 {
		entry, rest, hasEntry := CutField(encoded, fieldEntry)
		key, afterKey, hasKey := CutField(entry, fieldKey)
		inner, afterValue, hasValue := CutField(afterKey, fieldValue)
		if !hasEntry || !hasKey || !hasValue || len(afterValue) > 0 || !utf8.Valid(key) {
			return nil, false
		}
		v := decodeValue(inner, depth)
		if v == nil {
			return nil, false
		}
		s.Fields[string(key)], encoded = v, rest
	}
	return s, true
}

func decodeValue(encoded []byte, depth int) *structpb.Value {
	number, kind, tag := protowire.ConsumeTag(encoded)
	if tag < 0 || depth == 0 || protowire.ConsumeFieldValue(number, kind, encoded[tag:]) != len(encoded)-tag {
		return nil
	}
	inner, _, hasInner := CutField(encoded, number)
	switch {
	case number == fieldString && hasInner && utf8.Valid(inner):
		return structpb.NewStringValue(string(inner))
	case number == fieldNumber && kind == protowire.Fixed64Type:
		bits, _ := protowire.ConsumeFixed64(encoded[tag:])
		return structpb.NewNumberValue(math.Float64frombits(bits))
	case number == fieldBool && kind == protowire.VarintType:
		bit, _ := protowire.ConsumeVarint(encoded[tag:])
		return structpb.NewBoolValue(bit != 0)
	case number == fieldNull && kind == protowire.VarintType && encoded[tag] == 0:
		return structpb.NewNullValue()
	case number == fieldStruct && hasInner:
		if s, ok := decodeStruct(inner, depth-1); ok {
			return structpb.NewStructValue(s)
		}
	case number == fieldList && hasInner:
		return decodeList(inner, depth-1)
	}
	return nil
}

func decodeList(encoded []byte, depth int) *structpb.Value {
	list := &structpb.ListValue{}
	for len(encoded) > 0 {
		inner, rest, _ := CutField(encoded, fieldEntry)
		v := decodeValue(inner, depth)
		if v == nil {
			return nil
		}
		list.Values, encoded = append(list.Values, v), rest
	}
	return structpb.NewListValue(list)
}

// CutField returns the content of a message's first field, if that has a number and a length.
func CutField(message []byte, number protowire.Number) (inner, rest []byte, ok bool) {
	found, kind, tag := protowire.ConsumeTag(message)
	if tag < 0 || found != number || kind != protowire.BytesType {
		return nil, message, false
	}
	inner, size := protowire.ConsumeBytes(message[tag:])
	if size < 0 {
		return nil, message, false
	}
	return inner, message[tag+size:], true
}
