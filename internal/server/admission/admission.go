// Package admission lets calls in by the memory that they will need, so that a
// burst waits instead of growing. A call passes three gates, each in order of arrival:
//
//  1. Room for its bytes. Until then they stay with the caller.
//  2. Room for its decoded request, which it keeps until it ends.
//  3. One of a few seats in which to compute. What a call makes there, such as a
//     thousand resources, cannot be told from its size. It gives the seat up while it waits for a build.
package admission

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
)

const (
	// perCall and perByte estimate a call's memory from its size. Decoded, a request
	// of short strings takes 13 times its size, and the stages copy parts of it.
	perCall = 256 << 10
	perByte = 20
	// readers is how many requests of the largest size the first gate has room for.
	readers = 6
)

// Limits bound the calls in flight. Sizes are in bytes.
type Limits struct {
	RequestSize int
	Memory      int
	Seats       int
}

// Peak returns the memory that the first two gates let in.
func (l Limits) Peak() int { return readers*l.RequestSize + l.Memory }

// Gates admit calls. They are safe for concurrent use.
type Gates struct {
	limits                 Limits
	encoded, memory, seats *semaphore.Weighted
	// large is the share of memory that large calls can have, so that small ones pass them.
	large *semaphore.Weighted
}

// New returns Gates with no call in flight.
func New(l Limits) *Gates {
	room := func(n int) *semaphore.Weighted { return semaphore.NewWeighted(int64(n)) }
	return &Gates{limits: l, encoded: room(readers * l.RequestSize), memory: room(l.Memory), seats: room(l.Seats), large: room(l.largest())}
}

// largest is the most that one call counts for. A call that needs more runs with no other large one.
func (l Limits) largest() int { return l.Memory / 3 * 2 }

// Run calls read, which returns the request's size, and then work, each when there is room for it.
// It stops at the first error, or when ctx ends.
func (g *Gates) Run(ctx context.Context, read func() (int, error), work func(context.Context) error) error {
	var encoded, large, memory share
	defer encoded.keep(0)
	if err := encoded.take(ctx, g.encoded, g.limits.RequestSize); err != nil {
		return err
	}
	size, err := read()
	if err != nil {
		return err
	}
	encoded.keep(size)

	need := min(perCall+perByte*size, g.limits.largest())
	defer large.keep(0)
	if need > g.limits.Memory/8 {
		if err := large.take(ctx, g.large, need); err != nil {
			return err
		}
	}
	defer memory.keep(0)
	if err := memory.take(ctx, g.memory, need); err != nil {
		return err
	}
	encoded.keep(0)

	c := &call{gates: g, spare: need / 2}
	defer c.seat.keep(0)
	if err := c.seat.take(ctx, g.seats, 1); err != nil {
		return err
	}
	return work(cache.WithCaller(ctx, c))
}

// A share is what a call has of one gate's room.
type share struct {
	of   *semaphore.Weighted
	size int
}

func (s *share) take(ctx context.Context, of *semaphore.Weighted, size int) error {
	err := of.Acquire(ctx, int64(size))
	if err == nil {
		*s = share{of, size}
	}
	return err
}

// keep gives back all but size.
func (s *share) keep(size int) {
	if size < s.size {
		s.of.Release(int64(s.size - size))
		s.size = size
	}
}

// A call has passed the gates. Only its own goroutine uses it.
type call struct {
	gates *Gates
	seat  share
	// spare is how much it can hold, beyond its request, within its own room.
	spare int
}

// Wait makes a call a cache.Caller. Meanwhile another call has the seat, unless
// there is no room for the bytes that this one holds.
func (c *call) Wait(ctx context.Context, done <-chan struct{}, holds int) error {
	leaves := true
	if extra := int64(holds - c.spare); extra > 0 {
		if leaves = c.gates.memory.TryAcquire(extra); leaves {
			defer c.gates.memory.Release(extra)
		}
	}
	if leaves {
		c.seat.keep(0)
	}
	if err := cache.Wait(ctx, done); err != nil || !leaves {
		return err
	}
	return c.seat.take(ctx, c.gates.seats, 1)
}
