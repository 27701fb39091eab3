package server

import (
	"errors"
	"unicode/utf8"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// forWire returns a Struct that marshals as the content, and is good for nothing else.
//
// A build's resources are cached in protobuf's encoding. Protobuf writes a
// message's unknown fields out as they are, so as those, they reach Crossplane
// without being decoded and encoded again, which would double a call's time.
func forWire(content resource.Content) *structpb.Struct {
	encoded := content.Encoded()
	if encoded == nil {
		return content.Struct()
	}
	s := &structpb.Struct{}
	s.ProtoReflect().SetUnknown(encoded)
	return s
}

// The numbers of some fields in run_function.proto.
const (
	fieldMeta      = 1 // Of a request, as are the next three.
	fieldObserved  = 2
	fieldDesired   = 3
	fieldInput     = 4
	fieldComposite = 1 // Of a State, as is the next.
	fieldResources = 2
	fieldKey       = 1 // Of an entry of that, as is the next.
	fieldValue     = 2
	fieldResource  = 1 // Of a Resource.
)

// decode is proto.Unmarshal for a request, with value.Decode for the Input and each resource.
func decode(encoded []byte) (*fnv1.RunFunctionRequest, error) {
	req := &fnv1.RunFunctionRequest{}
	return req, eachField(encoded, req, 0, readers{
		fieldObserved: func(inner []byte) (err error) { req.Observed, err = decodeState(inner); return err },
		fieldDesired:  func(inner []byte) (err error) { req.Desired, err = decodeState(inner); return err },
		fieldInput:    func(inner []byte) (err error) { req.Input, err = value.Decode(inner); return err },
	})
}

func decodeState(encoded []byte) (*fnv1.State, error) {
	state := &fnv1.State{Resources: map[string]*fnv1.Resource{}}
	return state, eachField(encoded, state, fieldResources, readers{
		fieldComposite: func(inner []byte) (err error) { state.Composite, err = decodeResource(inner); return err },
		fieldResources: func(entry []byte) (err error) {
			key, afterKey, _ := value.CutField(entry, fieldKey)
			inner, afterValue, _ := value.CutField(afterKey, fieldValue)
			if len(afterValue) > 0 || !utf8.Valid(key) {
				return errors.New("a resource is not a key and then a value")
			}
			state.Resources[string(key)], err = decodeResource(inner)
			return err
		},
	})
}

func decodeResource(encoded []byte) (*fnv1.Resource, error) {
	r := &fnv1.Resource{}
	return r, eachField(encoded, r, 0, readers{
		fieldResource: func(inner []byte) (err error) { r.Resource, err = value.Decode(inner); return err },
	})
}

// readers take the content of some fields of a message, by number.
type readers [fieldInput + 1]func([]byte) error

// eachField decodes a message, but for the fields that have a reader. That of mapField, if it is not 0, gets each entry.
func eachField(encoded []byte, into proto.Message, mapField protowire.Number, read readers) (err error) {
	for len(encoded) > 0 && err == nil {
		number, _, size := protowire.ConsumeField(encoded)
		if size < 0 {
			return protowire.ParseError(size)
		}
		if inner, _, hasInner := value.CutField(encoded, number); hasInner && int(number) < len(read) && read[number] != nil {
			if err = read[number](inner); number != mapField {
				read[number] = nil // A field may come in parts, which the library merges.
			}
		} else {
			err = proto.UnmarshalOptions{Merge: true}.Unmarshal(encoded[:size], into)
		}
		encoded = encoded[size:]
	}
	return err
}

// onlyMeta decodes as much of a request as a refusal needs.
func onlyMeta(encoded []byte) *fnv1.RunFunctionRequest {
	req := &fnv1.RunFunctionRequest{}
	for len(encoded) > 0 {
		number, _, size := protowire.ConsumeField(encoded) // gRPC has checked the fields' lengths.
		if number == fieldMeta {
			_ = proto.Unmarshal(encoded[:size], req) // The refusal then has no tag.
		}
		encoded = encoded[size:]
	}
	return req
}
