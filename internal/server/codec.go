package server

import (
	"cmp"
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
	fieldMeta      = 1 // Of a request, as is the next.
	fieldObserved  = 2
	fieldResources = 2 // Of a State.
	fieldKey       = 1 // Of an entry of that, as is the next.
	fieldValue     = 2
	fieldResource  = 1 // Of a Resource.
)

// decode is proto.Unmarshal for a request, with value.Decode for each observed resource.
func decode(encoded []byte) (*fnv1.RunFunctionRequest, error) {
	req := &fnv1.RunFunctionRequest{}
	return req, eachField(encoded, req, fieldObserved, func(state []byte) error {
		req.Observed = cmp.Or(req.GetObserved(), &fnv1.State{Resources: map[string]*fnv1.Resource{}})
		return eachField(state, req.GetObserved(), fieldResources, func(entry []byte) (err error) {
			key, afterKey, _ := value.CutField(entry, fieldKey)
			inner, afterValue, _ := value.CutField(afterKey, fieldValue)
			if len(afterValue) > 0 || !utf8.Valid(key) {
				return errors.New("an observed resource is not a key and then a value")
			}
			r := &fnv1.Resource{}
			req.Observed.Resources[string(key)] = r
			return eachField(inner, r, fieldResource, func(content []byte) error {
				r.Resource, err = value.Decode(content)
				return err
			})
		})
	})
}

// eachField decodes a message, but for the fields with a number, whose content goes to read.
func eachField(encoded []byte, into proto.Message, number protowire.Number, read func([]byte) error) (err error) {
	for len(encoded) > 0 && err == nil {
		if inner, rest, isWanted := value.CutField(encoded, number); isWanted {
			encoded, err = rest, read(inner)
			continue
		}
		_, _, size := protowire.ConsumeField(encoded)
		if size < 0 {
			return protowire.ParseError(size)
		}
		encoded, err = encoded[size:], proto.UnmarshalOptions{Merge: true}.Unmarshal(encoded[:size], into)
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
