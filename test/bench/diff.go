package main

import (
	"context"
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

// diff times the command on a dump of 1,000 XRs, after an edit that moves each of their Buckets.
func diff(ctx context.Context) {
	const xrs = 1000
	w, dir := shops(10), must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(dir)
	dump := harness.Dump(deployed(ctx, w, xrs))
	composition := harness.Dump([]object{{"kind": "Composition", "spec": object{
		"compositeTypeRef": object{"apiVersion": "example.org/v1", "kind": "App"},
		"pipeline":         []any{object{"step": "shop", "input": w.ours.AsMap()}},
	}}})
	check(os.WriteFile(filepath.Join(dir, "dump.yaml"), []byte(dump), 0o600))
	check(os.WriteFile(filepath.Join(dir, "composition.yaml"), []byte(strings.ReplaceAll(composition, "eu-west-1", "us-east-1")), 0o600))

	var out strings.Builder
	cmd := exec.CommandContext(ctx, harness.Tool(harness.Function), "diff", "composition.yaml", "--observed", "dump.yaml")
	cmd.Dir, cmd.Stdout = dir, &out
	start, peak, done := time.Now(), 0, make(chan struct{})
	check(cmd.Start())
	go func() {
		_ = cmd.Wait() // The exit code is checked below.
		close(done)
	}()
	for running := true; running; {
		select {
		case <-done:
			running = false
		case <-time.After(100 * time.Millisecond):
			peak = max(peak, harness.TotalPSS(cmd.Process.Pid))
		}
	}
	if want := fmt.Sprintf("0 deleted, 0 created, %d changed", 2*xrs); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(out.String(), want) {
		check(fmt.Errorf("diff gave another answer: %s", &out))
	}
	fmt.Printf("diff of %d XRs of %s, in a dump of %d MB\n", xrs, w.name, len(dump)/1e6)
	atMost("seconds", time.Since(start).Seconds(), 15)
	atMost("peak PSS with its workers, MB", float64(peak)/1e6, 500)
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
