package overlay

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

// The scenarios in testdata/text.yaml at the repository's root hold the refusals.

func evaluated(t *testing.T, kustomization string) *Root {
	t.Helper()
	scope := fixture.Scope(t, fixture.Request(t, "{name: a.b, size: 3, dollar: $, dir: base/}", nil))
	return fixture.Must(newOverlay(fixture.Object(t, kustomization)).Evaluate(scope, expr.Path{"kustomization"}, build.NewTree(map[string]string{"base/a.yaml": ""})))
}

func TestFields(t *testing.T) {
	for name, c := range map[string]struct{ reason, written, want string }{
		"Case":     {"Each field is spelled as Kustomize spells it.", "{NAMEPREFIX: a, Images: [{NewTag: a}]}", "{namePrefix: a, images: [{newTag: a}]}"},
		"FreeKeys": {"A label's key is not one of those.", "{commonLabels: {Name: a, name: b}}", "{commonLabels: {Name: a, name: b}}"},
		"String":   {"A result is a string where Kustomize wants one.", "{namespace: '${xr.size}'}", "{namespace: '3'}"},
		"Pattern":  {"Only the Composition's own text is a pattern.", "{images: [{name: '.*${xr.name}'}]}", `{images: [{name: '.*a\.b'}]}`},
		"Path":     {"A path is passed on as the tree has it.", "{components: ['./${xr.dir}']}", "{components: [base]}"},
		"Dollar":   {"Only a result's $ is marked.", "{nameSuffix: '$(A)${xr.dollar}'}", "{nameSuffix: '$(A)" + dollar.Mark + "'}"},
		"Secret":   {"None is in a Secret, whose data is encoded.", "{secretGenerator: [{literals: ['A=${xr.dollar}']}]}", `{secretGenerator: [{literals: ['A="$"']}]}`},
		"Needed":   {"An entry goes with a needed field, also inside a result.", `{replicas: "${[{'name': 'a', 'count': xr.?gone}]}"}`, "{replicas: []}"},
	} {
		t.Run(name, func(t *testing.T) {
			fixture.Same(t, c.reason, fixture.Object(t, c.want), fixture.Object(t, string(evaluated(t, c.written).Fields)))
		})
	}
}

func TestDocumentsAndHoles(t *testing.T) {
	root := evaluated(t, `
patches:
- {patch: "${xr.?gone}"}
- patch: {kind: Pod, metadata: {name: a}, spec: {ports: [{port: "${observed.queue.port}", name: a}]}}
- patch: [{op: add, path: /spec/list/0/a~1b, value: {a: "${observed.queue.port}"}}, {op: remove, path: /a}]
replacements:
- {sourceValue: "${observed.bucket.arn}"}
- {sourceValue: "${xr.name}"}
`)
	const port, arn = "${observed.queue.port}", "${observed.bucket.arn}"
	fixture.Same(t, "Each document leaves without what waits, and knows its new index.", []build.Document{
		{
			Entry: build.Entry{Field: "patches", Index: 0}, JSON: json.RawMessage(`{"kind":"Pod","metadata":{"name":"a"},"spec":{"ports":[]}}`),
			Holes: []build.PatchHole{{Hole: build.Hole{For: port, Fields: fieldpath.Fields{"spec", "ports", "port"}}, Target: build.ID{Kind: "Pod", Name: "a"}}},
		},
		{
			Entry: build.Entry{Field: "patches", Index: 1}, JSON: json.RawMessage(`[{"op":"remove","path":"/a"}]`),
			Holes: []build.PatchHole{{Hole: build.Hole{For: port, Fields: fieldpath.Fields{"spec", "list", "a/b"}}}},
		},
	}, root.Documents)
	fixture.Same(t, "A sourceValue has its facts.", []build.SourceValue{{Index: 0, WaitsFor: arn}, {Index: 1, IsString: true}}, root.SourceValues)
	fixture.Same(t, "Each hole knows what it waits on.", map[string][]string{port: {"queue"}, arn: {"bucket"}}, root.WaitsOn)
}

func TestExposure(t *testing.T) {
	for written, want := range map[string]build.Exposure{
		"{namePrefix: a}":                                               {},
		"{secretGenerator: [{literals: ['A=S']}]}":                      {Reach: build.InData},
		"{resources: [{stringData: {key: 'S'}}]}":                       {Reach: build.InData},
		"{resources: [{spec: {containers: [{name: 'S'}]}}]}":            {Reach: build.InField, Place: "kustomization.resources[0].spec.containers[0].name"},
		"{patches: [{target: {labelSelector: 'a=S'}}]}":                 {Reach: build.InField, Place: "kustomization.patches[0].target.labelSelector"},
		`{commonLabels: "${{credentials.db.password: ''}}"}`:            {Reach: build.InField, Place: "kustomization.commonLabels"},
		"{resources: [{metadata: {name: 'S'}}]}":                        {Reach: build.InName, Place: "kustomization.resources[0].metadata.name"},
		"{patches: [{patch: [{op: add, path: /kind, value: 'S'}]}]}":    {Reach: build.InName, Place: "kustomization.patches[0].patch[0].value"},
		"{replacements: [{sourceValue: 'S', targets: [{select: {}}]}]}": {Reach: build.InName, Place: "kustomization.replacements[0].sourceValue"},
	} {
		fixture.Same(t, written, want, evaluated(t, strings.ReplaceAll(written, "S'", "${credentials.db.password}'")).Exposure)
	}
}

// TestTheTableHasKustomizesFields fails when an upgrade of Kustomize adds a
// field, until the table says what a result may be there.
func TestTheTableHasKustomizesFields(t *testing.T) {
	compare(t, "kustomization", kustomization, reflect.TypeFor[types.Kustomization]())
}

func compare(t *testing.T, at string, f *field, goType reflect.Type) {
	t.Helper()
	switch kind := goType.Kind(); {
	case f == nil:
		t.Errorf("the table lacks %s", at)
	case f == helm || f.isOpen && kind == reflect.Map:
	case kind == reflect.Pointer:
		compare(t, at, f, goType.Elem())
	case kind == reflect.Slice || kind == reflect.Map:
		compare(t, at+"[]", f.entry, goType.Elem())
	case kind == reflect.Struct:
		all := jsonFields(goType)
		fixture.Same(t, at, value.Keys(all), value.Keys(f.fields))
		for name, fieldType := range all {
			compare(t, at+"."+name, f.fields[name], fieldType)
		}
	default:
		fixture.Same(t, at+" has a rule if it is a string", kind == reflect.String, f.text != nil)
	}
}

func jsonFields(goType reflect.Type) map[string]reflect.Type {
	all := map[string]reflect.Type{}
	for _, f := range reflect.VisibleFields(goType) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
			all[name] = f.Type
		}
	}
	return all
}
