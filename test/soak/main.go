// Command soak starts the function on loopback, and calls it from 100 clients
// and in bursts, with good and bad input, while its workers are killed. It fails
// on a wrong answer, a lost call or too much memory. It needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/prometheus/procfs"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

type object = harness.Object

const (
	callers     = 100
	callTimeout = 2 * time.Minute // Crossplane's.

	// A burst is the reconciles of a restart, each with large live resources.
	burstCalls = 200
	burstEvery = 15 * time.Second
	maxServer  = 256 // MiB, as docs/reference/operating.md promises.

	wrong = "wrong answers"
	lost  = "lost calls"
	peak  = "MiB at the server's peak"
)

func main() {
	duration := flag.Duration("duration", time.Minute, "how long to call for, at most an hour")
	flag.Parse()
	counts, err := soak(min(*duration, time.Hour))
	for _, name := range value.Keys(counts) {
		fmt.Printf("%8d %s\n", counts[name], name)
	}
	if err != nil || counts[wrong]+counts[lost] > 0 || counts[peak] > maxServer {
		fmt.Println("FAIL", err)
		os.Exit(1)
	}
}

func soak(duration time.Duration) (map[string]int, error) {
	server, err := harness.Start(context.Background(), harness.Function, "--build-timeout", "1s")
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	counts := map[string]int{wrong: 0, lost: 0}
	count := func(name string) {
		mu.Lock()
		defer mu.Unlock()
		counts[name]++
	}

	var deck []job
	for _, j := range jobs() {
		for range j.share {
			deck = append(deck, j)
		}
	}
	var all sync.WaitGroup
	end := time.Now().Add(duration)
	for caller := range uint64(callers) {
		all.Go(func() {
			for random := rand.New(rand.NewPCG(caller, 0)); time.Now().Before(end); {
				count(call(server, deck[random.IntN(len(deck))], fmt.Sprint("xr", random.IntN(20_000))))
			}
		})
	}
	all.Go(func() {
		for j := burstJob(); time.Now().Before(end); time.Sleep(min(burstEvery, time.Until(end))) {
			count("bursts")
			for i := range burstCalls {
				all.Go(func() { count(call(server, j, fmt.Sprint("xr", i))) })
			}
		}
	})
	for random := rand.New(rand.NewPCG(0, 1)); time.Now().Before(end); time.Sleep(time.Duration(random.IntN(1000)) * time.Millisecond) {
		if workers := server.Workers(); len(workers) > 0 && kill(workers[random.IntN(len(workers))]) == nil {
			count("workers killed")
		}
	}
	all.Wait()
	counts[peak], err = peakOf(server.Cmd.Process.Pid)
	return counts, errors.Join(err, server.Stop())
}

func peakOf(pid int) (mib int, err error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0, err
	}
	status, err := process.NewStatus()
	return int(status.VmHWM >> 20), err
}

func kill(pid int) error {
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	return process.Kill()
}

// call says how one call went.
func call(client fnv1.FunctionRunnerServiceClient, j job, name string) string {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	rsp, err := client.RunFunction(ctx, j.request(name))
	fatal, resources := harness.Fatal(rsp), rsp.GetDesired().GetResources()
	fn := resources["function.lambda.aws.upbound.io/fn"].GetResource().AsMap()
	switch {
	case err != nil:
		return lost
	case rsp.GetMeta().GetTag() != name || fatal != "" && len(resources) > 0:
	case strings.Contains(fatal, "the next call gets a new one"):
		return "calls failed by their worker's death"
	case j.fatal != "" && strings.Contains(fatal, j.fatal):
		return "bad inputs refused"
	case j.fatal == "" && fieldpath.String(fn, "metadata", "name") == name+"-fn" && fieldpath.String(fn, "spec", "forProvider", "environment", "variables", "OWNER") == name:
		return "right answers"
	}
	fmt.Fprintln(os.Stderr, "wrong:", name, rsp)
	return wrong
}
