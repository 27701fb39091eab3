package expr

import (
	"strings"
	"testing"
)

func TestChecker(t *testing.T) {
	closed := func(name string, fields map[string]*Type) *Type { return &Type{Name: name, Fields: fields} }
	worker := closed("worker", map[string]*Type{"name": closed("name", nil)})
	xr := closed("xr", map[string]*Type{"metadata": nil, "spec": closed("spec", map[string]*Type{
		"size":    closed("size", nil),
		"workers": {Name: "workers", IsList: true, Entry: worker},
		"byName":  {Name: "byName", IsOpen: true, Entry: worker},
		"open":    {Name: "open", IsOpen: true, Fields: map[string]*Type{"known": worker}},
	})})
	locals := map[string]any{"all": "${xr.spec.workers}", "first": "${locals.all[0]}", "group": map[string]any{"of": []any{"${xr.spec.workers}"}}}

	// Each is checked with name in the place of FIELD, which is there, and then with a typo.
	for _, source := range []string{
		"xr.spec.workers[0].FIELD",
		"xr.?spec.?workers[?0].?FIELD",
		"xr['spec']['workers'][0]['FIELD']",
		"has(xr.spec.workers[0].FIELD)",
		"true ? 1 : xr.spec.byName.any.FIELD",
		"xr.spec.byName[xr.metadata.name].FIELD",
		"xr.spec.open.known.FIELD",
		"xr.spec.?workers.orValue([]).map(w, w.FIELD)",
		"xr.spec.workers.filter(w, true).exists(v, v.FIELD == '')",
		"xr.spec.workers.sortBy(w, w.name).first().value().FIELD",
		"(xr.spec.workers + xr.spec.workers)[0].FIELD",
		"xr.spec.byName.all(k, v, v.FIELD == k)",
		"xr.spec.workers.map(w, {'own': w})[0].own.FIELD",
		"cel.bind(s, xr.spec, s.workers[0].FIELD)",
		"xr.spec.?byName.optMap(m, m.a.FIELD)",
		"locals.first.FIELD",
		"locals.group.of[0].FIELD",
		"worker.FIELD",
		"pair.value.FIELD",
	} {
		for field, want := range map[string]int{"name": 0, "typo": 1} {
			if faults := check(t, xr, locals, strings.ReplaceAll(source, "FIELD", field)); len(faults) != want {
				t.Errorf("%s with %s: got %q, want %d faults", source, field, faults, want)
			}
		}
	}
	for _, source := range []string{
		"xr.metadata.labels.any",
		"xr.spec.open.any.thing",
		"xr.spec.workers.map(xr, 1)",
		"[{'spec': {'other': 1}}].map(xr, xr.spec.other)",
		"xr.spec.workers[?0].orValue({'other': 1}).?other",
		"xr.spec.workers[0].merge({'other': 1}).other",
		"xr.spec.byName.map(key, key.size())",
		"observed.jobs.spec.any",
		"xr.spec.(",
	} {
		if faults := check(t, xr, locals, source); len(faults) > 0 {
			t.Errorf("%s: got %q, want no fault", source, faults)
		}
	}
}

func check(t *testing.T, xr *Type, locals map[string]any, source string) []string {
	t.Helper()
	compiler, err := NewCompiler(1)
	if err != nil {
		t.Fatal(err)
	}
	checker, scope := compiler.NewChecker(xr)
	scope = scope.WithLocals(locals, Path{"locals"})
	scope = scope.WithItem("worker", scope.Check("${xr.spec.workers}", nil)).WithItem("pair", scope.Check("${xr.spec.byName}", nil))
	scope.Check("a${"+source+"}", Path{"here"})
	return checker.Faults
}
