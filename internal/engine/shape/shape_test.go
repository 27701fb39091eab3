package shape

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// test/differential compares shared builds with others on generated trees. These
// tests are for what is not seen from outside: the marker, and which builds are run.

// A counter builds in this process, and counts the different requests.
type counter struct {
	built map[[sha256.Size]byte]*build.Result
	// isSlow has each traced build run out of time.
	isSlow bool
}

func newCounter() *counter { return &counter{built: map[[sha256.Size]byte]*build.Result{}} }

func (c *counter) Build(_ context.Context, req build.Request, _ string) (*build.Result, error) {
	key, err := req.Key()
	if err != nil || c.isSlow && req.Marker != "" {
		return nil, errors.Join(err, errors.New("out of time"))
	}
	if c.built[key] == nil {
		c.built[key] = engine.Build(req)
	}
	if result := c.built[key]; result.Failure != "" {
		return nil, &build.Failure{Result: result}
	}
	return c.built[key], nil
}

// withSlots returns some JSON with the next of some values in the place of each @.
func withSlots(text string, values *[]any) (out []byte, slots []build.Slot) {
	for before, after, found := strings.Cut(text, "@"); found; before, after, found = strings.Cut(text, "@") {
		v := (*values)[0]
		piece := build.Piece{Type: build.ScalarToken}
		switch v := v.(type) {
		case string:
			piece = build.Piece{Type: build.TextToken, Text: v}
		case []any, object, json.RawMessage:
			piece.Type = build.OpaqueToken
		}
		slot := build.Slot{Start: len(out) + len(before), Pieces: []build.Piece{piece}, IsName: strings.HasPrefix(before[max(0, strings.LastIndex(before, " \"")):], ` "name`)}
		written, isOptional := v.(json.RawMessage)
		if !isOptional {
			written, _ = json.Marshal(v) //nolint:errchkjson // The tests have only what JSON can hold.
		}
		if strings.HasSuffix(before, `"count": `) {
			slot.Pieces[0].Type = build.CountToken
		} else if strings.HasSuffix(before, `"literals": [`) {
			slot.Pieces = append([]build.Piece{{Text: "KEY="}}, piece)
			written = value.AppendQuoted(nil, "KEY="+piece.Text)
		}
		out = append(append(out, before...), written...)
		slot.End = len(out)
		slots, text, *values = append(slots, slot), after, (*values)[1:]
	}
	return append(out, text...), slots
}

type object = map[string]any

// An input is an overlay, with a claim's values in the place of each @.
type input struct {
	fields, patch, note string
	reach               build.Reach
}

func (in input) request(values ...any) build.Request {
	root, fields := &build.Root{}, cmp.Or(in.fields, `"crds": []`)
	if in.patch != "" {
		fields += `, "patches": [{"target": {"kind": "Deployment"}}]`
	}
	root.Fields, root.Slots = withSlots(`{"resources": ["all.yaml"], `+fields+`}`, &values)
	if in.patch != "" {
		root.Documents = []build.Document{{Entry: build.Entry{Field: "patches"}}}
		root.Documents[0].JSON, root.Documents[0].Slots = withSlots(in.patch, &values)
	}
	return build.Request{Root: root, Exposure: build.Exposure{Reach: in.reach}, Tree: build.NewTree(map[string]string{"all.yaml": `
{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {note: "` + in.note + `"}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: p}
quoted: "1"
spec:
  replicas: 1
  template:
    spec:
      serviceAccountName: old-web
      containers: [{name: a, image: "app:1", ports: [{containerPort: 80}], envFrom: [{configMapRef: {name: made}}, {secretRef: {name: made}}]}]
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
		isSet := r.HasEmptyMap
		r.HasEmptyMap = false // It may be set in vain.
		err, r.Body = proto.Unmarshal(r.Body, body), nil
		all = append(all, r, body.AsMap(), err, value.HasEmptyMap(body.AsMap()) && !isSet)
	}
	return all
}

const marker = build.Marker("zmarker")

// run gives some claims to a Builder, and holds each result against the claim's own build.
func run(t *testing.T, built *counter, in input, claims [][]any) *Builder {
	t.Helper()
	b := NewBuilder(built)
	b.marker = marker
	for _, claim := range claims {
		req := in.request(claim...)
		if diff := gocmp.Diff(outcome(newCounter().Build(t.Context(), req, "")), outcome(b.Build(t.Context(), req, ""))); diff != "" {
			t.Errorf("%v: -its own build, +a shared one:\n%s", claim, diff)
		}
	}
	return b
}

func sharedBy(t *testing.T, b *Builder) int {
	t.Helper()
	registry := prometheus.NewRegistry()
	registry.MustRegister(b.results.WithLabelValues("shared"))
	families, err := registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	return int(families[0].GetMetric()[0].GetCounter().GetValue())
}

func TestBuild(t *testing.T) {
	both, token := input{fields: `"namePrefix": @, "namespace": @`}, marker.Text(build.Token{Number: 1, Type: build.TextToken})
	optional := func(text string) json.RawMessage { return json.RawMessage(text) }
	leftOut := optional(document.LeftOutJSON)
	container := func(fields string) input {
		return input{patch: `{"spec": {"template": {"spec": {"containers": [{"name": "a", ` + fields + `}]}}}}`}
	}
	withVar := func(path, field, args string) input {
		return input{
			fields: `"namePrefix": @, "vars": [{"name": "A", "objref": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "p"}, "fieldref": {"fieldPath": "` + path + `"}}]`,
			patch:  `{` + field + `, "spec": {"template": {"spec": {"containers": [{"name": "a", "args": [` + args + `]}]}}}}`,
		}
	}
	for name, c := range map[string]struct {
		reason string
		input
		claims [][]any
		// shared counts the claims that got a build which was made for another.
		builds, shared int
	}{
		"FreshValues":     {"They share one build.", both, [][]any{{"a1", "b1"}, {"a2", "b2"}, {"a3", "b3"}}, 1, 2},
		"EqualNames":      {"They are one token, and so another shape.", both, [][]any{{"a1", "b1"}, {"a2", "a2"}, {"a3", "a3"}}, 2, 1},
		"DefaultSpace":    {"It is part of the shape.", both, [][]any{{"a1", "b1"}, {"a2", "default"}, {"a3", "default"}}, 2, 1},
		"ATreesName":      {"It is part of the shape.", both, [][]any{{"a1", "b1"}, {"a2", "web"}, {"a3", "web"}}, 2, 1},
		"ATokenInAClaim":  {"Nothing is shared.", both, [][]any{{token, "b1"}, {token, "b2"}}, 2, 0},
		"ATokenInTheTree": {"One shape is built in vain.", input{fields: both.fields, note: token}, [][]any{{"a1", "b1"}, {"a2", "b2"}}, 3, 0},
		"OddXRs": {
			"Each costs itself one build, and the others none.",
			input{fields: `"namePrefix": @, "nameSuffix": @`},
			[][]any{{"a1", "b1"}, {"a 2", "b2"}, {"a3", "b3"}, {"a4", "x-2222222222"}, {"a5", "b5"}},
			3, 2,
		},
		"AnyValue": {
			"Each is only carried, though the tree has it too.",
			input{patch: `{"spec": {"replicas": @}, "on": @, "about": @, "tags": @, "zones": @}`},
			[][]any{
				{2, true, "Orders (EU): #1", object{"a": "b"}, []any{"a"}},
				{1, false, "two\nlines", object{}, []any{}},
				{0.5, true, "", object{"web": object{"c": 1}, "d": "web"}, []any{1, object{"name": "web"}}},
			},
			1, 2,
		},
		"OptionalFields": {
			"Which of them an XR has is filled in too.",
			input{patch: `{"a": @, "b": {"c": @}}`},
			[][]any{{optional("1"), optional(`"x"`)}, {leftOut, optional("[1]")}, {optional("true"), leftOut}},
			1, 2,
		},
		"AnOptionalOverAField": {
			"Without it, the field stays.", input{patch: `{"spec": {"replicas": @}}`}, [][]any{{leftOut}, {leftOut}}, 2, 0,
		},
		"ANumberInQuotes": {"A patch makes text of it.", input{patch: `{"quoted": @}`}, [][]any{{2}, {true}}, 1, 1},
		"AMapOverAScalar": {"Kustomize refuses that.", input{patch: `{"quoted": @}`}, [][]any{{object{"a": "b"}}}, 2, 0},
		"Arguments":       {"Each is text, and its $ too.", container(`"args": @`), [][]any{{[]any{"a"}}, {[]any{3, dollar.Mark + "(PASSWORD)"}}}, 1, 1},
		"AMergeKey":       {"Only a port that the list has costs a build.", container(`"ports": [{"containerPort": @, "name": "b"}]`), [][]any{{81}, {82}, {80}}, 2, 1},
		"Replicas":        {"A count is filled in.", input{fields: `"replicas": [{"name": "p", "count": @}]`}, [][]any{{2}, {0}, {1}}, 1, 2},
		"Generators": {
			"Their hashes are worked out afterwards.",
			input{fields: `"configMapGenerator": [{"name": "made", "literals": [@]}], "secretGenerator": [{"name": "made", "literals": [@]}]`},
			[][]any{{"a", "b"}, {"a: " + dollar.Mark + "(B)", strings.Repeat("long ", 30)}, {"", ""}},
			1, 2,
		},
		"ALaterPattern": {
			"Only a value that the pattern answers otherwise needs a build.",
			input{fields: `"images": [{"name": "app", "newName": @}, {"name": "mirror.*", "newTag": "2"}]`},
			[][]any{{"one"}, {"two"}, {"mirror1"}},
			2, 1,
		},
		"Vars": {
			"They carry a name. A value with a $ may be one.", withVar("metadata.name", `"of": @`, `"--of=$(A)", @`),
			[][]any{{"a1", 1, "one day"}, {"a2", 2, "two days"}, {"a3", 3, "$(A)"}, {"a4", 4, "four"}},
			2, 2,
		},
		"AVarsNumber": {
			"Kustomize prints it.", withVar("of", `"of": @, "metadata": {"annotations": {"a": "of $(A)"}}`, `"a"`), [][]any{{"a1", 1}, {"a2", 2}, {"a3", 2}}, 3, 1,
		},
		"AVarsPath": {
			"It compares an entry's field.", withVar("of.[k=x].v", `"of": [{"k": @, "v": "first"}, {"k": "x", "v": "second"}]`, `"$(A)"`),
			[][]any{{"a1", "w"}, {"a2", "x"}},
			3, 0,
		},
		"ANumberAmongExpandedArguments": {
			"Kustomize refuses that.", withVar("kind", `"of": 1`, `@`), [][]any{{"a1", 3}}, 3, 0,
		},
		"ASecretInAName": {
			"The warning is as vague as that of the XR's own build.",
			input{fields: `"namePrefix": @, "patches": [{"target": {"kind": "None"}, "patch": "- {op: remove, path: /a}\n"}]`, reach: build.InName},
			[][]any{{"a1"}, {"a2"}},
			1, 1,
		},
		"SortOptions": {"A response has no order.", input{fields: `"namePrefix": @, "sortOptions": {"order": "legacy"}`}, [][]any{{"a1"}, {"z2"}}, 1, 1},
		"TransformerAnnotations": {
			"They are the same for a value with a $.",
			input{fields: `"buildMetadata": ["transformerAnnotations"]`, patch: `{"about": @}`},
			[][]any{{"a"}, {dollar.Mark + "(B)"}},
			1, 1,
		},
		"AFailure": {
			"Its message comes from the XR's own build.",
			input{fields: `"namePrefix": @, "replicas": [{"name": "none", "count": 1}]`},
			[][]any{{"a1"}, {"a2"}},
			3, 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			built := newCounter()
			shared := sharedBy(t, run(t, built, c.input, c.claims))
			if len(built.built) != c.builds || shared != c.shared {
				t.Errorf("%s\nThere were %d builds and %v were shared, want %d and %d", c.reason, len(built.built), shared, c.builds, c.shared)
			}
		})
	}
}

func TestASlowShapeFailsNoBuild(t *testing.T) {
	built := newCounter()
	built.isSlow = true
	run(t, built, input{fields: `"namePrefix": @`}, [][]any{{"a1"}, {"a2"}})
}

// Here each XR has a shape of its own, which reads its value, and so is of no use.
func TestFewBuildsAreInVain(t *testing.T) {
	const xrs = 160
	built := newCounter()
	b := NewBuilder(built)
	for i := range xrs {
		in := input{fields: fmt.Sprintf(`"nameSuffix": "-%d", "namePrefix": @`, i), note: string(b.marker)}
		if _, err := b.Build(t.Context(), in.request("a"), ""); err != nil {
			t.Fatal(err)
		}
	}
	if most := xrs + (xrs+maxDebt)/wasteCost; len(built.built) > most {
		t.Errorf("%d XRs cost %d builds, want at most %d", xrs, len(built.built), most)
	}
}

func TestNoTokenIsLeft(t *testing.T) {
	whole := marker.Text(build.Token{Type: build.TextToken})
	for name, content := range map[string]object{
		"Cut":          {"a": whole[:len(whole)-1]},
		"Unknown":      {"a": marker.Text(build.Token{Number: 2, Type: build.TextToken})},
		"AKey":         {whole: "a"},
		"NumberInText": {"a": "a" + marker.Text(build.Token{Number: 1, Type: build.ScalarToken})},
		"WorkInText":   {"a": "a" + marker.Text(build.Token{Type: build.AsSecret}) + whole},
		"TooLarge":     {"a": strings.Repeat(whole, 100_000)},
	} {
		body, err := value.Encode(content)
		large := strings.Repeat("a", 1<<20)
		f := newFiller(tokens{marker: marker, ids: []tokenID{{value: large}, {}}, values: []any{large, int64(1)}}, build.Trace{})
		if _, ok := f.result(&build.Result{Resources: []build.Resource{{Body: body}}}); ok || err != nil {
			t.Errorf("%s: it was filled, or: %v", name, err)
		}
	}
}

// A string that is added to build.Resource must be filled, or be listed here as one that no token reaches.
func TestFillLeavesNoToken(t *testing.T) {
	neverTokens := []string{
		".Facts.ID.APIVersion", ".Facts.ID.Kind", ".Facts.Links.To.APIVersion", ".Facts.Links.To.Kind", // A build reads these.
		".Facts.Place.File", ".Facts.Place.Generator", ".Facts.Place.Via", ".Facts.Place.Components", // Paths get none.
		".Facts.Makers", ".Facts.EarlierKey", ".Facts.Holes", ".Facts.Links.Path", ".Facts.Scope",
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
	tokens, shape := tokens{marker: marker, ids: []tokenID{{}}, values: []any{"value"}}, &build.Result{Resources: make([]build.Resource, 1)}
	each(reflect.ValueOf(&shape.Resources[0]).Elem(), "", func(v reflect.Value, _ string) { v.SetString(marker.Text(build.Token{Type: build.TextToken})) })
	filled, _ := newFiller(tokens, build.Trace{}).result(shape)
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
