package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

// unshared gives each XR a build of its own, as a Composition has whose values Kustomize reads.
const unshared = "--no-share-builds"

// atOnce has eight callers send the requests from first up to last. Each must give so many resources.
func atOnce(ctx context.Context, server *harness.Server, resources, first, last int, request func(id int) *fnv1.RunFunctionRequest) time.Duration {
	var next atomic.Int64
	var callers sync.WaitGroup
	errs := make([]error, 8)
	start := time.Now()
	for i := range errs {
		callers.Go(func() {
			for id := first + int(next.Add(1)) - 1; id < last && errs[i] == nil; id = first + int(next.Add(1)) - 1 {
				rsp, err := server.RunFunction(ctx, request(id))
				errs[i] = err
				if err == nil && len(rsp.GetDesired().GetResources()) != resources {
					errs[i] = fmt.Errorf("%v", rsp.GetResults())
				}
			}
		})
	}
	callers.Wait()
	check(errors.Join(errs...))
	return time.Since(start)
}

func newXRs(ctx context.Context, server *harness.Server, w workload, first, last int) time.Duration {
	return atOnce(ctx, server, w.resources, first, last, func(id int) *fnv1.RunFunctionRequest { return xr(w.ours, id, 1) })
}

// restart has a new server reconcile XRs that have their resources already.
func restart(ctx context.Context) {
	const xrs = 1000
	w := shops(30)
	pass := func(tool string, request func(id int) *fnv1.RunFunctionRequest) float64 {
		before, requests := must(harness.Start(ctx, tool)), make([]*fnv1.RunFunctionRequest, xrs)
		for id := range requests {
			requests[id] = request(id)
			requests[id].Observed.Resources = asObserved(must(before.RunFunction(ctx, requests[id])))
		}
		_ = before.Stop() // The peers do not end cleanly.
		after := must(harness.Start(ctx, tool))
		defer after.Stop() //nolint:errcheck // Likewise.
		return atOnce(ctx, after, w.resources, 0, xrs, func(id int) *fnv1.RunFunctionRequest { return requests[id] }).Seconds()
	}
	ours := pass(harness.Function, func(id int) *fnv1.RunFunctionRequest { return xr(w.ours, id, 1) })
	templating := pass("function-go-templating", func(id int) *fnv1.RunFunctionRequest { return xr(w.templating, id, 1) })
	fmt.Printf("%d XRs of %s after a restart, seconds: %.1f, and %.1f with go-templating\n", xrs, w.name, ours, templating)
	atMost("ours / go-templating", ours/templating, 1)
}

func throughput(ctx context.Context) {
	var servers []*harness.Server
	for _, workers := range []string{"1", "2"} {
		server := must(harness.Start(ctx, harness.Function, unshared, "--workers", workers))
		defer server.Stop() //nolint:errcheck // The figures are in.
		servers = append(servers, server)
	}
	// The two take turns, so that a busy moment on the machine hits both.
	const batch = 20
	w, s := shops(100), samples{}
	for round := range 13 {
		for i, server := range servers {
			name := fmt.Sprint(i + 1)
			s[name] = append(s[name], newXRs(ctx, server, w, round*batch, (round+1)*batch))
		}
	}
	one, two := 1000*batch/s.median("1"), 1000*batch/s.median("2")
	fmt.Printf("%s, builds a second: %.0f with one worker, %.0f with two\n", w.name, one, two)
	report("two workers / one", two/one, "at least", 1.6, two/one >= 1.6)
}

func memory(ctx context.Context) {
	w := shops(10)
	newXR := func(id int) *fnv1.RunFunctionRequest { return xr(w.ours, id, 1) }
	newTree := func(id int) *fnv1.RunFunctionRequest { return xr(w.edited(id), id, 1) }
	for _, run := range []struct {
		what, flag string
		step       int
		request    func(id int) *fnv1.RunFunctionRequest
	}{{"XRs", "--share-builds", 5000, newXR}, {"XRs", unshared, 5000, newXR}, {"trees", "--share-builds", 2500, newTree}} {
		server := must(harness.Start(ctx, harness.Function, run.flag, "--workers", "2"))
		fmt.Println("PSS of the server and its workers in MB, with", run.flag)
		// Workers start on demand, so it takes a few builds at once to have both.
		atOnce(ctx, server, w.resources, -8, 0, newTree)
		var sizes []float64
		for done := 0; done < 4*run.step; done += run.step {
			atOnce(ctx, server, w.resources, done, done+run.step, run.request)
			sizes = append(sizes, float64(harness.TotalPSS(server.Cmd.Process.Pid))/1e6)
			atMost(fmt.Sprintf("after %d %s, %d workers", done+run.step, run.what, len(server.Workers())), sizes[len(sizes)-1], 300)
		}
		atMost("the last / the most before", sizes[3]/slices.Max(sizes[:3]), 1.15)
		check(server.Stop())
	}
}
