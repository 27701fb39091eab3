package value

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"
)

// Sum is the same for equal Structs only. Their encodings will not do, as those have the fields in any order.
func Sum(s *structpb.Struct) [sha256.Size]byte {
	h := sha256.New()
	d := digester{bufio.NewWriterSize(h, 512)}
	d.object(s)
	_ = d.Flush() // Writing to a hash cannot fail.
	return [sha256.Size]byte(h.Sum(nil))
}

// A digester writes each value after its type and its length, so that no two can run together.
type digester struct{ *bufio.Writer }

func (d digester) head(kind byte, number uint64) {
	_, _ = d.Write(binary.AppendUvarint(append(d.AvailableBuffer(), kind), number))
}

func (d digester) text(text string) {
	d.head('"', uint64(len(text)))
	_, _ = d.WriteString(text)
}

func (d digester) object(s *structpb.Struct) {
	d.head('{', uint64(len(s.GetFields())))
	for _, key := range Keys(s.GetFields()) {
		d.text(key)
		d.value(s.GetFields()[key])
	}
}

func (d digester) value(v *structpb.Value) {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		d.text(kind.StringValue)
	case *structpb.Value_NumberValue:
		d.head('#', math.Float64bits(kind.NumberValue))
	case *structpb.Value_BoolValue:
		d.head('?', protowire.EncodeBool(kind.BoolValue))
	case *structpb.Value_StructValue:
		d.object(kind.StructValue)
	case *structpb.Value_ListValue:
		d.head('[', uint64(len(kind.ListValue.GetValues())))
		for _, entry := range kind.ListValue.GetValues() {
			d.value(entry)
		}
	default:
		d.head('~', 0)
	}
}
