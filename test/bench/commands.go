package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// diff times the command on a dump of 1,000 XRs in each format, after an edit that moves each of their Buckets.
func diff(ctx context.Context) {
	const xrs = 1000
	w := shops(10)
	objects, peaks := deployed(ctx, w, xrs), map[string]float64{}
	for _, format := range []string{"YAML", "JSON"} {
		dump := harness.Dump(objects)
		if format == "JSON" {
			dump = string(must(json.MarshalIndent(object{"kind": "List", "items": objects}, "", "    ")))
		}
		files := map[string]string{"dump": dump, "composition.yaml": strings.ReplaceAll(w.composition(), "eu-west-1", "us-east-1")}
		out, took, peak := runAmong(ctx, files, "diff", "composition.yaml", "--observed", "dump")
		if !strings.Contains(out, fmt.Sprintf("0 deleted, 0 created, %d changed", 2*xrs)) {
			check(fmt.Errorf("diff gave another answer: %s", out))
		}
		fmt.Printf("diff of %d XRs of %s, in %d MB of %s\n", xrs, w.name, len(dump)/1e6, format)
		atMost("seconds", took.Seconds(), 15)
		atMost("peak PSS with its workers, MB", peak, 500)
		peaks[format] = peak
	}
	atMost("JSON over YAML", peaks["JSON"]/peaks["YAML"], 1.2)
}

// tests times the command on 100 tests, each of another XR.
func tests(ctx context.Context) {
	const count = 100
	w, all := shops(15), []any{}
	for id := range count {
		all = append(all, object{
			"name": fmt.Sprint(id), "xr": xr(nil, id, 1).GetObserved().GetComposite().GetResource().AsMap(),
			"expect": object{"resources": object{"r0": object{"metadata": object{"name": fmt.Sprintf("xr%d-shop0", id)}}}},
		})
	}
	files := map[string]string{"composition.yaml": w.composition(), "all.test.yaml": string(must(json.Marshal(object{"composition": "composition.yaml", "tests": all})))}
	out, took, _ := runAmong(ctx, files, "test")
	if !strings.Contains(out, fmt.Sprint(count, " passed")) {
		check(fmt.Errorf("test gave another answer: %s", out))
	}
	fmt.Printf("%d tests of %s\n", count, w.name)
	atMost("seconds", took.Seconds(), 10)
}

func (w workload) composition() string {
	return harness.Dump([]object{{"kind": "Composition", "spec": object{
		"compositeTypeRef": object{"apiVersion": "example.org/v1", "kind": "App"},
		"pipeline":         []any{object{"step": "shop", "input": w.ours.AsMap()}},
	}}})
}

// runAmong runs a command among some files. Peak is its memory with its workers, in MB.
func runAmong(ctx context.Context, files map[string]string, args ...string) (output string, took time.Duration, peak float64) {
	dir := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(dir)
	for name, text := range files {
		check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	var out strings.Builder
	cmd := exec.CommandContext(ctx, harness.Tool(harness.Function), args...)
	cmd.Dir, cmd.Stdout = dir, &out
	start, done := time.Now(), make(chan struct{})
	check(cmd.Start())
	go func() {
		_ = cmd.Wait() // The caller checks the output.
		close(done)
	}()
	for {
		select {
		case <-done:
			return out.String(), time.Since(start), peak
		case <-time.After(50 * time.Millisecond):
			peak = max(peak, float64(harness.TotalPSS(cmd.Process.Pid))/1e6)
		}
	}
}

// deployed returns XRs with their resources, as a cluster would have them.
func deployed(ctx context.Context, w workload, xrs int) []object {
	server := must(harness.Start(ctx, harness.Function))
	defer server.Stop() //nolint:errcheck // The answers are in.
	var all []object
	for id := range xrs {
		req := xr(w.ours, id, 1)
		var composed []object
		for key, r := range must(server.RunFunction(ctx, req)).GetDesired().GetResources() {
			o := r.GetResource().AsMap()
			fieldpath.Ensure(o, "metadata", "annotations")[v1beta1.AnnotationPin] = key
			composed = append(composed, o)
		}
		all = append(all, harness.Deployed(req.GetObserved().GetComposite().GetResource().AsMap(), composed)...)
	}
	return all
}
