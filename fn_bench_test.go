package main

import (
	"fmt"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

// BenchmarkReply is the server's share of an XR whose template has a shared build, for profiling.
func BenchmarkReply(b *testing.B) {
	const pair = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web%[1]d}
spec:
  replicas: ${xr.spec.replicas}
  template:
    spec:
      containers: [{name: web, image: "web:1", envFrom: [{configMapRef: {name: web%[1]d}}]}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web%[1]d}
data: {mode: live, about: "${xr.spec.about}"}
`
	for _, size := range []int{10, 100} {
		var base strings.Builder
		for i := range size / 2 {
			fmt.Fprintf(&base, pair, i)
		}
		fn, input := newTestFunction(b, 8), harness.Input(harness.Object{
			"files": harness.Object{"all.yaml": base.String()}, "templates": []any{"."},
			"kustomization": harness.Object{"resources": []any{"all.yaml"}, "namePrefix": "${xr.metadata.name}-"},
		})
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for id := 0; b.Loop(); id++ {
				req := harness.Request(input, fmt.Sprint("xr", id), harness.Object{"replicas": id, "about": fmt.Sprint("Shop no. ", id)})
				if reply := fn.Reply(b.Context(), req); len(reply.Resources) != size {
					b.Fatal(reply.Err)
				}
			}
		})
		b.Run(fmt.Sprint(size, "-live"), func(b *testing.B) {
			req := harness.Request(input, "xr", harness.Object{"replicas": 1, "about": "A shop"})
			observed := map[string]*fnv1.Resource{}
			for key, r := range fn.Reply(b.Context(), req).Response().GetDesired().GetResources() {
				observed[key] = &fnv1.Resource{Resource: harness.Struct(harness.AsLive(r.GetResource().AsMap()))}
			}
			req.Observed.Resources = observed
			for b.Loop() {
				if reply := fn.Reply(b.Context(), req); len(reply.Resources) != size {
					b.Fatal(reply.Err)
				}
			}
		})
	}
}
