//go:build pinned && linux

// Package serving tests the built server from outside.
package serving

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"syscall"
	"testing"

	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

type object = harness.Object

var small = harness.Input(object{"kustomization": object{"secretGenerator": []any{
	object{"name": "${xr.metadata.name}", "literals": []any{"A=s3cret"}},
}}})

func start(t *testing.T, args ...string) *harness.Server {
	t.Helper()
	server, err := harness.Start(t.Context(), harness.Function, args...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Stop() }) // The test has ended it, or its context has.
	return server
}

func mustCompose(t *testing.T, server *harness.Server, name string) {
	t.Helper()
	rsp, err := server.RunFunction(t.Context(), harness.Request(small, name, nil))
	if err != nil || len(rsp.GetDesired().GetResources()) != 1 {
		t.Errorf("%v, %v", rsp, err)
	}
}

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	if err := harness.Until(t.Context(), what, done); err != nil {
		t.Fatal(err)
	}
}

// busy starts an endless build. It returns the worker, and then the call's message.
func busy(t *testing.T, server *harness.Server) (int, <-chan string) {
	t.Helper()
	message := make(chan string, 1)
	go func() {
		rsp, err := server.RunFunction(t.Context(), harness.Request(harness.Endless(), "slow", nil))
		message <- fmt.Sprint(harness.Fatal(rsp), err)
	}()
	until(t, "a worker starts", func() bool { return len(server.Workers()) == 1 })
	return server.Workers()[0], message
}

func TestTheSpecification(t *testing.T) {
	server := start(t, "--debug", "--tls-certs-dir", "/no/such/directory", "--ttl", "5s", "--max-recv-message-size", "1")
	if len(server.Workers()) > 0 {
		t.Error("a worker started before any build")
	}
	mustCompose(t, server, "a")
	mustCompose(t, server, "a")

	req := harness.Request(small, "beta", nil)
	beta, err := fnv1beta1.NewFunctionRunnerServiceClient(server.Conn).RunFunction(t.Context(), &fnv1beta1.RunFunctionRequest{
		Meta: &fnv1beta1.RequestMeta{Tag: "beta"}, Input: small,
		Observed: &fnv1beta1.State{Composite: &fnv1beta1.Resource{Resource: req.GetObserved().GetComposite().GetResource()}},
	})
	if err != nil || beta.GetMeta().GetTag() != "beta" || beta.GetMeta().GetTtl().GetSeconds() != 5 || !strings.Contains(beta.GetDesired().String(), "Opaque") {
		t.Errorf("v1beta1: %v, %v", beta, err)
	}

	health, err := healthv1.NewHealthClient(server.Conn).Check(t.Context(), &healthv1.HealthCheckRequest{})
	if health.GetStatus() != healthv1.HealthCheckResponse_SERVING {
		t.Errorf("health: %v, %v", health, err)
	}

	large, err := server.RunFunction(t.Context(), harness.Request(small, "large", object{"a": strings.Repeat("s3cret", 1<<18)}))
	if !strings.Contains(harness.Fatal(large), "limit of 1 MiB; raise --max-recv-message-size") {
		t.Errorf("a large request: %v, %v", large.GetResults(), err)
	}

	metrics, err := server.Metrics(t.Context())
	for name, want := range map[string]float64{
		`builds_total{outcome="built"}`: 1, "cache_hits_total": 2, "queue_seconds_count": 1, `worker_restarts_total{reason="died"}`: 0,
		`results_total{build="own"}`: 2, `results_total{build="shared"}`: 1,
	} {
		if got, has := metrics[name]; !has || got != want {
			t.Errorf("the metric %s is %v, want %v: %v", name, got, want, err)
		}
	}

	if err := server.Stop(); err != nil {
		t.Error(err)
	}
	if log := server.Log.String(); !strings.Contains(log, "Ran function") || strings.Contains(log, "s3cret") {
		t.Errorf("want a debug log without values:\n%s", log)
	}
}

func TestSIGTERMFinishesTheCallsInFlight(t *testing.T) {
	server := start(t, "--build-timeout", "2s")
	worker, message := busy(t, server)
	if err := server.Cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if got := <-message; !strings.Contains(got, "--build-timeout") {
		t.Errorf("the call got %s", got)
	}
	if err := server.Cmd.Wait(); err != nil || harness.PSS(worker) > 0 {
		t.Errorf("want a clean exit, and no worker left: %v", err)
	}
}

func TestNoWorkerOutlivesTheServer(t *testing.T) {
	server := start(t, "--build-timeout", "1h")
	worker, _ := busy(t, server)
	if err := server.Cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	until(t, "the worker ends", func() bool { return harness.PSS(worker) == 0 })
}

func TestAKilledWorkerFailsOnlyItsOwnCall(t *testing.T) {
	server := start(t, "--build-timeout", "1h", "--no-share-builds") // After a shape, the call would go on to a build of its own.
	worker, message := busy(t, server)
	mustCompose(t, server, "beside")
	if err := syscall.Kill(worker, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	if got := <-message; !strings.Contains(got, "the next call gets a new one") {
		t.Errorf("the call got %s", got)
	}
	mustCompose(t, server, "after")
}

func TestOneCompositionCannotStarveAnother(t *testing.T) {
	server := start(t, "--build-timeout", "1h", "--workers", "2", "--no-share-builds")
	ctx, giveUp := context.WithCancel(t.Context())
	var slow sync.WaitGroup
	input := harness.Endless()
	for i := range 100 {
		slow.Go(func() { _, _ = server.RunFunction(ctx, harness.Request(input, fmt.Sprint("slow", i), nil)) })
	}
	until(t, "the pool is full", func() bool { return len(server.Workers()) == 2 })
	for i := range 5 {
		mustCompose(t, server, fmt.Sprint("quick", i))
	}
	giveUp()
	slow.Wait()
	until(t, "the busy workers are freed", func() bool { return len(server.Workers()) <= 1 })
}
