// Package cache remembers the results of slow work, within a bound in bytes.
package cache

import (
	"container/list"
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
)

// A Key is the digest of everything that goes into a piece of work.
type Key = [sha256.Size]byte

// A Sized value knows about how much memory it holds.
type Sized interface{ Size() int }

// A Cache drops the values that were used least recently. Callers that ask for
// the same key at once share one run of the work. Errors are not kept.
type Cache[V Sized] struct {
	mu      sync.Mutex
	room    int
	held    int
	recent  list.List
	entries map[Key]*entry[V]
}

type entry[V Sized] struct {
	value V
	err   error
	size  int
	place *list.Element // In recent, once the work is done.

	done    chan struct{}
	waiters int
	cancel  context.CancelFunc
}

// New returns a Cache that holds at most the given number of bytes.
func New[V Sized](bytes int) *Cache[V] {
	return &Cache[V]{room: bytes, entries: map[Key]*entry[V]{}}
}

// Get returns the value for key, and whether it was spared the work. The work
// is cancelled when its last caller has given up.
func (c *Cache[V]) Get(ctx context.Context, key Key, work func(context.Context) (V, error)) (V, bool, error) {
	var none V
	if err := ctx.Err(); err != nil {
		return none, false, err
	}
	c.mu.Lock()
	e, hit := c.entries[key]
	if hit && e.place != nil {
		c.recent.MoveToFront(e.place)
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

	select {
	case <-e.done:
		return e.value, hit, e.err
	case <-ctx.Done():
		c.leave(key, e)
		return none, false, ctx.Err()
	}
}

func (c *Cache[V]) leave(key Key, e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.waiters--; e.waiters == 0 && e.place == nil && c.entries[key] == e {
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
	e.place = c.recent.PushFront(key)
	for c.held += e.size; c.held > c.room; {
		oldest, _ := c.recent.Remove(c.recent.Back()).(Key)
		c.held -= c.entries[oldest].size
		delete(c.entries, oldest)
	}
}
