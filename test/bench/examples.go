package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

const built = `builds_total{outcome="built"}`

// examples gives each example claims in which every field of its XRD varies, and counts the builds that those cost.
func examples(ctx context.Context) {
	const xrs = 1000
	ours := must(harness.Start(ctx, harness.Function))
	defer ours.Stop() //nolint:errcheck // The figures are in.
	for _, xrd := range must(filepath.Glob(harness.Path("example", "*", "xrd.yaml"))) {
		e, s := example{dir: filepath.Dir(xrd), Rand: rand.New(rand.NewPCG(1, 1))}, samples{}
		before, calls := must(ours.Metrics(ctx)), 0
		for id := range xrs {
			rsp, took, count := allCalls(ctx, ours, e.request(id), e.read("required.yaml")...)
			if fatal := harness.Fatal(rsp); fatal != "" {
				check(fmt.Errorf("%s: %s", e.dir, fatal))
			}
			s["new"], calls = append(s["new"], took), calls+count
		}
		after := must(ours.Metrics(ctx))
		fmt.Printf("example/%s: %.1f ms and %.1f calls for a new XR\n", filepath.Base(e.dir), s.median("new"), float64(calls)/xrs)
		atMost(fmt.Sprint("builds for ", xrs, " claims"), after[built]-before[built], max(1, layouts[filepath.Base(e.dir)]))
	}
}

// layouts says how many builds an example's choices of overlays and numbers of items need, if that is not one.
var layouts = map[string]float64{
	"database": 4, // With a replica, and without. Each has a second build, in which an optional no longer waits.
	"lambda":   2, // For dev and prod.
	"network":  4, // With one to four zones.
	"rollout":  2, // With an entry of replicas, and without.
	"tenants":  4, // Blue, green, and both in either order.
	"workers":  4, // With one to four.
}

type example struct {
	*rand.Rand

	dir string
}

// read returns the objects of a file that the example may have.
func (e example) read(file string) []object {
	data, err := os.ReadFile(filepath.Join(e.dir, file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	check(err)
	return fieldpath.Objects(must(document.Values(data)))
}

// request is for a new XR. Each example that has an XRD has one step.
func (e example) request(id int) *fnv1.RunFunctionRequest {
	xr, version := e.read("xr.yaml")[0], fieldpath.List(e.read("xrd.yaml")[0], "spec", "versions")[0]
	spec := fieldpath.Object(e.varied(fieldpath.Object(version, "schema", "openAPIV3Schema", "properties", "spec"), xr["spec"]))
	for _, holder := range []object{fieldpath.Object(xr, "metadata"), fieldpath.Object(xr, "spec", "claimRef")} {
		for _, field := range []string{"name", "namespace"} {
			if holder[field] != nil {
				holder[field] = fmt.Sprint(holder[field], id)
			}
		}
	}
	if claim := fieldpath.Get(xr, "spec", "claimRef"); claim != nil {
		spec["claimRef"] = claim
	}
	xr["spec"] = spec
	step := fieldpath.List(e.read("composition.yaml")[0], "spec", "pipeline")[0]
	return &fnv1.RunFunctionRequest{
		Meta: &fnv1.RequestMeta{}, Input: harness.Struct(fieldpath.Object(step, "input")),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: harness.Struct(xr)}},
	}
}

// varied returns a value that a schema allows. A string is made to look like the example's own.
func (e example) varied(schema object, like any) any {
	if choices := fieldpath.List(schema, "enum"); choices != nil {
		return choices[e.IntN(len(choices))]
	}
	switch schema["type"] {
	case "boolean":
		return e.IntN(2) == 0
	case "integer":
		return 20 + e.IntN(9000)
	case "array":
		var list []any
		for range 1 + e.IntN(4) {
			entry := e.varied(fieldpath.Object(schema, "items"), append(fieldpath.List(like), nil)[0])
			if !slices.ContainsFunc(list, func(other any) bool { return reflect.DeepEqual(entry, other) }) {
				list = append(list, entry)
			}
		}
		return list
	case "object":
		return e.variedObject(schema, like)
	}
	if _, err := netip.ParsePrefix(fieldpath.String(like)); err == nil {
		return fmt.Sprintf("10.%d.0.0/16", e.IntN(256))
	}
	return fmt.Sprint(cmp.Or(fieldpath.String(like), "text"), e.IntN(1e6))
}

func (e example) variedObject(schema object, like any) object {
	o, properties := object{}, fieldpath.Object(schema, "properties")
	for _, name := range value.Keys(properties) {
		if slices.Contains(fieldpath.List(schema, "required"), any(name)) || e.IntN(4) > 0 {
			o[name] = e.varied(fieldpath.Object(properties, name), fieldpath.Get(like, name))
		}
	}
	for i := e.IntN(4); i > 0 && properties == nil; i-- {
		o[fmt.Sprint("KEY_", e.IntN(1e6))] = fmt.Sprintf("Any text: $%d (or so)", e.IntN(100))
	}
	return o
}
