package server

import (
	"testing"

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
