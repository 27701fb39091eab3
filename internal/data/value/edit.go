package value

import (
	"cmp"

	"google.golang.org/protobuf/encoding/protowire"
)

// spare is room for an encoded Struct to grow when it is edited.
const spare = 64

// Edited returns an encoded Struct with the field at a path changed. Change gets an object that has that field, and no other.
func Edited(encoded []byte, path []string, change func(object map[string]any)) ([]byte, error) {
	var e encoder
	edited := e.edit(make([]byte, 0, len(encoded)+spare), encoded, path, change)
	return edited, e.err
}

func (e *encoder) edit(out, encoded []byte, path []string, change func(object map[string]any)) []byte {
	out, entry := appendOthers(out, encoded, path[0])
	if inner, isStruct := structIn(entry); isStruct && len(path) > 1 {
		return appendStruct(out, path[0], func(out []byte) []byte {
			return e.edit(out, inner, path[1:], func(object map[string]any) { change(map[string]any{path[0]: object}) })
		})
	}
	object := map[string]any{}
	if len(entry) > 0 {
		decoded, err := Decode(entry)
		object, e.err = FromStruct(decoded), err
	}
	change(object)
	e.err = cmp.Or(e.err, checkExact(object))
	return e.object(out, object)
}

// WithStruct is With for encoded Structs.
func WithStruct(encoded, inner []byte, path ...string) []byte {
	return appendWith(make([]byte, 0, len(encoded)+len(inner)+spare), encoded, inner, path)
}

func appendWith(out, encoded, inner []byte, path []string) []byte {
	if len(path) == 0 {
		return append(out, inner...)
	}
	out, entry := appendOthers(out, encoded, path[0])
	below, _ := structIn(entry)
	return appendStruct(out, path[0], func(out []byte) []byte { return appendWith(out, below, inner, path[1:]) })
}

// appendOthers appends the entries of an encoded Struct, but for the one with a key, which it returns.
func appendOthers(out, encoded []byte, key string) (_, entry []byte) {
	for len(encoded) > 0 {
		_, field, inner, rest := next(encoded)
		if _, _, name, _ := next(inner); string(name) == key {
			entry = field
		} else {
			out = append(out, field...)
		}
		encoded = rest
	}
	return out, entry
}

// structIn returns the encoded Struct that is the value of an entry, if that is one.
func structIn(entry []byte) (encoded []byte, ok bool) {
	inner, _, _ := CutField(entry, fieldEntry)
	_, afterKey, _ := CutField(inner, fieldKey)
	v, _, _ := CutField(afterKey, fieldValue)
	encoded, _, ok = CutField(v, fieldStruct)
	return encoded, ok
}

// appendStruct appends an entry whose value is the Struct that write appends.
func appendStruct(out []byte, key string, write func([]byte) []byte) []byte {
	return appendField(out, fieldEntry, func(out []byte) []byte {
		out = protowire.AppendString(protowire.AppendTag(out, fieldKey, protowire.BytesType), key)
		return appendField(out, fieldValue, func(out []byte) []byte { return appendField(out, fieldStruct, write) })
	})
}
