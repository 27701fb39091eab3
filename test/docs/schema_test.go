// Package docs holds the manual and the schemas to the product.
package docs

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/test"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

func TestExamplesMeetTheSchema(t *testing.T) {
	t.Chdir(harness.Path())
	schema, err := jsonschema.NewCompiler().Compile("schema/composition.json")
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		var composition any
		if err := yaml.Unmarshal([]byte(text), &composition); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(composition)
	}
	files, _ := filepath.Glob("example/*/composition.yaml")
	for _, file := range files {
		if err := validate(harness.Read(t, file)); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	if validate(strings.Replace(harness.Read(t, "example/rollout/composition.yaml"), "container:", "containers:", 1)) == nil {
		t.Error("the schema lets a misspelt field through")
	}
}

// Each field is documented for editors, and in the reference.
func TestEveryFieldIsDocumented(t *testing.T) {
	t.Chdir(harness.Path())
	var input any
	if err := json.Unmarshal([]byte(harness.Read(t, "schema/input.json")), &input); err != nil {
		t.Fatal(err)
	}
	reference := harness.Read(t, "docs/reference/input.md")
	var check func(schema any, path string)
	check = func(schema any, path string) {
		for name, field := range fieldpath.Object(schema, "properties") {
			if path == "" && (name == "apiVersion" || name == "kind" || name == "metadata") {
				continue
			}
			if fieldpath.String(field, "description") == "" {
				t.Errorf("%s%s has no description", path, name)
			}
			if path == "" && !strings.Contains(reference, "\n## "+name+"\n") || !strings.Contains(reference, name) {
				t.Errorf("docs/reference/input.md lacks %s%s", path, name)
			}
			check(field, path+name+".")
			check(fieldpath.Get(field, "items"), path+name+"[].")
			check(fieldpath.Get(field, "additionalProperties"), path+name+".*.")
		}
	}
	check(input, "")
}

// The commands check just these fields, so a new one that takes expressions must be listed.
func TestExpressionFieldsAreListed(t *testing.T) {
	withoutExpressions := []string{"TypeMeta", "ObjectMeta", "Files", "Sources", "Templates", "IncludeDesired", "Kinds", "Stock", "AllowReplace"}
	for field := range reflect.TypeFor[v1beta1.Input]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		fixture.Same(t, field.Name+" is in one list.", slices.Contains(withoutExpressions, field.Name), !slices.Contains(v1beta1.ExpressionFields, name))
	}
}

// That schema is written by hand.
func TestSchemaOfTestFilesHasEachField(t *testing.T) {
	var schema map[string]any
	if err := json.Unmarshal([]byte(harness.Read(t, harness.Path("schema", "test.json"))), &schema); err != nil {
		t.Fatal(err)
	}
	reference := harness.Read(t, harness.Path("docs", "reference", "test.md"))
	for typed, written := range map[reflect.Type]any{
		reflect.TypeFor[test.Suite](): schema, reflect.TypeFor[test.Test](): fieldpath.Get(schema, "$defs", "test"),
		reflect.TypeFor[test.Edit](): fieldpath.Get(schema, "$defs", "edit"), reflect.TypeFor[test.Expectation](): fieldpath.Get(schema, "$defs", "expectation"),
	} {
		var names []string
		for _, field := range reflect.VisibleFields(typed) {
			if name := field.Tag.Get("json"); name != "-" && !field.Anonymous {
				names = append(names, name)
				fixture.Same(t, "The reference has "+name+".", true, strings.Contains(reference, "`"+name+"`"))
			}
		}
		fixture.Same(t, "The schema has the fields of "+typed.Name()+".", slices.Sorted(slices.Values(names)), value.Keys(fieldpath.Object(written, "properties")))
	}
}
