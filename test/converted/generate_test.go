//go:build pinned

package converted_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/converted"
)

type object = converted.Object

// A generator makes Compositions whose patches mostly fit the types of their fields, and XRs for them.
type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// fields has the paths of each type that an XR's spec, a resource's status and the environment share.
var fields = map[string][]string{
	"string":  {"a", "b", "nested.c", "names[0]", "names[1]", "tags[example.org/team]", "in"},
	"integer": {"count", "nested.size"},
	"number":  {"ratio"},
	"boolean": {"flag"},
	"array":   {"names", "more"},
	"object":  {"tags", "nested"},
}

var types = []string{"string", "string", "string", "integer", "number", "boolean", "array", "object"}

// targets has the paths of each type under a resource's forProvider, or the XR's status.
var targets = map[string][]string{
	"scalar": {"x", "y", "deep.er.z", "deep.w", "list[0]", "list[2]", "rules[0].port", "rules[1].name", "rules[*].port", "tags.team", "tags.inner.k", "keyRef.name"},
	"array":  {"list", "other", "deep.list", "tags.all"},
	"object": {"tags", "deep", "rules[0]", "tags.inner"},
}

func (g generator) text() string {
	return pick(g, "small", "large", "", "Größe", "a: b #c", "it's", "${x}", "a<b&c", "true", "007", "pre-fix-post", "cost$")
}

func (g generator) value(of string) any {
	switch of {
	case "string":
		return g.text()
	case "integer":
		return pick[int64](g, 0, 1, 7, -3, 900)
	case "number":
		return pick[any](g, 1.5, -0.25, int64(2), 7.5)
	case "boolean":
		return g.oneIn(2)
	case "array":
		list := []any{}
		for range g.IntN(3) {
			list = append(list, g.text())
		}
		return list
	}
	return g.some(object{"team": g.text(), "example.org/team": g.text(), "inner": g.some(object{"k": g.text()}), "all": g.value("array")})
}

// some leaves out a third of an object's fields.
func (g generator) some(o object) object {
	for _, name := range value.Keys(o) {
		if g.oneIn(3) {
			delete(o, name)
		}
	}
	return o
}

// data returns a value for some of the fields.
func (g generator) data() object {
	o := g.some(object{
		"b": g.text(), "in": g.text(), "count": g.value("integer"), "ratio": g.value("number"), "flag": g.value("boolean"), "names": g.value("array"),
		"more": g.value("array"), "tags": g.value("object"), "nested": g.some(object{"c": g.text(), "size": g.value("integer")}),
	})
	o["a"] = g.text()
	return o
}

// schema is that of data.
func schema() object {
	of := func(name string) object { return object{"type": name} }
	list := object{"type": "array", "items": of("string")}
	return object{"type": "object", "required": []any{"a"}, "properties": object{
		"a": of("string"), "b": of("string"), "in": of("string"), "count": of("integer"), "ratio": of("number"), "flag": of("boolean"), "names": list, "more": list,
		"tags":   object{"type": "object", "x-kubernetes-preserve-unknown-fields": true},
		"nested": object{"type": "object", "properties": object{"c": of("string"), "size": of("integer")}},
	}}
}

// transform returns some that take a type, and the type that they give.
func (g generator) transform(of string) ([]any, string) {
	edit := func(s object) object { return object{"type": "string", "string": s} }
	recode := func(to string) object { return edit(object{"type": "Convert", "convert": to}) }
	format := func(f string) object { return edit(object{"type": "Format", "fmt": f}) }
	convert := func(to, format string) object {
		return object{"type": "convert", "convert": object{"toType": to, "format": format}}
	}
	type option struct {
		gives      string
		transforms []any
	}
	to := func(gives string, transforms ...any) option { return option{gives, transforms} }
	options := []option{to("string", recode("ToJson")), to("string", recode(pick(g, "ToSha1", "ToSha256", "ToSha512", "ToAdler32")))}
	math := pick(g, object{"type": "Multiply", "multiply": 4}, object{"type": "ClampMin", "clampMin": 1}, object{"type": "ClampMax", "clampMax": 7})
	switch of {
	case "string":
		result := pick(g, types...)
		match := object{"fallbackValue": g.value(result), "patterns": []any{
			object{"type": "literal", "literal": "small", "result": g.value(result)},
			pick(g, object{"type": "regexp", "regexp": `^\w+$`, "result": g.value(result)}, object{"type": "literal", "literal": "it's", "result": g.value(result)}),
			object{"type": "literal", "literal": "", "result": g.value(result)},
		}}
		if result == "string" && g.oneIn(2) {
			delete(match, "fallbackValue")
			match["fallbackTo"] = "Input"
		}
		either := func(a, b string) object {
			return object{"type": "match", "match": object{"fallbackValue": b, "patterns": []any{object{"type": "regexp", "regexp": "a", "result": a}}}}
		}
		options = append(options,
			to("string", format(pick(g, "%s-x", "$%s", "[%s]", "${%v}%%", "%q", "%[1]s/%[1]s", "one\ntwo %s\n", "%s", "none", "%s %s"))),
			to("string", recode(pick(g, "ToUpper", "ToLower", "ToBase64"))), to("string", recode("ToBase64"), recode("FromBase64")),
			to("string", edit(object{"type": pick(g, "TrimPrefix", "TrimSuffix"), "trim": pick(g, "pre-", "-post", "$", "a")})),
			to("string", edit(object{"type": "Replace", "replace": object{"search": pick(g, "a", "-", "'"), "replace": pick(g, "", `\`)}})),
			to("string", edit(object{"type": "Regexp", "regexp": object{"match": `(?s)(\w*)(.*)`, "group": g.IntN(3)}})),
			to(result, object{"type": "match", "match": match}),
			to(result, either("s", "l"), object{"type": "map", "map": object{"s": g.value(result), "l": g.value(result)}}),
			to("integer", either("12", "-1"), convert("int64", "none")), to("boolean", either("t", "0"), convert("bool", "none")),
			to("number", either("1.5", "2"), convert("float64", "none")), to("number", either("500m", "2Ki"), convert("float64", "quantity")),
		)
	case "integer":
		options = append(options, to(of, object{"type": "math", "math": math}), to("string", convert("int64", "none"), format("%dGi")), to("string", format("%v")),
			to("string", convert("string", "none")), to("boolean", convert("bool", "none")), to("number", convert("float64", "none"), object{"type": "math", "math": math}))
	case "number":
		options = append(options, to(of, object{"type": "math", "math": math}), to("string", format("%v%%")), to("string", convert("float64", "none"), format("%.1f")),
			to("string", convert("string", "none")), to("integer", convert("int", "none")), to("boolean", convert("bool", "none")))
	case "boolean":
		options = append(options, to("string", format("is %t")), to("string", recode("ToUpper")),
			to("string", convert("string", "none")), to("integer", convert("int64", "none")), to("number", convert("float64", "none")))
	case "array":
		options = append(options, to("string", edit(object{"type": "Join", "join": object{"separator": pick(g, ",", "", ", ")}})), to(of, recode("ToJson"), convert("array", "json")))
	default:
		options = append(options, to(of, recode("ToJson"), convert("object", "json")))
	}
	chosen := pick(g, options...)
	return chosen.transforms, chosen.gives
}

// patch returns one of a type, or of the type that combines, between the fields under two paths.
func (g generator) patch(plain, combining, from, to string) object {
	of := pick(g, types...)
	p := object{"type": plain, "fromFieldPath": from + pick(g, fields[of]...)}
	if g.oneIn(5) {
		variable := func(of string) any { return object{"fromFieldPath": from + pick(g, fields[of]...)} }
		format := pick(g, "%s:%v", "%[2]v-%[1]s", "%[1]s", "name: %s\nsize: %v\n")
		of, p = "string", object{"type": combining, "combine": object{"strategy": "string", "string": object{"fmt": format}, "variables": []any{variable("string"), variable("integer")}}}
	}
	var transforms []any
	for g.oneIn(2) {
		more, gives := g.transform(of)
		transforms, of = append(transforms, more...), gives
	}
	p["transforms"], p["toFieldPath"] = transforms, pick(g, fields[of]...)
	if to != "" {
		p["toFieldPath"] = to + pick(g, targets[map[bool]string{true: of, false: "scalar"}[targets[of] != nil]]...)
	}
	if g.oneIn(2) {
		p["policy"] = object{"toFieldPath": pick(g, "Replace", "MergeObjects", "MergeObjectsAppendArrays", "ForceMergeObjects", "ForceMergeObjectsAppendArrays")}
	} else if g.oneIn(6) {
		p["policy"] = object{"fromFieldPath": "Required"}
	}
	return p
}

const intoResource, fromStatus = "spec.forProvider.", "status.atProvider."

func (g generator) fromXR() object {
	return g.patch("FromCompositeFieldPath", "CombineFromComposite", "spec.", intoResource)
}

func (g generator) resource(name string) object {
	forProvider := g.some(object{
		"x": g.value(pick(g, types[:6]...)), "list": g.value("array"), "tags": g.value("object"), "deep": g.some(object{"w": g.text(), "list": g.value("array")}),
	})
	forProvider["rules"] = []any{object{"port": int64(80)}, g.some(object{"port": int64(0), "name": g.text()})}
	patches := []any{}
	for range g.IntN(6) {
		patches = append(patches, pick(g, g.fromXR(), g.fromXR(), g.fromXR(), object{"type": "PatchSet", "patchSetName": "common"},
			g.patch("FromEnvironmentFieldPath", "CombineFromEnvironment", "", intoResource),
			g.patch("ToCompositeFieldPath", "CombineToComposite", fromStatus, "status."),
			pick(g, g.patch("ToEnvironmentFieldPath", "CombineToEnvironment", fromStatus, ""),
				object{"fromFieldPath": "status.x", "toFieldPath": intoResource + "y", "policy": object{"fromFieldPath": pick(g, "Optional", "Required")}},
				object{"fromFieldPath": "metadata.labels", "policy": object{"toFieldPath": "MergeObjects"}},
				object{"fromFieldPath": "metadata.annotations"},
				object{"fromFieldPath": "metadata.labels[team]", "toFieldPath": "metadata.name", "policy": object{"fromFieldPath": pick(g, "Optional", "Required")}},
			)))
	}
	r := object{"name": name, "patches": patches, "base": object{
		"apiVersion": "example.aws.upbound.io/v1", "kind": "Thing" + name[len(name)-1:], "spec": object{"forProvider": forProvider},
	}}
	if g.oneIn(2) {
		r["connectionDetails"] = []any{pick(g,
			object{"name": "one", "type": "FromValue", "value": "v" + g.text()},
			object{"name": pick(g, "one", "two.txt"), "type": "FromConnectionSecretKey", "fromConnectionSecretKey": pick(g, "password", "absent")},
			object{"name": pick(g, "one", "two.txt"), "type": "FromFieldPath", "fromFieldPath": fromStatus + pick(g, "count", "flag", "b")},
		)}
	}
	for g.oneIn(3) {
		checks, _ := r["readinessChecks"].([]any)
		r["readinessChecks"] = append(checks, pick(g,
			object{"type": "None"}, object{"type": "NonEmpty", "fieldPath": fromStatus + pick(g, fields["string"]...)},
			object{"type": "MatchString", "fieldPath": fromStatus + "a", "matchString": "small"},
			object{"type": pick(g, "MatchTrue", "MatchFalse"), "fieldPath": fromStatus + "flag"},
			object{"type": "MatchCondition", "matchCondition": object{"type": pick(g, "Ready", "Synced"), "status": pick(g, "True", "False", "Unknown")}},
		))
	}
	return r
}

func (g generator) composition() object {
	var resources, ofEnvironment []any
	for i := range 1 + g.IntN(3) {
		resources = append(resources, g.resource(fmt.Sprint(pick(g, "db", "my-queue"), i)))
	}
	for g.oneIn(3) {
		ofEnvironment = append(ofEnvironment, pick(g,
			g.patch("FromCompositeFieldPath", "CombineFromComposite", "spec.", ""), g.patch("ToCompositeFieldPath", "CombineToComposite", "", "status.")))
	}
	in := object{
		"apiVersion": "pt.fn.crossplane.io/v1beta1", "kind": "Resources", "resources": resources, "environment": object{"patches": ofEnvironment},
		"patchSets": []any{object{"name": "common", "patches": []any{g.fromXR(), g.fromXR()}}},
	}
	if g.oneIn(3) {
		in["writeConnectionSecretToRef"] = object{"name": "login", "namespace": "secrets", "patches": []any{object{"fromFieldPath": "metadata.labels[team]", "toFieldPath": "name"}}}
	}
	return object{"apiVersion": "apiextensions.crossplane.io/v1", "kind": "Composition", "metadata": object{"name": "things"}, "spec": object{
		"compositeTypeRef": object{"apiVersion": "example.org/v1", "kind": "XThing"}, "mode": "Pipeline",
		"pipeline": []any{object{"step": "things", "functionRef": object{"name": converted.Peer}, "input": in}},
	}}
}

func (g generator) xr(isLegacy bool) object {
	metadata := g.some(object{"labels": g.some(object{"team": "red"}), "annotations": object{"note": g.text()}})
	metadata["name"], metadata["uid"] = "shop", "0f6a"
	spec := g.data()
	if !isLegacy {
		spec["crossplane"], metadata["namespace"] = object{}, "team"
	}
	return object{"apiVersion": "example.org/v1", "kind": "XThing", "metadata": metadata, "spec": spec}
}

func xrd(isLegacy bool) object {
	return object{"apiVersion": "apiextensions.crossplane.io/v2", "kind": "CompositeResourceDefinition", "metadata": object{"name": "xthings.example.org"}, "spec": object{
		"group": "example.org", "names": object{"kind": "XThing", "plural": "xthings"}, "scope": map[bool]string{true: "LegacyCluster", false: "Namespaced"}[isLegacy],
		"versions": []any{object{"name": "v1", "served": true, "referenceable": true, "schema": object{"openAPIV3Schema": object{"properties": object{"spec": schema()}}}}},
	}}
}
