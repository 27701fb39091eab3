package worker

import (
	"context"
	"slices"
	"sync"

	"k8s.io/utils/lru"
)

const overrunsRemembered = 1024

// turns decides whose build runs next, so that one Composition with many slow
// builds cannot starve the others:
//
//   - The next turn goes to the Composition that has waited longest for one.
//   - A Composition with no build running may use one worker beyond the pool's size.
//   - Compositions whose last build overran a limit share a single worker.
type turns struct {
	mu      sync.Mutex
	size    int
	queues  []*queue // In the order in which they are served.
	running map[string]int
	overran *lru.Cache
}

type queue struct {
	owner   string
	waiting []chan struct{}
}

func newTurns(size int) *turns {
	return &turns{size: size, running: map[string]int{}, overran: lru.New(overrunsRemembered)}
}

// take waits for a turn, which the caller must end.
func (t *turns) take(ctx context.Context, owner string) error {
	granted := make(chan struct{})
	t.mu.Lock()
	i := slices.IndexFunc(t.queues, func(q *queue) bool { return q.owner == owner })
	if i < 0 {
		i, t.queues = len(t.queues), append(t.queues, &queue{owner: owner})
	}
	q := t.queues[i]
	q.waiting = append(q.waiting, granted)
	t.dispatch()
	t.mu.Unlock()

	select {
	case <-granted:
		return nil
	case <-ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.Index(q.waiting, granted); i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
	} else {
		t.running[owner]-- // The turn came just as the caller gave up, so it is handed back.
	}
	t.dispatch()
	return ctx.Err()
}

func (t *turns) end(owner string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running[owner]--
	t.dispatch()
}

// note records whether owner's latest build overran a limit.
func (t *turns) note(owner string, overran bool) {
	if overran {
		t.overran.Add(owner, nil)
	} else {
		t.overran.Remove(owner)
	}
}

func (t *turns) dispatch() {
	for {
		t.queues = slices.DeleteFunc(t.queues, func(q *queue) bool { return len(q.waiting) == 0 })
		i := t.next()
		if i < 0 {
			return
		}
		q := t.queues[i]
		close(q.waiting[0])
		q.waiting = q.waiting[1:]
		t.running[q.owner]++
		t.queues = append(slices.Delete(t.queues, i, i+1), q)
	}
}

func (t *turns) next() int {
	total, overrunning := 0, 0
	for owner, n := range t.running {
		if n == 0 {
			delete(t.running, owner)
		}
		total += n
		if t.lastOverran(owner) {
			overrunning += n
		}
	}
	return slices.IndexFunc(t.queues, func(q *queue) bool {
		if overrunning > 0 && t.lastOverran(q.owner) {
			return false
		}
		return total < t.size || total == t.size && t.running[q.owner] == 0
	})
}

func (t *turns) lastOverran(owner string) bool {
	_, overran := t.overran.Get(owner)
	return overran
}
