package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

// scale measures what could grow faster than the work.
func scale(ctx context.Context) {
	firstXR(ctx)
	changedConfigMaps(ctx)
}

// firstXR times a tree with a patch for each of its Deployments, where recording what the build does costs most.
func firstXR(ctx context.Context) {
	const count = 300
	var all, patches []string
	for i, text := range manifests(count*len(shop), "note") {
		if i%len(shop) == 0 {
			all = append(all, text)
			patches = append(patches, fmt.Sprintf(`{target: {name: shop%d}, patch: {spec: {replicas: "${xr.spec.replicas}"}}}`, i/len(shop)))
		}
	}
	in := input(0, nil, "{}", "patches: ["+strings.Join(patches, ",")+"]").AsMap()
	in["files"] = object{"base/kustomization.yaml": "resources: [all.yaml]", "base/all.yaml": strings.Join(all, "---\n")}
	s := samples{}
	for range 3 {
		for _, flag := range []string{"--share-builds", unshared} {
			server := must(harness.Start(ctx, harness.Function, flag, "--build-timeout=2m"))
			s[flag] = append(s[flag], newXRs(ctx, server, workload{resources: count, ours: harness.Struct(in)}, 0, 1))
			check(server.Stop())
		}
	}
	fmt.Printf("%d Deployments and as many patches, ms: %.0f for the first XR, %.0f with %s\n", count, s.median("--share-builds"), s.median(unshared), unshared)
	atMost("shared / alone", s.median("--share-builds")/s.median(unshared), 1.3)
}

// changedConfigMaps times an XR whose generated ConfigMaps have all changed, once their build is cached.
func changedConfigMaps(ctx context.Context) {
	server := must(harness.Start(ctx, harness.Function, "--build-timeout=2m"))
	defer server.Stop() //nolint:errcheck // The figures are in.
	s := samples{}
	for _, count := range []int{50, 500} {
		var generators []string
		for i := range count {
			generators = append(generators, fmt.Sprintf(`{name: made%d, literals: ["LEVEL=${xr.spec.level}"]}`, i))
		}
		in := input(len(shop), nil, "{}", "configMapGenerator: ["+strings.Join(generators, ",")+"]")
		request := func(level int) *fnv1.RunFunctionRequest {
			return harness.Request(in, "xr", object{"team": "a", "tag": "b", "level": level})
		}
		observed := asObserved(must(server.RunFunction(ctx, request(0))))
		for level := 1; level < 10; level++ {
			req, start := request(level), time.Now()
			req.Observed.Resources = observed
			rsp := must(server.RunFunction(ctx, req))
			if s[fmt.Sprint(count)] = append(s[fmt.Sprint(count)], time.Since(start)); len(rsp.GetDesired().GetResources()) != len(shop)+2*count {
				check(fmt.Errorf("%d resources: %v", len(rsp.GetDesired().GetResources()), rsp.GetResults()))
			}
		}
	}
	fmt.Printf("changed generated ConfigMaps, ms: %.0f for 50, %.0f for 500\n", s.median("50"), s.median("500"))
	atMost("500 / 50", s.median("500")/s.median("50"), 15)
}
