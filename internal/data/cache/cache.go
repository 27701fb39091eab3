// Package cache remembers the results of slow work, within a bound in bytes.
package cache

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"sync"
)

// A Key is the digest of everything that goes into a piece of work.
type Key = [sha256.Size]byte

// A Sized value knows about how much memory it holds.
type Sized interface{ Size() int }

// A Cache keeps values. Callers that ask for the same key at once share one
// run of the work. Errors are not kept.
//
// When it is full it drops values at random. XRs are reconciled in turn, so the one that was
// used longest ago is the next to be needed: dropping that, a cache a little too small would never hit.
type Cache[V Sized] struct {
	mu      sync.Mutex
	room    int
	held    int
	entries map[Key]*entry[V]
	// kept lists the entries whose work is done.
	kept   []Key
	random *rand.Rand
}

type entry[V Sized] struct {
	value  V
	err    error
	size   int
	isKept bool

	done    chan struct{}
	waiters int
	cancel  context.CancelFunc
}

// New returns a Cache that holds at most the given number of bytes.
func New[V Sized](bytes int) *Cache[V] {
	return &Cache[V]{room: bytes, entries: map[Key]*entry[V]{}, random: rand.New(rand.NewPCG(1, 1))} //nolint:gosec // Nothing depends on its being unknown.
}

// Get returns the value for key, and whether it was spared the work. The work
// is cancelled when its last caller has given up. Holds is for a Caller.
func (c *Cache[V]) Get(ctx context.Context, key Key, holds int, work func(context.Context) (V, error)) (V, bool, error) {
	var none V
	if err := ctx.Err(); err != nil {
		return none, false, err
	}
	c.mu.Lock()
	e, hit := c.entries[key]
	if hit && e.isKept {
		c.mu.Unlock()
		return e.value, true, nil
	}
	if !hit {
		shared, cancel := context.WithCancel(context.WithoutCancel(ctx)) //nolint:gosec // Both fill and leave call it.
		e = &entry[V]{done: make(chan struct{}), cancel: cancel}
		c.entries[key] = e
		go c.fill(shared, key, e, work)
	}
	e.waiters++
	c.mu.Unlock()

	var err error
	if caller, ok := ctx.Value(callerKey{}).(Caller); ok {
		err = caller.Wait(ctx, e.done, holds)
	} else {
		err = Wait(ctx, e.done)
	}
	if err != nil {
		c.leave(key, e)
		return none, false, err
	}
	return e.value, hit, e.err
}

func (c *Cache[V]) leave(key Key, e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.waiters--; e.waiters == 0 && !e.isKept && c.entries[key] == e {
		delete(c.entries, key)
		e.cancel()
	}
}

func (c *Cache[V]) fill(ctx context.Context, key Key, e *entry[V], work func(context.Context) (V, error)) {
	defer func() {
		// This runs in a goroutine of its own, where a panic would end the server.
		if r := recover(); r != nil {
			e.err = fmt.Errorf("internal error (%T)", r)
		}
		e.cancel()
		c.keep(key, e)
		close(e.done)
	}()
	e.value, e.err = work(ctx)
	if e.err == nil {
		const overhead = 512
		e.size = e.value.Size() + overhead
	}
}

func (c *Cache[V]) keep(key Key, e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[key] != e {
		return
	}
	if e.err != nil || e.size > c.room {
		delete(c.entries, key)
		return
	}
	for c.held += e.size; c.held > c.room; {
		i, last := c.random.IntN(len(c.kept)), len(c.kept)-1
		c.held -= c.entries[c.kept[i]].size
		delete(c.entries, c.kept[i])
		c.kept[i] = c.kept[last]
		c.kept = c.kept[:last]
	}
	e.isKept, c.kept = true, append(c.kept, key)
}

// A Caller does its own waiting for a Cache's work, so that it can make room for others meanwhile.
type Caller interface {
	// Wait waits until done is closed, or ctx ends. The caller holds some bytes for that long.
	Wait(ctx context.Context, done <-chan struct{}, holds int) error
}

type callerKey struct{}

// WithCaller returns a context in which each Get waits through c.
func WithCaller(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// Wait waits until done is closed, or ctx ends.
func Wait(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
