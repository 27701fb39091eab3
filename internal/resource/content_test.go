package resource_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestEdited(t *testing.T) {
	const before = `{"": 0, metadata: {name: a}, spec: {metadata: [1, 2.5, null]}}`
	s := fixture.Struct(t, before)
	for _, content := range []resource.Content{resource.StructContent(s), resource.EncodedContent(fixture.Must(proto.Marshal(s)))} {
		for field, want := range map[string]string{
			"metadata": `{"": 0, metadata: {name: a, added: b}, spec: {metadata: [1, 2.5, null]}}`,
			"absent":   `{"": 0, metadata: {name: a}, spec: {metadata: [1, 2.5, null]}, absent: {added: b}}`,
		} {
			edited := fixture.Must(content.Edited(field, func(object map[string]any) { fieldpath.Ensure(object, field)["added"] = "b" }))
			fixture.Same(t, "Only that field changes.", fixture.Object(t, want), edited.Object())
			fixture.Same(t, "It is there once.", proto.Size(fixture.Struct(t, want)), edited.Size())
			fixture.Same(t, "What was edited is as it was.", fixture.Object(t, before), content.Object())
		}
	}
}
