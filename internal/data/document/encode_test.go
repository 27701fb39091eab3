package document

import (
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

// FuzzEncode holds that a string stays that string, as a key and as a value,
// in both of the YAML versions that Kustomize reads.
func FuzzEncode(f *testing.F) {
	for _, seed := range []string{
		"", "no", "Y", "null", "~", "1e3", "0x1F", "0o7", "1_000", "1:30", ".inf", "2001-01-01", "a: b", "a #b", "a ", "a:",
		"- a", "a\n---\nb\n\n", "\ta", "\u0085", "\u007f", "\ufeff", "\u2028", "😀", "=", "*a", "!!int 1", "%a",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(s) || s == "<<" {
			s = "text" // Protobuf carries no other, and an expression may not give that key.
		}
		want := map[string]any{s: []any{s}}
		text, err := Encode(want)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Values([]byte(text))
		if diff := cmp.Diff([]any{want}, got); diff != "" {
			t.Errorf("as YAML 1.2: %v, -want, +got:\n%s", err, diff)
		}
		var old map[string]any
		err = yaml.Unmarshal([]byte(text), &old)
		if diff := cmp.Diff(want, old); diff != "" {
			t.Errorf("as YAML 1.1: %v, -want, +got:\n%s", err, diff)
		}
	})
}
