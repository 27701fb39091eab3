package expr

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSplit(t *testing.T) {
	text := func(s string) Segment { return Segment{Text: s} }
	code := func(s string) Segment { return Segment{Text: s, Expression: true} }
	cases := map[string]struct {
		in   string
		want Template
	}{
		"Plain":          {"a $b $(c) {d}", Template{text("a $b $(c) {d}")}},
		"Several":        {"${a}-${ b }", Template{code("a"), text("-"), code("b")}},
		"Escaped":        {"$${a} ${b}", Template{text("${a} "), code("b")}},
		"Braces":         {"${{'a': {}}}}", Template{code("{'a': {}}"), text("}")}},
		"BraceInAString": {`${'}' + "\"}" + '''it's}'''}`, Template{code(`'}' + "\"}" + '''it's}'''`)}},
		"RawString":      {`${r'\'}x`, Template{code(`r'\'`), text("x")}},
		"Comment":        {"${a // it's }\n}", Template{code("a // it's }")}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := Split(tc.in)
			if diff := cmp.Diff(tc.want, got); diff != "" || err != nil {
				t.Errorf("Split(%q): %v, -want, +got:\n%s", tc.in, err, diff)
			}
		})
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"", "${", "$${a}", "$$${a}", "${'", `${"\`, "${a}${b}", "${r'''", "${//", "${{}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		_, _ = Split(s) // It must not panic.

		// Any text can be escaped.
		var want Template
		if s != "" {
			want = Template{{Text: s}}
		}
		got, err := Split(strings.ReplaceAll(s, "${", "$${"))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q, escaped: %v, -want, +got:\n%s", s, err, diff)
		}
	})
}
