package build

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// This text is on live objects, and must be read like this for good.
func TestOriginIsStoredData(t *testing.T) {
	const stored = `{"file":"c/r.yaml","generator":"g","via":["a","c"],"components":["c"],"kind":"Job.batch","namespace":"ns","name":"n",` +
		`"hash":"h","pin":"p","final":"other/p-n","step":1,"position":2,"entry":"e","loop":"l","nameFrom":"f","template":"t","plain":true,"left":true}`
	want := Origin{
		Place: Place{File: "c/r.yaml", Generator: "g", Via: []string{"a", "c"}, Components: []string{"c"}},
		Kind:  "Job.batch", Namespace: "ns", Name: "n", Hash: "h", Pin: "p", Final: "other/p-n", Step: 1, Template: "t", Plain: true, Left: true,
		Position: 2, Makers: Makers{Entry: "e", Loop: "l", NameFrom: "f"},
	}
	got := ParseOrigin(`{"fromALaterRelease":1,` + stored[1:])
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
	if want.String() != stored {
		t.Errorf("it is written as %s", want)
	}
	for _, annotation := range []string{"", "{", "{}", "null", `{"name":1}`} {
		if ParseOrigin(annotation).Exists() {
			t.Errorf("%q is read as a record", annotation)
		}
	}
}

func TestFieldIn(t *testing.T) {
	place := Place{Generator: FieldSecretGenerator, Via: []string{"prod", "db"}, Components: []string{"db"}}
	for dir, want := range map[string]string{RootDir: FieldResources, "prod": FieldComponents, "db": FieldSecretGenerator, "dev": ""} {
		if got := place.FieldIn(dir); got != want {
			t.Errorf("%s lists it under %q, want %q", dir, got, want)
		}
	}
}
