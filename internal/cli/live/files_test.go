package live

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEachFormOfADumpGivesItsObjects(t *testing.T) {
	const list = "apiVersion: v1\nitems:\n- kind: A\n  text: |\n    - a\n\n    ---\n    items:\n# A comment.\n- kind: B\n  list:\n  - 1\nkind: List\nmetadata: {}\n"
	const a, b = `{"kind": "A", "text": "- a\n\n---\nitems:\n"}`, `{"kind": "B", "list": [1]}`
	want := []Object{{"kind": "A", "text": "- a\n\n---\nitems:\n"}, {"kind": "B", "list": []any{int64(1)}}}
	for name, c := range map[string]struct {
		text string
		// isCut is set for the forms that kubectl prints, which may be too large to parse whole.
		isCut bool
	}{
		"YAML":              {list, true},
		"BOMAndCRLF":        {"\uFEFF" + strings.ReplaceAll(list, "\n", "\r\n"), true},
		"JSON":              {"{\n\"kind\": \"List\", \"items\": [" + a + "," + b + "]}", true},
		"JSONWithBOM":       {"\uFEFF{\"items\": [" + a + "," + b + "], \"kind\": \"List\"}\r\n", true},
		"JSONAndMore":       {"{\"kind\": \"List\", \"items\": [" + a + "]}\n---\n" + b, true},
		"Documents":         {"---\n" + a + "\n---\n---\n" + b + "\n", true},
		"Lists":             {"items:\n- " + a + "\nkind: List\n---\nitems: []\nkind: List\n---\nkind: List\nitems:\n- " + b, true},
		"IndentedItems":     {"kind: List\nitems:\n  - " + a + "\n  - " + b, false},
		"SharedAnchor":      {"kind: List\nmetadata: {x: &one 1}\nitems:\n- " + a + "\n- {kind: B, list: [*one]}", false},
		"EndOfDocumentMark": {a + "\n...\n---\n" + b + "\n...\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "dump")
			if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
				t.Fatal(err)
			}
			got, err := ReadObjects(path)
			if diff := cmp.Diff(want, got); diff != "" || err != nil {
				t.Errorf("%v: -want, +got:\n%s", err, diff)
			}
			if pieces, _ := inPieces([]byte(strings.TrimPrefix(c.text, "\uFEFF"))); c.isCut && len(pieces) < len(want) {
				t.Errorf("it was cut into %d pieces", len(pieces))
			}
		})
	}
}
