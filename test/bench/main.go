// Command bench measures the function beside the standard ones, on loopback.
// docs/internals/performance.md has the method. Memory is read from /proc, so it needs Linux.
//
//	bench [latency] [restart] [examples] [include] [throughput] [memory] [diff] [test]
package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

var missed int

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Minute)
	for _, part := range []struct {
		name string
		run  func(context.Context)
	}{
		{"latency", latency},
		{"restart", restart},
		{"examples", examples},
		{"include", include},
		{"throughput", throughput},
		{"memory", memory},
		{"diff", diff},
		{"test", tests},
	} {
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
