package diff

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
)

func TestCompare(t *testing.T) {
	for name, c := range map[string]struct {
		applied, live, desired, defaulted string
		want                              []string
	}{
		"AnotherManagersFieldIsNone": {applied: "{a: 1}", live: "{a: 1, b: 2}", desired: "{a: 1}"},
		"TakenOverAsItIs":            {applied: "{a: 1}", live: "{a: 1, b: {c: 2, d: 3}}", desired: "{a: 1, b: {c: 2}}"},
		"TakenOverAndChanged":        {applied: "{a: 1}", live: "{a: 1, b: 2}", desired: "{a: 1, b: 3}", want: []string{"b: 2 3"}},
		"ADefaultIsNotRemoved":       {applied: "{l: [{a: 1, w: 1}]}", desired: "{l: [{a: 1}]}", defaulted: "{l: [{a: 1, w: 1}]}"},
		"AnotherValueIs":             {applied: "{l: [{a: 1, w: 5}]}", desired: "{l: [{a: 1}]}", defaulted: "{l: [{a: 1, w: 1}]}", want: []string{"l[0].w: 5 <nil>"}},
		"FalseAndEmptyAreValues":     {applied: "{a: false}", desired: "{b: {}}", want: []string{"a: false <nil>", "b: <nil> map[]"}},
		"OneEntryIsPutIn":            {applied: "{l: [a, b, c]}", desired: "{l: [a, x, b, c]}", want: []string{"l[1]: <nil> x"}},
		"OneEntryIsTakenOut":         {applied: "{l: [a, b, c]}", desired: "{l: [b, c]}", want: []string{"l[0]: a <nil>"}},
		"ARepeatedEntryCounts":       {applied: "{l: [a, a]}", desired: "{l: [a]}", want: []string{"l[0]: a <nil>"}},
		"NamedEntries": {
			applied: "{l: [{name: a, v: 1}, {name: b}, {name: c}]}", desired: "{l: [{name: c}, {name: a, v: 2}]}",
			want: []string{"l[name=b].name: b <nil>", "l[name=a].v: 1 2", "l (order): a, c c, a"},
		},
		"AnotherType": {applied: "{a: [1]}", desired: "{a: {b.c: 1}}", want: []string{"a[0]: 1 <nil>", `a["b.c"]: <nil> 1`}},
	} {
		t.Run(name, func(t *testing.T) {
			parse := func(text, otherwise string) any {
				if text == "" {
					text = otherwise
				}
				values, err := document.Values([]byte(text))
				if err != nil {
					t.Fatal(err)
				}
				return values[0]
			}
			var found comparison
			found.compare("", sides{parse(c.applied, ""), parse(c.live, c.applied), parse(c.desired, ""), parse(c.defaulted, c.desired)}, false)
			var got []string
			for _, e := range found.edits {
				got = append(got, fmt.Sprint(e.path, ": ", e.before, " ", e.after))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("-want, +got:\n%s", diff)
			}
		})
	}
}

func TestMask(t *testing.T) {
	m := newMask([]string{"pa$s\"word\n", "42", "a$", ""})
	for v, want := range map[any]bool{
		`url:pa$s"word@host`: true, `pa$$s"word`: true, `{"value":"pa$s\"word\n"}`: true, "cGEkcyJ3b3JkCg==": true, "42": true, "a$$": true, int64(42): true,
		"1423": false, "password": false, "": false, nil: false,
	} {
		if got := m.hides(v); got != want {
			t.Errorf("%#v: hidden is %t, want %t", v, got, want)
		}
	}
}
