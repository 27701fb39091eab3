package resource

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Content is a resource's fields. It cannot be changed: a stage takes a copy
// with Object, and makes new Content of it.
//
// Most resources pass through a call unread. So Content stays in the form in
// which it arrived, from the request or from the build, until it is asked for.
type Content struct {
	decoded *structpb.Struct
	encoded []byte
}

// NewContent returns the Content of a plain object.
func NewContent(object map[string]any) (Content, error) {
	s, err := value.ToStruct(object)
	return Content{decoded: s}, err
}

// StructContent returns the Content of a resource in a request.
func StructContent(s *structpb.Struct) Content { return Content{decoded: s} }

// EncodedContent returns the Content of a build.Resource's Body.
func EncodedContent(body []byte) Content { return Content{encoded: body} }

// Object returns a copy of the fields, as plain values.
func (c Content) Object() map[string]any { return value.FromStruct(c.Struct()) }

// Struct returns the fields for a response. It must not be changed.
func (c Content) Struct() *structpb.Struct {
	if c.encoded == nil {
		return c.decoded
	}
	s, err := value.Decode(c.encoded)
	if err != nil {
		panic(fmt.Errorf("a worker sent a resource that cannot be read: %w", err))
	}
	return s
}

// Edited returns c with the field at a path changed. Change gets an object that has at least that
// field. Of encoded content no other is decoded, as a claim's namespace goes into most resources on every call.
func (c Content) Edited(path []string, change func(object map[string]any)) (Content, error) {
	if c.encoded == nil {
		object := c.Object()
		change(object)
		return NewContent(object)
	}
	encoded, err := value.Edited(c.encoded, path, change)
	return EncodedContent(encoded), err
}

// In returns the Content of an object that has c at a path.
func (c Content) In(object map[string]any, path []string) (Content, error) {
	if c.encoded == nil {
		s, err := value.ToStruct(object)
		return StructContent(value.With(s, c.decoded, path...)), err
	}
	encoded, err := value.Encode(object)
	return EncodedContent(value.WithStruct(encoded, c.encoded, path...)), err
}

// WithAnnotation returns c with one annotation set.
func (c Content) WithAnnotation(key, text string) (Content, error) {
	return c.Edited([]string{"metadata", "annotations", key}, func(object map[string]any) { fieldpath.Ensure(object, "metadata", "annotations")[key] = text })
}

// WithOrigin returns c with another record.
func (c Content) WithOrigin(origin build.Origin) (Content, error) {
	return c.WithAnnotation(v1beta1.AnnotationOrigin, origin.String())
}

// Encoded returns Struct in protobuf's encoding if that is at hand, and nil otherwise.
func (c Content) Encoded() []byte { return c.encoded }

// Size returns the length of that encoding.
func (c Content) Size() int { return len(c.encoded) + proto.Size(c.decoded) }
