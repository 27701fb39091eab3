package worker

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// BenchmarkBuild is a worker's share of a tree's first XR, for profiling.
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
			MaxResources: 1000,
			Root:         &build.Root{Fields: []byte(`{"resources": ["base"], "namePrefix": "zmarker0000x-", "labels": [{"pairs": {"team": "a"}}], "images": [{"name": "web", "newTag": "2"}]}`)},
			Marker:       "zmarker", Tokens: []build.TokenType{build.TextToken},
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for edit := 0; b.Loop(); edit++ {
				req.Tree = build.NewTree(map[string]string{"base/kustomization.yaml": "resources: [all.yaml]", "base/all.yaml": fmt.Sprint(base.String(), "# ", edit)})
				if result := engine.Build(req); len(result.Resources) != size {
					b.Fatal(result.Failure)
				}
			}
		})
	}
}
