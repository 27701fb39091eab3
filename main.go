// Command function-kustomize is a Crossplane composition function that builds
// Kustomize trees, and merges a claim's environment variables into them.
package main

import (
	"context"
	"os"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/functionkustomize/function-kustomize/internal/cli"
	"github.com/functionkustomize/function-kustomize/internal/engine/shape"
	"github.com/functionkustomize/function-kustomize/internal/engine/worker"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fetch/source"
)

// version is set by a release's build.
var version string

func main() {
	worker.Main()

	app := &cli.App{Version: version, NewFunction: NewFunction, In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	os.Exit(app.Run(context.Background(), os.Args[1:]))
}

// NewFunction returns a Function that works within the settings. The caller closes it.
func NewFunction(s cli.Settings) (cli.Function, error) {
	expressions, err := expr.NewCompiler(s.MaxExpressionCost)
	if err != nil {
		return nil, err
	}
	workers := worker.NewPool(s.Workers, s.Log)
	f := &Function{
		log: s.Log, ttl: s.TTL, maxResources: s.Workers.MaxResources,
		sources: source.NewLoader(s.Sources), expressions: expressions, builder: workers, workers: workers, collectors: workers.Collectors(),
	}
	if s.ShareBuilds {
		shapes := shape.NewBuilder(workers)
		f.builder, f.collectors = shapes, append(f.collectors, shapes.Collector())
	}
	return f, nil
}

// Collectors returns the function's metrics.
func (f *Function) Collectors() []prometheus.Collector { return f.collectors }

// Close ends the function's workers.
func (f *Function) Close() { f.workers.Close() }
