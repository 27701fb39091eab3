package server

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/resource"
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
