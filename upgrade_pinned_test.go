//go:build pinned

package main

import (
	"context"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/value"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// remote is a function in another process.
type remote struct {
	client fnv1.FunctionRunnerServiceClient
}

func (r remote) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return r.client.RunFunction(ctx, req)
}

// TestFormat1IsOnFile runs the histories with the first release's own binary.
// After adding one, run `go test -tags pinned -run Format1IsOnFile . -update`.
func TestFormat1IsOnFile(t *testing.T) {
	server, err := harness.Start(t.Context(), harness.FirstRelease, "--build-timeout=1m")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Stop() }) // The test's context has killed it.

	fn, left := newTestFunction(t, 32), map[string]liveSet{}
	for _, s := range readScenarios(t, format1Histories) {
		s.Before = append(s.Before, reconcile{})
		left[s.Name] = s.history(t, remote{server})
		fixture.Same(t, s.Name+": the same history gives the same keys today.", value.Keys(left[s.Name]), value.Keys(s.history(t, fn)))
	}
	golden(t, format1Live, "# Written by the first release's binary: see TestFormat1IsOnFile.\n"+asYAML(left))
}
