package fieldpath

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	field := func(name string) Element { return Element{Op: Field, Name: name} }
	cases := map[string]struct {
		brackets bool
		want     Path
	}{
		"a.b":               {false, Path{field("a"), field("b")}},
		`.a\.b.*.0`:         {false, Path{field("a.b"), {Op: Every}, {Op: Index, Name: "0"}}},
		"a.[b.c/d]":         {false, Path{field("a"), field("b.c/d")}},
		"a.[name=x.y[0-9]]": {false, Path{field("a"), {Op: Select, Name: "name", Value: "x.y[0-9]"}}},
		"a[*].b[2][]":       {true, Path{field("a"), {Op: Every}, field("b"), {Op: Index, Name: "2", Index: 2}, {Op: Every}}},
		"a[=x=y]":           {true, Path{field("a"), {Op: Select, Value: "x=y"}}},
		"a.[b.name=x]":      {true, Path{field("a"), {Op: Select, Name: "b.name", Value: "x"}}},
		"a[":                {true, nil},
		"a[0]b":             {true, nil},
		"a..b":              {false, nil},
		"a.":                {false, nil},
	}
	for text, tc := range cases {
		t.Run(text, func(t *testing.T) {
			got, err := Parse(text)
			if diff := cmp.Diff(tc.want, got); diff != "" || (err != nil) != (tc.want == nil) {
				t.Errorf("Parse: %v, -want, +got:\n%s", err, diff)
			}
			if HasBrackets(text) != tc.brackets {
				t.Errorf("HasBrackets is %t", !tc.brackets)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", ".", "[", "[]", "a[b=c].d", `\.`, "[[]]", "a[*][0]", "a]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if HasBrackets(text) && !strings.Contains(text, "[") {
			t.Errorf("%q has no bracket", text)
		}
		path, err := Parse(text)
		if err == nil && (len(path) == 0 || len(path) > len(text)) {
			t.Errorf("%q gave %d elements", text, len(path))
		}
	})
}
