package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// echo gives a ready-made response, so a call to it costs only the wire.
type echo struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	rsp atomic.Pointer[fnv1.RunFunctionResponse]
}

func (e *echo) RunFunction(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return e.rsp.Load(), nil
}

type contestants struct {
	ours, templating, patches, wire fnv1.FunctionRunnerServiceClient

	echo  echo
	order *rand.Rand
}

type samples map[string][]time.Duration

func (s samples) median(name string) float64 {
	if len(s[name]) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s[name]))[len(s[name])/2].Seconds() * 1000
}

func latency(ctx context.Context) {
	c := &contestants{order: rand.New(rand.NewPCG(1, 1))}
	for tool, client := range map[string]*fnv1.FunctionRunnerServiceClient{
		harness.Function: &c.ours, "function-go-templating": &c.templating, "function-patch-and-transform": &c.patches,
	} {
		server := must(harness.Start(ctx, tool))
		defer server.Stop() //nolint:errcheck // The peers do not end cleanly.
		*client = server
	}
	listener, server := must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")), grpc.NewServer()
	fnv1.RegisterFunctionRunnerServiceServer(server, &c.echo)
	go server.Serve(listener) //nolint:errcheck // Calls fail if it does.
	defer server.Stop()
	c.wire = fnv1.NewFunctionRunnerServiceClient(must(harness.Dial(listener.Addr().String())))

	for _, w := range slices.Concat([]workload{lambda()}, jobs(10), jobs(100), jobs(300)) {
		if !strings.Contains(w.name, *only) {
			continue
		}
		s := samples{}
		for id := range max(25, 2000/(w.resources+4)) {
			c.round(ctx, w, id, s)
		}
		fmt.Println(w.name + ", median ms")
		for _, name := range value.Keys(s) {
			fmt.Printf("  %-32s %7.2f\n", name, s.median(name))
		}
		w.judge(s)
	}
}

func (w workload) judge(s samples) {
	peer := func(state string) float64 {
		return min(s.median("go-templating"+state), cmp.Or(s.median("patch-and-transform"+state), math.Inf(1)))
	}
	target := w.large
	switch {
	case w.resources == 1:
		target = 1
	case w.resources < 100:
		target = 0.7
	}
	atMost("new XR / faster peer", s.median("ours, new")/peer(""), target)
	atMost("known XR / faster peer", s.median("ours, known")/peer(""), target)
	fmt.Printf("  %-32s %7.2f\n", "all calls / faster peer", s.median("ours, new, all calls")/peer(""))
	if w.isLive {
		atMost("with observed / faster peer", s.median("ours, observed")/peer(", observed"), 0.6)
	}
	if w.base != "" {
		atMost("new tree / (library + wire)", s.median("ours, new tree")/(s.median("library")+s.median("wire")), 1.4)
	}
}

// essence returns a response's resources out of their Objects, and without what each function has of its own.
func essence(rsp *fnv1.RunFunctionResponse) object {
	all := object{}
	for _, r := range rsp.GetDesired().GetResources() {
		o := r.GetResource().AsMap()
		if manifest := fieldpath.Object(o, "spec", "forProvider", "manifest"); manifest != nil {
			o = manifest
		}
		delete(fieldpath.Object(o, "metadata"), "annotations")
		delete(fieldpath.Object(o, "metadata"), "namespace")
		all[fieldpath.String(o, "kind")+"/"+fieldpath.String(o, "metadata", "name")] = o
	}
	return all
}

// allCalls runs a step as Crossplane does, which calls again with what the function requires. It returns the time of the calls, and their number.
func allCalls(ctx context.Context, client fnv1.FunctionRunnerServiceClient, req *fnv1.RunFunctionRequest, cluster ...object) (rsp *fnv1.RunFunctionResponse, took time.Duration, calls int) {
	plane := crossplane.Plane{Find: func(_ context.Context, s requirement.Selector) ([]object, error) {
		return slices.DeleteFunc(slices.Clone(cluster), func(o object) bool { return s.IsLookup || o["kind"] != s.Kind }), nil
	}}
	rsp = must(plane.RunStep(ctx, req, func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		start := time.Now()
		defer func() { took, calls = took+time.Since(start), calls+1 }()
		return client.RunFunction(ctx, req)
	}))
	return rsp, took, calls
}

// round has everyone take a turn at one XR, and compares every answer.
func (c *contestants) round(ctx context.Context, w workload, id int, s samples) {
	var want object
	timed := func(name string, client fnv1.FunctionRunnerServiceClient, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		start := time.Now()
		rsp := must(client.RunFunction(ctx, req))
		s[name] = append(s[name], time.Since(start))
		got := essence(rsp)
		if want == nil {
			want = got
		}
		if len(got) != w.resources || !reflect.DeepEqual(want, got) {
			check(fmt.Errorf("%s: %s gave another answer: %v", w.name, name, rsp.GetResults()))
		}
		return rsp
	}

	// Whoever follows a peer shares the cores with its garbage collector, so the order varies.
	var ours *fnv1.RunFunctionResponse
	reconcile := func() {
		if ours == nil {
			ours = timed("ours, new", c.ours, xr(w.ours, id, 1))
		} else {
			timed("ours, known", c.ours, xr(w.ours, id, 2))
		}
	}
	first := must(c.templating.RunFunction(ctx, xr(w.templating, id, 1)))
	c.echo.rsp.Store(first)
	turns := []func(){
		reconcile, reconcile,
		func() { timed("go-templating", c.templating, xr(w.templating, id, 1)) },
		func() { timed("wire", c.wire, xr(w.ours, id, 1)) },
		func() {
			_, took, _ := allCalls(ctx, c.ours, xr(w.ours, 1_000_000+id, 1))
			s["ours, new, all calls"] = append(s["ours, new, all calls"], took)
		},
	}
	if w.patches != nil {
		turns = append(turns,
			func() { timed("patch-and-transform", c.patches, xr(w.patches, id, 1)) },
			func() { timed("ours, new tree", c.ours, xr(w.edited(id), id, 1)) },
			func() { s["library"] = append(s["library"], library(w, id)) },
		)
	}
	for _, i := range c.order.Perm(len(turns)) {
		turns[i]()
	}
	if !w.isLive {
		return
	}

	observed := asObserved(first)
	live := func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionRequest {
		req.Observed.Resources = observed
		return req
	}
	timed("go-templating, observed", c.templating, live(xr(w.templating, id, 3)))
	if w.patches != nil {
		timed("patch-and-transform, observed", c.patches, live(xr(w.patches, id, 3)))
	}
	observed = asObserved(ours)
	timed("ours, observed", c.ours, live(xr(w.ours, id, 3)))
	timed("ours, observed under old names", c.ours, live(xr(w.prefixed(), id, 3)))
}

// include times an entry that has a Queue and a Lambda for each item. Each XR has items of its own.
func include(ctx context.Context) {
	server := must(harness.Start(ctx, harness.Function))
	defer server.Stop() //nolint:errcheck // The figures are in.
	for _, count := range []int{10, 100, 300} {
		s, input := samples{}, workers()
		call := func(name string, id int) {
			items := make([]any, count)
			for i := range items {
				items[i] = fmt.Sprintf("job%d-%d", id, i)
			}
			req, start := harness.Request(input, fmt.Sprint("xr", id), object{"items": items}), time.Now()
			rsp := must(server.RunFunction(ctx, req))
			if s[name] = append(s[name], time.Since(start)); len(rsp.GetDesired().GetResources()) != 2*count {
				check(fmt.Errorf("%v", rsp.GetResults()))
			}
		}
		call("first", 0)
		for id := 1; id <= 15; id++ {
			call("new", id)
		}
		fmt.Printf("include of %d items, ms: %.0f for the first XR, %.1f for a new one\n", count, s.median("first"), s.median("new"))
	}
}

// library times Kustomize itself, in this process, up to protobuf values.
func library(w workload, id int) time.Duration {
	start := time.Now()
	fs := filesys.MakeFsInMemory()
	check(fs.WriteFile("/kustomization.yaml", []byte(overlay(fmt.Sprint("xr", id), fmt.Sprint("team", id), fmt.Sprint("v", id)))))
	check(fs.WriteFile("/base/kustomization.yaml", []byte("resources: [all.yaml]")))
	check(fs.WriteFile("/base/all.yaml", []byte(w.base)))
	for _, r := range must(krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(fs, "/")).Resources() {
		harness.Struct(must(r.Map()))
	}
	return time.Since(start)
}
