package worker

import (
	"encoding/gob"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"syscall"
	"time"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/engine"
)

const (
	// childArgument, followed by a memory limit in bytes, makes the program a worker.
	childArgument = "worker"
	exitMemory    = 86

	// A build is short-lived garbage on a small heap, where Go's default of 100
	// spends a third of the time collecting.
	gcPercent = 400
	// A worker that a large build has grown past this gives the memory back.
	restingMemory = 64 << 20
	watchInterval = 10 * time.Millisecond
)

// Main turns the process into a worker if a Pool started it, and then never
// returns. A program that uses a Pool must call it first; so must its tests.
func Main() {
	if len(os.Args) != 3 || os.Args[1] != childArgument {
		return
	}
	limit, err := strconv.ParseUint(os.Args[2], 10, 63)
	if err != nil {
		return
	}
	// A signal to the process group must not fail the calls that the server is finishing.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(int64(limit / 4 * 3))

	out := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // Nothing else may write to the pipe.
	for req := range requests() {
		stop := watchMemory(limit)
		if out.Encode(true) != nil || out.Encode(engine.Build(req)) != nil {
			os.Exit(1)
		}
		stop()
		tidy()
	}
}

// tidy collects garbage between builds, when no call may be waiting for it.
func tidy() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/goal:bytes"}}
	metrics.Read(heap)
	switch {
	case memoryInUse() > restingMemory:
		debug.FreeOSMemory()
	case heap[0].Value.Uint64() > heap[1].Value.Uint64()/4*3:
		runtime.GC()
	}
}

// requests reads on while a build runs, so that the worker ends with its server.
func requests() <-chan build.Request {
	received := make(chan build.Request)
	go func() {
		for in := gob.NewDecoder(os.Stdin); ; {
			var req build.Request
			if in.Decode(&req) != nil {
				os.Exit(0)
			}
			received <- req
		}
	}()
	return received
}

func watchMemory(limit uint64) (stop func()) {
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(watchInterval):
				if memoryInUse() > limit {
					os.Exit(exitMemory)
				}
			}
		}
	}()
	return func() { close(done) }
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
