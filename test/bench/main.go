// Command bench measures the function beside the standard ones, on loopback.
// docs/internals/performance.md has the method. Memory is read from /proc, so it needs Linux.
//
//	bench [-only WORKLOAD] [latency] [restart] [examples] [include] [scale] [throughput] [memory] [diff] [test]
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"time"
)

var (
	only   = flag.String("only", "", "Measures the latency of the workloads that have this in their name.")
	missed int
)

func main() {
	flag.Parse()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Minute)
	for _, part := range []struct {
		name string
		run  func(context.Context)
	}{
		{"latency", latency},
		{"restart", restart},
		{"examples", examples},
		{"include", include},
		{"scale", scale},
		{"throughput", throughput},
		{"memory", memory},
		{"diff", diff},
		{"test", tests},
	} {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), part.name) {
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
