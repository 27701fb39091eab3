package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

func TestMain(m *testing.M) {
	Main()
	os.Exit(m.Run())
}

func newTestPool(t *testing.T, timeout time.Duration, memory int) *Pool {
	t.Helper()
	p := NewPool(Limits{Workers: 1, BuildTimeout: timeout, WorkerMemory: memory << 20, CacheSize: 1 << 20}, logging.NewNopLogger())
	t.Cleanup(p.Close)
	return p
}

func small(name string) build.Request {
	return build.Request{Root: &build.Root{Fields: fmt.Appendf(nil, `{"configMapGenerator": [{"name": %q}]}`, name)}}
}

// endless includes each of its levels twice, so it has 2^40 kustomizations to build.
func endless() build.Request {
	files := map[string]string{"40/kustomization.yaml": "resources: []"}
	for i := range 40 {
		files[fmt.Sprint(i, "/kustomization.yaml")] = fmt.Sprintf("resources: [../%d, ../%[1]d]", i+1)
	}
	return build.Request{Tree: build.NewTree(files), Root: &build.Root{Fields: []byte(`{"resources": ["0"]}`)}}
}

const owner = "test"

func mustBuild(t *testing.T, p *Pool, name string) {
	t.Helper()
	result, err := p.Build(t.Context(), small(name), owner)
	if err != nil || result.Resources[0].WrittenName != name {
		t.Errorf("building %s: %v, %v", name, result, err)
	}
}

func count(t *testing.T, counter prometheus.Counter) int {
	t.Helper()
	var m dto.Metric
	if err := counter.Write(&m); err != nil {
		t.Fatal(err)
	}
	return int(m.GetCounter().GetValue())
}

func TestIdenticalBuildsAreBuiltOnce(t *testing.T) {
	p := newTestPool(t, time.Minute, 256)
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() { mustBuild(t, p, "a") })
	}
	callers.Wait()
	if built, hits := count(t, p.metrics.builds.WithLabelValues("built")), count(t, p.metrics.hits); built != 1 || hits != 19 {
		t.Errorf("%d builds and %d hits", built, hits)
	}
}

func TestAnOverrunFailsOnlyItsOwnCall(t *testing.T) {
	// Each patch doubles a list.
	doubling := `{"op": "copy", "from": "/a", "path": "/a/-"}`
	greedy := build.Request{Tree: build.NewTree(map[string]string{
		"pod.yaml":           "{apiVersion: v1, kind: Pod, metadata: {name: p}, a: [0]}",
		"patch.json":         "[" + strings.Repeat(doubling+",", 40) + doubling + "]",
		"kustomization.yaml": "{resources: [pod.yaml], patches: [{target: {kind: Pod}, path: patch.json}]}",
	})}
	cases := map[string]struct {
		req     build.Request
		timeout time.Duration
		want    string
	}{
		"timeout": {endless(), 200 * time.Millisecond, "time limit of 200ms; make the tree smaller, or raise --build-timeout"},
		"memory":  {greedy, 5 * time.Minute, "memory limit of 64 MiB; make the tree smaller, or raise --max-worker-memory"},
	}
	for reason, tc := range cases {
		t.Run(reason, func(t *testing.T) {
			p := newTestPool(t, tc.timeout, 64)
			if _, err := p.Build(t.Context(), tc.req, owner); err == nil || !strings.HasSuffix(err.Error(), tc.want) {
				t.Errorf("got %v", err)
			}
			if n := count(t, p.metrics.restarts.WithLabelValues(reason)); n != 1 {
				t.Errorf("%d restarts", n)
			}
			p.limits.BuildTimeout = time.Minute
			mustBuild(t, p, "next")
		})
	}
}

func TestABuildThatFailsItsTrialGetsItsFullTime(t *testing.T) {
	p := newTestPool(t, 400*time.Millisecond, 64)
	var builds sync.WaitGroup
	for step := range 4 {
		builds.Go(func() {
			req := endless()
			req.Step = step
			if _, err := p.Build(t.Context(), req, owner); err == nil || !strings.Contains(err.Error(), "time limit of 400ms") {
				t.Errorf("got %v", err)
			}
		})
	}
	builds.Wait()
	if full, trials := count(t, p.metrics.builds.WithLabelValues("timeout")), count(t, p.metrics.builds.WithLabelValues("trial")); full != 4 || trials == 0 {
		t.Errorf("%d builds had their full time, after %d trials", full, trials)
	}
}

func TestACallerThatGivesUpFreesItsWorker(t *testing.T) {
	p := newTestPool(t, time.Hour, 1024)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := p.Build(ctx, endless(), owner); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	mustBuild(t, p, "next") // The same owner has no other turn to take.
}

func TestAWorkerThatDiedIdleFailsNoCall(t *testing.T) {
	p := newTestPool(t, time.Minute, 256)
	mustBuild(t, p, "a")
	p.idle[0].stop()
	mustBuild(t, p, "b")
	if n := count(t, p.metrics.restarts.WithLabelValues("died")); n != 1 {
		t.Errorf("%d restarts", n)
	}
}

// stacks is a log that passes on the stack of each line.
type stacks struct {
	logging.Logger
	logged chan any
}

func (s stacks) Info(_ string, keysAndValues ...any) { s.logged <- keysAndValues[1] }

func TestACrashLeavesItsStack(t *testing.T) {
	p, log := newTestPool(t, time.Minute, 256), stacks{logged: make(chan any, 1)}
	p.log = log
	mustBuild(t, p, "a")
	if err := p.idle[0].cmd.Process.Signal(syscall.SIGABRT); err != nil {
		t.Fatal(err)
	}
	if stack := fmt.Sprint(<-log.logged); !strings.HasPrefix(stack, "goroutine ") || !strings.Contains(stack, "worker.Main") {
		t.Errorf("the log has %s", stack)
	}
}
