package value

import (
	"bytes"
	"fmt"
	"math"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
)

// These functions write and edit a structpb.Struct in protobuf's encoding. Going
// through the decoded form takes many times as long. They trust the bytes.
//
// A Struct is a row of entries, each with a key and a Value. A list is a row of Values.

// The numbers of the fields in struct.proto.
const (
	fieldEntry  protowire.Number = 1 // Of a Struct or a list.
	fieldKey    protowire.Number = 1
	fieldValue  protowire.Number = 2
	fieldNull   protowire.Number = 1 // Of a Value, as are those below.
	fieldNumber protowire.Number = 2
	fieldString protowire.Number = 3
	fieldBool   protowire.Number = 4
	fieldStruct protowire.Number = 5
	fieldList   protowire.Number = 6
)

// next splits off a message's first field. Inner is its content, if it has a length.
func next(message []byte) (number protowire.Number, field, inner, rest []byte) {
	number, kind, tag := protowire.ConsumeTag(message)
	var size int
	if kind == protowire.BytesType {
		inner, size = protowire.ConsumeBytes(message[tag:])
	} else {
		size = protowire.ConsumeFieldValue(number, kind, message[tag:])
	}
	return number, message[:tag+size], inner, message[tag+size:]
}

// appendField appends a field whose content write appends.
func appendField(out []byte, number protowire.Number, write func([]byte) []byte) []byte {
	out = beginField(out, number)
	return endField(write(out), len(out))
}

// beginField leaves one byte for the length, which is enough for most.
func beginField(out []byte, number protowire.Number) []byte {
	return append(protowire.AppendTag(out, number, protowire.BytesType), 0)
}

// endField puts in the length of a content that begins at start.
func endField(out []byte, start int) []byte {
	length := uint64(len(out) - start) //nolint:gosec // It is no less than zero.
	if more := protowire.SizeVarint(length) - 1; more > 0 {
		out = append(out, make([]byte, more)...)
		copy(out[start+more:], out[start:])
	}
	protowire.AppendVarint(out[:start-1], length)
	return out
}

// Encode returns the encoding of what ToStruct gives.
func Encode(object map[string]any) ([]byte, error) {
	if err := checkExact(object); err != nil {
		return nil, err
	}
	var e encoder
	encoded := e.object(make([]byte, 0, 256), object)
	return bytes.Clone(encoded), e.err // A cache may keep it, and is not to hold the spare room.
}

type encoder struct{ err error }

func (e *encoder) object(out []byte, object map[string]any) []byte {
	for key, field := range object {
		out = appendField(out, fieldEntry, func(out []byte) []byte { return e.value(e.text(out, fieldKey, key), fieldValue, field) })
	}
	return out
}

func (e *encoder) text(out []byte, number protowire.Number, text string) []byte {
	if !utf8.ValidString(text) {
		e.err = errNotUTF8
	}
	return protowire.AppendString(protowire.AppendTag(out, number, protowire.BytesType), text)
}

func (e *encoder) value(out []byte, number protowire.Number, v any) []byte {
	if whole, ok := v.(int64); ok {
		v = float64(whole)
	}
	return appendField(out, number, func(out []byte) []byte {
		switch v := v.(type) {
		case nil:
			return protowire.AppendVarint(protowire.AppendTag(out, fieldNull, protowire.VarintType), 0)
		case float64:
			return protowire.AppendFixed64(protowire.AppendTag(out, fieldNumber, protowire.Fixed64Type), math.Float64bits(v))
		case string:
			return e.text(out, fieldString, v)
		case bool:
			return protowire.AppendVarint(protowire.AppendTag(out, fieldBool, protowire.VarintType), protowire.EncodeBool(v))
		case map[string]any:
			return appendField(out, fieldStruct, func(out []byte) []byte { return e.object(out, v) })
		case []any:
			return appendField(out, fieldList, func(out []byte) []byte {
				for _, entry := range v {
					out = e.value(out, fieldEntry, entry)
				}
				return out
			})
		}
		e.err = fmt.Errorf("holds a value of type %T", v)
		return out
	})
}

// AppendMapped appends an encoded Struct to out, with change applied to each string value that has a part.
// That must return a value which Encode accepts, or LeftOut for a field.
func AppendMapped(out, encoded, part []byte, change func(string) any) []byte {
	return (&mapper{part: part, change: change}).message(out, encoded, inStruct)
}

type mapper struct {
	part   []byte
	change func(string) any
	// leavesOut is set while the entry that is being copied is to go.
	leavesOut bool
}

// LeftOut is the value of a field that is not to be there.
type LeftOut struct{}

// MayHaveEmptyMap is HasEmptyMap for an encoded Struct. A string's bytes can make it true.
func MayHaveEmptyMap(encoded []byte) bool { return bytes.Contains(encoded, emptyMapField) }

var emptyMapField = new(encoder).value(nil, fieldValue, map[string]any{})

// A level is a kind of message.
type level int

const (
	inStruct level = iota
	inEntry
	inList
	inValue
)

// message copies a message, and goes into only the fields that hold the part.
func (m *mapper) message(out, message []byte, in level) []byte {
	for at := bytes.Index(message, m.part); at >= 0 && len(message) > 0; at = bytes.Index(message, m.part) {
		number, field, inner, rest := next(message)
		for ; len(message)-len(rest) <= at; number, field, inner, rest = next(rest) {
			out = append(out, field...)
		}
		if message = rest; inner == nil || in == inEntry && number == fieldKey {
			out = append(out, field...)
			continue
		}
		if in == inEntry || in == inList {
			if kind, _, text, _ := next(inner); kind == fieldString {
				changed := m.change(string(text))
				if _, leftOut := changed.(LeftOut); leftOut {
					m.leavesOut = in == inEntry
				} else {
					out = new(encoder).value(out, number, changed)
				}
				continue
			}
		}
		before := len(out)
		out = beginField(out, number)
		start := len(out)
		switch {
		case in == inStruct:
			out = m.message(out, inner, inEntry)
		case in != inValue:
			out = m.message(out, inner, inValue)
		case number == fieldStruct:
			out = m.message(out, inner, inStruct)
		default:
			out = m.message(out, inner, inList)
		}
		if out = endField(out, start); m.leavesOut {
			out, m.leavesOut = out[:before], false
		}
	}
	return append(out, message...)
}
