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

	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

const (
	// childArgument, followed by a memory limit in bytes, makes the program a worker.
	childArgument = "worker"
	exitMemory    = 86
	// crashPipe is the file descriptor of the first of a command's ExtraFiles.
	crashPipe = 3

	// A build is short-lived garbage on a small heap, where Go's default of 100
	// spends a third of the time collecting.
	gcPercent = 600
	// maxGarbage is what small builds may leave before it is collected, as each worker would otherwise grow to seven times its heap.
	maxGarbage = 12 << 20
	// answerTime is left to the server for its answer, before a collection competes for the cores.
	answerTime = 2 * time.Millisecond
	// A worker that has grown past restingMemory gives it back once it has been
	// idle for restAfter. Doing so after every build would slow the next by a tenth.
	restingMemory = 64 << 20
	restAfter     = time.Second
	watchInterval = 10 * time.Millisecond

	allocated = "/gc/heap/allocs:bytes"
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
	_ = debug.SetCrashOutput(os.NewFile(crashPipe, "crash"), debug.CrashOptions{}) // The worker is of use without it.
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(int64(limit / 4 * 3))

	out := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // Nothing else may write to the pipe.
	for received, lastBuild := requests(), uint64(0); ; {
		req := next(received, lastBuild)
		stop, before := watchMemory(limit), metric(allocated)
		if out.Encode(true) != nil || out.Encode(engine.Build(req)) != nil {
			os.Exit(1)
		}
		stop()
		lastBuild = metric(allocated) - before
	}
}

// next waits for a request. Meanwhile it collects garbage, and frees memory if none comes soon.
func next(received <-chan build.Request, lastBuild uint64) build.Request {
	req, hasCome := within(answerTime, received)
	if collectIfDue(lastBuild); !hasCome {
		req, hasCome = within(restAfter, received)
	}
	if hasCome {
		return req
	}
	if memoryInUse() > restingMemory {
		debug.FreeOSMemory()
	}
	return <-received
}

func within(limit time.Duration, received <-chan build.Request) (req build.Request, hasCome bool) {
	select {
	case req = <-received:
		return req, true
	case <-time.After(limit):
		return req, false
	}
}

// collectIfDue collects garbage between builds if there is much,
// or if another build of the last one's size would otherwise have to.
func collectIfDue(lastBuild uint64) {
	heap := metric("/memory/classes/heap/objects:bytes")
	// Go starts to collect somewhat before the heap reaches its goal.
	if heap > metric("/gc/heap/live:bytes")+maxGarbage || heap+lastBuild > metric("/gc/heap/goal:bytes")/10*9 {
		runtime.GC()
	}
}

// requests reads the pipe in the background. So the worker notices that its server
// has gone, and exits, even in the middle of a build.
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
	return metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
}

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
