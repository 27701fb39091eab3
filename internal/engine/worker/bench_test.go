package worker

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// BenchmarkBuild is a worker's share of a new XR, for profiling.
func BenchmarkBuild(b *testing.B) {
	const pair = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web%[1]d, annotations: {crossplane.io/composition-resource-name: web%[1]d}}
spec:
  template:
    spec:
      containers: [{name: web, image: "web:1", envFrom: [{configMapRef: {name: web%[1]d}}]}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web%[1]d}
data: {mode: live}
`
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	for _, size := range []int{10, 100, 300} {
		var base strings.Builder
		for i := range size / 2 {
			fmt.Fprintf(&base, pair, i)
		}
		req := build.Request{
			Tree:         build.NewTree(map[string]string{"base/kustomization.yaml": "resources: [all.yaml]", "base/all.yaml": base.String()}),
			MaxResources: 1000,
			Root:         &build.Root{Fields: []byte(`{"resources": ["base"], "namePrefix": "a-", "labels": [{"pairs": {"team": "a"}}], "images": [{"name": "web", "newTag": "2"}]}`)},
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if result := engine.Build(req); len(result.Resources) != size {
					b.Fatal(result.Failure)
				}
			}
		})
	}
}
