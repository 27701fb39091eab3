package server

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestForWireArrivesAsTheContent(t *testing.T) {
	want := fixture.Struct(t, "{kind: Pod, spec: {list: [1, a, null]}}")
	for _, content := range []resource.Content{resource.StructContent(want), resource.EncodedContent(fixture.Must(proto.Marshal(want)))} {
		got := &structpb.Struct{}
		if err := proto.Unmarshal(fixture.Must(proto.Marshal(forWire(content))), got); err != nil || !proto.Equal(want, got) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestDecode(t *testing.T) {
	content := &structpb.Struct{Fields: map[string]*structpb.Value{"kind": structpb.NewStringValue("Thing")}}
	whole := &fnv1.Resource{Resource: content, ConnectionDetails: map[string][]byte{"a": {1}}, Ready: fnv1.Ready_READY_TRUE}
	want := &fnv1.RunFunctionRequest{
		Meta: &fnv1.RequestMeta{Tag: "a"}, Input: content, Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{"a": whole}},
		Observed: &fnv1.State{Composite: whole, Resources: map[string]*fnv1.Resource{"a": whole, "": {Resource: content}, "empty": {}}},
	}
	more := &fnv1.RunFunctionRequest{Input: fixture.Struct(t, "{b: 1}"), Observed: &fnv1.State{Resources: map[string]*fnv1.Resource{"b": whole}}}
	encoded := append(fixture.Must(proto.Marshal(want)), fixture.Must(proto.Marshal(more))...)
	// Each part of it is read as the library would, or refused.
	for end := range len(encoded) + 1 {
		part := &fnv1.RunFunctionRequest{}
		wantErr := proto.Unmarshal(encoded[:end], part)
		if got, err := decode(encoded[:end]); (err == nil) != (wantErr == nil) || err == nil && !proto.Equal(part, got) {
			t.Errorf("%d bytes: got %v and %v, want %v and %v", end, got, err, part, wantErr)
		}
	}
}
