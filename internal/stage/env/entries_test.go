package env

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

// FuzzEntry reads any JSON as variables. The scenarios in testdata/ at the
// repository's root hold the rules themselves.
func FuzzEntry(f *testing.F) {
	for _, seed := range []string{
		`"A=b"`, `[[{"name": "A", "value": 1e3}]]`, `{"variables": {"A": [null, {}]}}`, `{"name": 1, "valueFrom": 2}`,
		`{"variables": {"variables": "="}}`, `{"Key": "A", "Value": null}`, `1e300`, `{"A": 1e300}`,
	} {
		f.Add(seed)
	}
	scope := fixture.Scope(f, nil)
	f.Fuzz(func(t *testing.T, text string) {
		var entry any
		if json.Unmarshal([]byte(text), &entry) != nil {
			entry = text
		}
		first, _ := readFrom(scope, v1beta1.Merge{From: []any{entry}}, expr.Path{"from"}) // It has no variables after a bad expression.

		// What was read, written as a group, reads the same.
		group := map[string]any{}
		for name, v := range first.variables {
			group[name] = strings.ReplaceAll(v.text.String(), "${", "$${")
		}
		second := fixture.Must(readFrom(scope, v1beta1.Merge{From: map[string]any{"variables": group}}, expr.Path{"from"}))
		for name, v := range first.variables {
			if second.variables[name].text.String() != v.text.String() || len(second.problems) > 0 {
				t.Errorf("%q changed on a second reading: %v", name, second.problems)
			}
		}
	})
}
