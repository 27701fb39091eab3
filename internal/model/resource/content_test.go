package resource_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestEdited(t *testing.T) {
	const before = `{"": 0, metadata: {name: a}, spec: {metadata: [1, 2.5, null], a: {b: {}}}}`
	s := fixture.Struct(t, before)
	for _, content := range []resource.Content{resource.StructContent(s), resource.EncodedContent(fixture.Must(proto.Marshal(s)))} {
		for path, want := range map[string]string{
			"metadata":        `{"": 0, metadata: {name: a, added: b}, spec: {metadata: [1, 2.5, null], a: {b: {}}}}`,
			"metadata.labels": `{"": 0, metadata: {name: a, labels: {added: b}}, spec: {metadata: [1, 2.5, null], a: {b: {}}}}`,
			"spec.a.b":        `{"": 0, metadata: {name: a}, spec: {metadata: [1, 2.5, null], a: {b: {added: b}}}}`,
			"absent.too":      `{"": 0, metadata: {name: a}, spec: {metadata: [1, 2.5, null], a: {b: {}}}, absent: {too: {added: b}}}`,
		} {
			fields := strings.Split(path, ".")
			edited := fixture.Must(content.Edited(append(fields, "added"), func(object map[string]any) { fieldpath.Ensure(object, fields...)["added"] = "b" }))
			fixture.Same(t, "Only that field changes.", fixture.Object(t, want), edited.Object())
			fixture.Same(t, "It is there once.", proto.Size(fixture.Struct(t, want)), edited.Size())
			fixture.Same(t, "What was edited is as it was.", fixture.Object(t, before), content.Object())
		}
	}
}
