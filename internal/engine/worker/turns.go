package worker

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"k8s.io/utils/lru"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
)

const overrunsRemembered = 1024

// turns decides whose build runs next, so that builds that overrun a limit
// starve neither other Compositions nor the good claims of their own:
//
//   - The next turn goes to the Composition that has waited longest for one.
//   - A Composition with no build running may use one worker beyond the pool's size.
//   - After an overrun, that Composition's builds of about that size and more are
//     suspect, until one succeeds. All suspects share a single worker. The smallest
//     goes first and then the newest, which is the least likely to be from the same batch.
//   - While that worker is busy, each other suspect gets one short trial, which most good builds pass.
//   - The very build that overran does not wait. It runs again, or fails as before.
type turns struct {
	mu      sync.Mutex
	size    int
	queues  []*queue // In the order in which they are served.
	running []*turn
	// suspects has the least size of a suspect by owner, and overruns each one's error by key.
	suspects, overruns *lru.Cache
}

type queue struct {
	owner   string
	waiting []*turn
}

// A turn is one build's claim to a worker.
type turn struct {
	owner string
	key   cache.Key
	// size is the logarithm of the request's, so that a longer name makes no difference.
	size    int
	granted chan struct{}
	// isTrial is set when it is granted. FailedTrial is for a build's second turn.
	isTrial, failedTrial bool
}

// afterTrial returns the turn that a build waits for if its trial was too short.
func (t *turn) afterTrial() *turn {
	return &turn{owner: t.owner, key: t.key, size: t.size, granted: make(chan struct{}), failedTrial: true}
}

func newTurn(owner string, key cache.Key, bytes int) *turn {
	return &turn{owner: owner, key: key, size: bits.Len(uint(bytes)), granted: make(chan struct{})}
}

func newTurns(size int) *turns {
	return &turns{size: size, suspects: lru.New(overrunsRemembered), overruns: lru.New(overrunsRemembered)}
}

// take waits for a turn, which the caller must end.
func (t *turns) take(ctx context.Context, mine *turn) error {
	t.mu.Lock()
	i := slices.IndexFunc(t.queues, func(q *queue) bool { return q.owner == mine.owner })
	if i < 0 {
		i, t.queues = len(t.queues), append(t.queues, &queue{owner: mine.owner})
	}
	t.queues[i].waiting = append(t.queues[i].waiting, mine)
	t.dispatch()
	found, _ := t.overruns.Get(mine.key)
	overrun, hasOverrun := found.(error)
	isRefused := hasOverrun && slices.ContainsFunc(t.running, func(other *turn) bool { return other != mine && t.hasSuspectsWorker(other) })
	t.mu.Unlock()

	if isRefused {
		t.end(mine)
		return overrun
	}
	select {
	case <-mine.granted:
		return nil
	case <-ctx.Done():
		t.end(mine)
		return ctx.Err()
	}
}

// end gives up a turn, whether it has come or not.
func (t *turns) end(mine *turn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	isMine := func(other *turn) bool { return other == mine }
	t.running = slices.DeleteFunc(t.running, isMine)
	for _, q := range t.queues {
		q.waiting = slices.DeleteFunc(q.waiting, isMine)
	}
	t.dispatch()
}

// note records the limit that a build overran, or nil if it finished.
func (t *turns) note(mine *turn, overrun error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch wasSuspect := t.isSuspect(mine); {
	case overrun == nil && wasSuspect && !mine.isTrial:
		t.suspects.Remove(mine.owner)
	case overrun != nil && !wasSuspect:
		t.suspects.Add(mine.owner, mine.size)
	}
	if overrun == nil {
		t.overruns.Remove(mine.key)
	} else {
		t.overruns.Add(mine.key, overrun)
	}
}

func (t *turns) isSuspect(one *turn) bool {
	found, _ := t.suspects.Get(one.owner)
	least, ok := found.(int)
	_, hasOverrun := t.overruns.Get(one.key)
	return hasOverrun || ok && one.size >= least
}

func (t *turns) hasSuspectsWorker(running *turn) bool {
	return t.isSuspect(running) && !running.isTrial
}

func (t *turns) dispatch() {
	t.queues = slices.DeleteFunc(t.queues, func(q *queue) bool { return len(q.waiting) == 0 })
	for i := 0; i < len(t.queues); i++ {
		q := t.queues[i]
		if j := t.next(q); j >= 0 {
			q.waiting[j].isTrial = t.isSuspect(q.waiting[j]) && slices.ContainsFunc(t.running, t.hasSuspectsWorker)
			close(q.waiting[j].granted)
			t.running = append(t.running, q.waiting[j])
			q.waiting = slices.Delete(q.waiting, j, j+1)
			t.queues = append(slices.Delete(t.queues, i, i+1), q)
			i = -1
		}
	}
}

// next returns the position of the turn in q that may begin now, or -1.
func (t *turns) next(q *queue) int {
	isRunning := slices.ContainsFunc(t.running, func(other *turn) bool { return other.owner == q.owner && !t.hasSuspectsWorker(other) })
	if len(t.running) > t.size || len(t.running) == t.size && isRunning {
		return -1
	}
	best := slices.IndexFunc(q.waiting, func(one *turn) bool { return !t.isSuspect(one) })
	if best >= 0 {
		return best
	}
	onlyTrials := slices.ContainsFunc(t.running, t.hasSuspectsWorker)
	for i, one := range q.waiting {
		if _, hasOverrun := t.overruns.Get(one.key); onlyTrials && (one.failedTrial || hasOverrun) {
			continue
		}
		if best < 0 || one.size <= q.waiting[best].size {
			best = i
		}
	}
	return best
}
