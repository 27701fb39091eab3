// Package worker runs builds in a pool of child processes, behind a cache.
// Kustomize cannot be cancelled, and can exit or recurse without end: only a
// process can be stopped from outside.
package worker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// trialShare is how many trials take the time of one build. See turns.
const trialShare = 8

var (
	errTimeout = errors.New("out of time")
	errTrial   = errors.New("out of time for a trial")
)

// Limits bound a Pool. Sizes are in bytes.
type Limits struct {
	Workers      int
	BuildTimeout time.Duration
	WorkerMemory int
	CacheSize    int
	MaxResources int
}

// A Pool builds trees. It starts workers as they are needed, and is safe for
// concurrent use.
type Pool struct {
	limits  Limits
	log     logging.Logger
	cache   *cache.Cache[*build.Result]
	turns   *turns
	metrics poolMetrics

	mu     sync.Mutex
	idle   []*process
	closed bool
}

// NewPool returns a Pool with no workers yet.
func NewPool(limits Limits, log logging.Logger) *Pool {
	return &Pool{limits: limits, log: log, cache: cache.New[*build.Result](limits.CacheSize), turns: newTurns(limits.Workers), metrics: newPoolMetrics()}
}

// Build makes a Pool a build.Builder.
func (p *Pool) Build(ctx context.Context, req build.Request, owner string) (*build.Result, error) {
	req.MaxResources = p.limits.MaxResources
	key, err := req.Key()
	if err != nil {
		return nil, err
	}
	result, hit, err := p.cache.Get(ctx, key, req.Size(), func(ctx context.Context) (*build.Result, error) {
		turn := newTurn(owner, key, req.Size())
		result, err := p.run(ctx, req, turn)
		if errors.Is(err, errTrial) {
			return p.run(ctx, req, turn.afterTrial())
		}
		return result, err
	})
	if hit {
		p.metrics.hits.Inc()
	}
	if err != nil {
		return nil, err
	}
	if result.Failure != "" {
		return nil, &build.Failure{Result: result}
	}
	return result, nil
}

func (p *Pool) run(ctx context.Context, req build.Request, turn *turn) (*build.Result, error) {
	queued := time.Now()
	if err := p.turns.take(ctx, turn); err != nil {
		return nil, err
	}
	defer p.turns.end(turn)
	began := time.Now()
	p.metrics.queueTime.Observe(began.Sub(queued).Seconds())

	limit, cause := p.limits.BuildTimeout, errTimeout
	if turn.isTrial {
		limit, cause = limit/trialShare, errTrial
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, cause)
	defer cancel()
	result, err := p.onWorker(ctx, req)
	p.metrics.buildTime.Observe(time.Since(began).Seconds())
	p.metrics.builds.WithLabelValues(outcome(result, err)).Inc()

	switch {
	case errors.Is(err, errTimeout):
		err = fmt.Errorf("the build ran past the time limit of %s; make the tree smaller, or raise --build-timeout", p.limits.BuildTimeout)
	case errors.Is(err, errMemory):
		err = fmt.Errorf("the build ran past the memory limit of %d MiB; make the tree smaller, or raise --max-worker-memory", p.limits.WorkerMemory>>20)
	case err != nil:
		return nil, err
	}
	p.turns.note(turn, err)
	return result, err
}

func (p *Pool) onWorker(ctx context.Context, req build.Request) (*build.Result, error) {
	for {
		w := p.takeIdle()
		fresh := w == nil
		if fresh {
			started, err := start(p.limits.WorkerMemory, p.log)
			if err != nil {
				return nil, err
			}
			w = started
		}
		result, err := w.build(ctx, req)
		if err == nil {
			p.putIdle(w)
			return result, nil
		}
		p.metrics.restarts.WithLabelValues(outcome(nil, err)).Inc()
		// A worker that died while it was idle fails no call.
		if fresh || !errors.Is(err, errNotBegun) {
			return nil, err
		}
	}
}

func (p *Pool) takeIdle() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	w := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return w
}

func (p *Pool) putIdle(w *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		w.stop()
		return
	}
	p.idle = append(p.idle, w)
}

// Close ends the idle workers now, and the busy ones after their build.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.idle {
		w.stop()
	}
	p.idle, p.closed = nil, true
}
