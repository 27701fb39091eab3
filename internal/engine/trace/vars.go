package trace

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Vars is for Kustomize's vars, which take a field of one resource, and put it for each $(NAME) under the
// keys that pass a test. It is called once all are seen. What they have put anywhere is seen in the output.
func (t *Recorder) Vars(vars []types.Var, resources []*resource.Resource, isExpanded func(key string) bool) {
	if len(vars) == 0 || t.hasFailed {
		return
	}
	for _, v := range vars {
		t.Read(v.Name, v.FieldRef.FieldPath)
		sources := slices.DeleteFunc(slices.Clone(resources), func(r *resource.Resource) bool {
			return r.IsNilOrEmpty() || !slices.Contains(r.GetRefVarNames(), v.Name)
		})
		if len(sources) == 0 {
			t.ReadAll() // It is a local config that no transformer has seen.
		}
		for _, r := range sources {
			t.source(v, r)
		}
	}
	inName, _ := Compile([]byte(`\$(\([^)]*)?` + t.marker)) // A token there could end a $(NAME).
	// A configuration may name a map, whose values have any key. So each text is taken to be expanded.
	for key, texts := range t.byKey {
		for text := range texts {
			if inName.MatchString(text) {
				t.Read(text)
			}
			for token := range t.marker.Tokens(text) {
				switch written := t.marker.Text(token); {
				case token.Type == build.TextToken:
					t.Match(`\$|^$`, written) // With nothing beside it, a var keeps its type.
				case isExpanded(key):
					t.Read(written) // Kustomize refuses a number in such a list.
				default:
					t.Match(`\$`, written)
				}
			}
		}
	}
}

// source is for the resource that a var is taken from. A value that is no text would be expanded otherwise.
func (t *Recorder) source(v types.Var, r *resource.Resource) {
	v.Defaulting()
	found, err := r.GetFieldValue(v.FieldRef.FieldPath)
	if err != nil || strings.Contains(v.FieldRef.FieldPath, "=") {
		t.ReadNode(r.YNode()) // The field has gone since, or the path compares the entries of a list.
	}
	if text, isText := found.(string); isText {
		t.Plain(text)
	}
}
