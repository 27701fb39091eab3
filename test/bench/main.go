// Command bench measures the function beside the standard ones, on loopback.
// docs/performance.md has the method. Memory is read from /proc, so it needs Linux.
//
//	bench [latency] [throughput] [memory] [diff]
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

var missed int

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Minute)
	for _, part := range []struct {
		name string
		run  func(context.Context)
	}{{"latency", latency}, {"throughput", throughput}, {"memory", memory}, {"diff", diff}} {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], part.name) {
			part.run(ctx)
		}
	}
	cancel()
	fmt.Printf("%d targets missed\n", missed)
	os.Exit(min(missed, 1))
}

// check panics, so that the deferred calls stop the servers.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func atMost(what string, got, target float64) { report(what, got, "at most", target, got <= target) }

func report(what string, got float64, relation string, target float64, met bool) {
	verdict := ""
	if !met {
		verdict = ": MISSED"
		missed++
	}
	fmt.Printf("  %-32s %7.2f (%s %g%s)\n", what, got, relation, target, verdict)
}

// newXRs has eight callers reconcile the XRs from first up to last.
func newXRs(ctx context.Context, server *harness.Server, w workload, first, last int) time.Duration {
	var next atomic.Int64
	var callers sync.WaitGroup
	errs := make([]error, 8)
	start := time.Now()
	for i := range errs {
		callers.Go(func() {
			for id := first + int(next.Add(1)) - 1; id < last && errs[i] == nil; id = first + int(next.Add(1)) - 1 {
				rsp, err := server.RunFunction(ctx, xr(w.ours, id, 1))
				errs[i] = err
				if err == nil && len(rsp.GetDesired().GetResources()) != w.resources {
					errs[i] = fmt.Errorf("%v", rsp.GetResults())
				}
			}
		})
	}
	callers.Wait()
	check(errors.Join(errs...))
	return time.Since(start)
}

func throughput(ctx context.Context) {
	var servers []*harness.Server
	for _, workers := range []string{"1", "2"} {
		server := must(harness.Start(ctx, harness.Function, "--workers", workers))
		defer server.Stop() //nolint:errcheck // The figures are in.
		servers = append(servers, server)
	}
	for _, w := range []workload{shops(10), shops(100)} {
		// The two take turns, so that a busy moment on the machine hits both.
		s, batch := samples{}, 2000/w.resources
		for round := range 7 {
			for i, server := range servers {
				name := fmt.Sprint(i + 1)
				s[name] = append(s[name], newXRs(ctx, server, w, round*batch, (round+1)*batch))
			}
		}
		one, two := 1000*float64(batch)/s.median("1"), 1000*float64(batch)/s.median("2")
		fmt.Printf("%s, new XRs a second: %.0f with one worker, %.0f with two\n", w.name, one, two)
		report("two workers / one", two/one, "at least", 1.6, two/one >= 1.6)
	}
}

func memory(ctx context.Context) {
	server, w := must(harness.Start(ctx, harness.Function, "--workers", "2")), shops(10)
	defer server.Stop() //nolint:errcheck // The figures are in.
	fmt.Println("PSS of the server and its workers, in MB")
	done := 0
	for _, count := range []int{8, 5000, 10_000, 15_000, 20_000} {
		newXRs(ctx, server, w, done, count)
		total, limit := harness.TotalPSS(server.Cmd.Process.Pid), 300.0
		if done == 0 {
			limit = 160 // Workers start on demand, so it takes a few calls at once to have both.
		}
		done = count
		atMost(fmt.Sprintf("after %d XRs, %d workers", count, len(server.Workers())), float64(total)/1e6, limit)
	}
}
