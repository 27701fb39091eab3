package env

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/value"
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
	f.Fuzz(func(t *testing.T, text string) {
		var entry any
		if json.Unmarshal([]byte(text), &entry) != nil {
			entry = text
		}
		first := &reader{variables: variables{}}
		first.entry(entry, "from")

		// What was read, written as a group, reads the same.
		group := map[string]any{}
		for name, v := range first.variables {
			group[name] = v.text
		}
		second := &reader{variables: variables{}}
		second.entry(map[string]any{"variables": group}, "from")
		for _, name := range value.Keys(first.variables) {
			if second.variables[name].text != first.variables[name].text || len(second.problems) > 0 {
				t.Errorf("%q changed on a second reading: %v", name, second.problems)
			}
		}
	})
}

func TestLiteralForKubernetes(t *testing.T) {
	// The kubelet's rule: $$ is $, and $( starts a reference.
	expand := strings.NewReplacer("$$", "$", "$(", "<reference>").Replace
	for _, text := range []string{"", "$", "$$", "$$$", "$(A)", "$$(A)", "a$b$$c$", "$$$(A)$("} {
		if got := expand(literalForKubernetes(variable{text: text})); got != text {
			t.Errorf("the process would get %q for %q", got, text)
		}
	}
}
