package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

const built = `builds_total{outcome="built"}`

// examples gives each example new XRs with their own name and namespace, and counts the builds that those cost.
func examples(ctx context.Context) {
	const xrs = 50
	ours, patches := must(harness.Start(ctx, harness.Function)), must(harness.Start(ctx, "function-patch-and-transform"))
	defer ours.Stop()    //nolint:errcheck // The figures are in.
	defer patches.Stop() //nolint:errcheck // It does not end cleanly.
	for _, composition := range must(filepath.Glob(harness.Path("example", "*", "composition.yaml"))) {
		e, s := example{dir: filepath.Dir(composition), ours: ours, patches: patches}, samples{}
		first := e.reconcile(ctx, 0)
		before := must(ours.Metrics(ctx))[built]
		for id := range xrs {
			s["new"] = append(s["new"], e.reconcile(ctx, 1+id))
		}
		fmt.Printf("example/%s, ms: %.1f for the first XR, %.1f for a new one\n", filepath.Base(e.dir), first.Seconds()*1000, s.median("new"))
		atMost("builds for each new XR", (must(ours.Metrics(ctx))[built]-before)/xrs, 0)
	}
}

type example struct {
	dir           string
	ours, patches fnv1.FunctionRunnerServiceClient
}

// read returns the objects of a file that the example may have, with a number after each word that own matches.
func (e example) read(file string, own *regexp.Regexp, id int) []object {
	data, err := os.ReadFile(filepath.Join(e.dir, file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	check(err)
	if own != nil {
		data = own.ReplaceAll(data, fmt.Append(nil, "${0}", id))
	}
	var objects []object
	for _, v := range must(document.Values(data)) {
		objects = append(objects, fieldpath.Object(v))
	}
	return objects
}

// reconcile runs the pipeline for one XR, and returns the time of this function's calls.
func (e example) reconcile(ctx context.Context, id int) (took time.Duration) {
	own := regexp.MustCompile(`\b(shop|` + fieldpath.String(e.read("xr.yaml", nil, 0)[0], "metadata", "name") + `)\b`)
	meta := &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}}
	req := &fnv1.RunFunctionRequest{Meta: meta, Observed: &fnv1.State{
		Composite: &fnv1.Resource{Resource: harness.Struct(e.read("xr.yaml", own, id)[0])}, Resources: map[string]*fnv1.Resource{},
	}}
	for _, o := range e.read("observed.yaml", own, id) {
		req.Observed.Resources[fieldpath.String(o, "metadata", "annotations", v1beta1.AnnotationPin)] = &fnv1.Resource{Resource: harness.Struct(o)}
	}
	required := &fnv1.Resources{}
	for _, o := range e.read("required.yaml", own, id) {
		required.Items = append(required.Items, &fnv1.Resource{Resource: harness.Struct(o)})
	}
	call := func(step any) *fnv1.RunFunctionResponse {
		if fieldpath.String(step, "functionRef", "name") != harness.Function {
			return must(e.patches.RunFunction(ctx, req))
		}
		start := time.Now()
		rsp := must(e.ours.RunFunction(ctx, req))
		took += time.Since(start)
		return rsp
	}
	for _, step := range fieldpath.List(e.read("composition.yaml", nil, 0)[0], "spec", "pipeline") {
		req.Input, req.RequiredResources = harness.Struct(fieldpath.Object(step, "input")), map[string]*fnv1.Resources{}
		rsp := call(step)
		for name := range rsp.GetRequirements().GetResources() {
			req.RequiredResources[name] = required
		}
		if len(req.GetRequiredResources()) > 0 {
			rsp = call(step)
		}
		if len(rsp.GetDesired().GetResources()) == 0 || len(rsp.GetRequirements().GetResources()) > len(req.GetRequiredResources()) {
			check(fmt.Errorf("%s composes nothing: %v", e.dir, rsp.GetResults()))
		}
		req.Desired, req.Context = rsp.GetDesired(), rsp.GetContext()
	}
	return took
}
