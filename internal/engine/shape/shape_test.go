package shape

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// test/differential compares shared builds with others on generated trees. These
// tests are for what is not seen from outside: the marker, and which builds are run.

// A counter builds in this process, and counts the different requests.
type counter map[string]bool

func (c counter) Build(_ context.Context, req build.Request, _ string) (*build.Result, error) {
	c[string(req.Root.Fields)] = true
	result := engine.Build(req)
	if result.Failure != "" {
		return nil, &build.Failure{Result: result}
	}
	return result, nil
}

// request has a claim's values in the place of each %s of some fields.
func request(fields, note string, values ...any) build.Request {
	root := &build.Root{Fields: fmt.Appendf(nil, `{"resources": ["all.yaml"], `+fields+`}`, values...), Computed: map[string][]build.Piece{}}
	for _, v := range values {
		root.Computed[fmt.Sprint(v)] = []build.Piece{{Text: fmt.Sprint(v), IsComputed: true}}
	}
	return build.Request{Root: root, Tree: build.NewTree(map[string]string{"all.yaml": `
{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {note: "` + note + `"}}
---
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {serviceAccountName: old-web, containers: [{name: a, image: "app:1"}]}}
`})}
}

// outcome returns a result in a form that can be compared.
func outcome(result *build.Result, err error) []any {
	if err != nil {
		return []any{err.Error()}
	}
	all := []any{result.Warnings}
	for _, r := range result.Resources {
		body := &structpb.Struct{}
		err, r.Body = proto.Unmarshal(r.Body, body), nil
		all = append(all, r, body.AsMap(), err)
	}
	return all
}

func TestBuild(t *testing.T) {
	const marker = build.Marker("zmarker")
	const both = `"namePrefix": %q, "namespace": %q`
	for name, c := range map[string]struct {
		reason, fields, note string
		claims               [][]any
		builds               int
	}{
		"FreshValues":     {reason: "They share one build.", fields: both, claims: [][]any{{"a1", "b1"}, {"a2", "b2"}, {"a3", "b3"}}, builds: 1},
		"EqualValues":     {reason: "They are one token, and so another shape.", fields: both, claims: [][]any{{"a1", "b1"}, {"a2", "a2"}, {"a3", "a3"}}, builds: 2},
		"DefaultSpace":    {reason: "It is part of the shape.", fields: both, claims: [][]any{{"a1", "default"}, {"a2", "default"}}, builds: 2},
		"ATreesString":    {reason: "It is part of the shape.", fields: both, claims: [][]any{{"a1", "b1"}, {"a2", "web"}, {"a3", "web"}}, builds: 2},
		"NumberAndBool":   {reason: "Each is part of the shape.", fields: both, claims: [][]any{{"a1", "true"}, {"a2", "1.10"}, {"a3", "1.10"}}, builds: 2},
		"ATokenInAClaim":  {reason: "Nothing is shared.", fields: both, claims: [][]any{{marker.Token(1), "b1"}, {marker.Token(1), "b2"}}, builds: 2},
		"ATokenInTheTree": {reason: "Each value is tried in vain.", fields: both, note: marker.Token(0), claims: [][]any{{"a1", "b1"}, {"a2", "b2"}}, builds: 3},
		"ALaterPattern": {
			reason: "Only a value that the pattern answers otherwise needs a build.",
			fields: `"images": [{"name": "app", "newName": %q}, {"name": "mirror.*", "newTag": "2"}]`, claims: [][]any{{"one"}, {"two"}, {"mirror1"}}, builds: 2,
		},
		"AFailure": {
			reason: "Its message comes from the XR's own build.",
			fields: `"namePrefix": %q, "replicas": [{"name": "none", "count": 1}]`, claims: [][]any{{"a1"}, {"a2"}}, builds: 3,
		},
	} {
		t.Run(name, func(t *testing.T) {
			built := counter{}
			b := NewBuilder(built)
			b.marker = marker
			for _, claim := range c.claims {
				req := request(c.fields, c.note, claim...)
				if diff := cmp.Diff(outcome(counter{}.Build(t.Context(), req, "")), outcome(b.Build(t.Context(), req, ""))); diff != "" {
					t.Errorf("%v: -its own build, +a shared one:\n%s", claim, diff)
				}
			}
			if len(built) != c.builds {
				t.Errorf("%s\nThere were %d builds, want %d", c.reason, len(built), c.builds)
			}
		})
	}
}

// A string that is added to build.Resource must be filled, or be listed here as one that no token reaches.
func TestFillLeavesNoToken(t *testing.T) {
	neverTokens := []string{
		".Facts.ID.APIVersion", ".Facts.ID.Kind", ".Facts.Links.To.APIVersion", ".Facts.Links.To.Kind", // A build reads these.
		".Facts.Place.File", ".Facts.Place.Generator", ".Facts.Place.Via", ".Facts.Place.Components", // Paths get none.
		".Facts.Makers", ".Facts.Hash", ".Facts.EarlierKey", ".Facts.Holes", ".Facts.Links.Path", ".Facts.Scope",
	}
	var each func(v reflect.Value, path string, f func(v reflect.Value, path string))
	each = func(v reflect.Value, path string, f func(v reflect.Value, path string)) {
		switch kind := v.Kind(); {
		case slices.Contains(neverTokens, path) || path == ".Body" || kind == reflect.Bool || kind == reflect.Int:
		case kind == reflect.Struct:
			for field, inner := range v.Fields() {
				each(inner, path+"."+field.Name, f)
			}
		case kind == reflect.Slice:
			v.Grow(1)
			v.SetLen(1)
			each(v.Index(0), path, f)
		default:
			f(v, path)
		}
	}
	tokens, shape := tokens{marker: "zmarker", values: []string{"value"}}, &build.Result{Resources: make([]build.Resource, 1)}
	each(reflect.ValueOf(&shape.Resources[0]).Elem(), "", func(v reflect.Value, _ string) { v.SetString(tokens.marker.Token(0)) })
	filled, _ := tokens.fill(shape)
	each(reflect.ValueOf(&filled.Resources[0]).Elem(), "", func(v reflect.Value, path string) {
		if v.String() != "value" {
			t.Errorf("%s is %s", path, v)
		}
	})
	each(reflect.ValueOf(&shape.Resources[0]).Elem(), "", func(v reflect.Value, path string) {
		if !strings.HasPrefix(v.String(), "zmarker") {
			t.Errorf("%s was changed in the shape, which other calls share", path)
		}
	})
}
