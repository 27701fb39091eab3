package server

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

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

// onlyMeta decodes as much of a request as a refusal needs.
func onlyMeta(encoded []byte) *fnv1.RunFunctionRequest {
	const metaField = 1
	req := &fnv1.RunFunctionRequest{}
	for len(encoded) > 0 {
		number, _, size := protowire.ConsumeField(encoded) // gRPC has checked the fields' lengths.
		if number == metaField {
			_ = proto.Unmarshal(encoded[:size], req) // The refusal then has no tag.
		}
		encoded = encoded[size:]
	}
	return req
}
