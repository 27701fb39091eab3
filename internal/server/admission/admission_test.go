package admission

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
)

const mib = 1 << 20

// A burst is calls that work until they are released.
type burst struct {
	gates             *Gates
	read, began, done atomic.Int64
	release           chan struct{}
}

func newBurst() *burst {
	return &burst{gates: New(Limits{RequestSize: 4 * mib, Memory: 72 * mib, Seats: 3}), release: make(chan struct{})}
}

// start returns when no call can go further.
func (b *burst) start(ctx context.Context, calls, size int, work func(context.Context) error) {
	for range calls {
		go func() {
			read := func() (int, error) { b.read.Add(1); return size, nil }
			if b.gates.Run(ctx, read, func(ctx context.Context) error { b.began.Add(1); return work(ctx) }) == nil {
				b.done.Add(1)
			}
		}()
	}
	synctest.Wait()
}

func (b *burst) compute(context.Context) error { <-b.release; return nil }

func (b *burst) build(ctx context.Context) error { return b.await(ctx, 0) }

func (b *burst) buildLarge(ctx context.Context) error { return b.await(ctx, 10*mib) }

// await waits for a cache's work, as a call does for its build.
func (b *burst) await(ctx context.Context, holds int) error {
	_, _, err := cache.New[built](0).Get(ctx, cache.Key{}, holds, func(ctx context.Context) (built, error) { return built{}, cache.Wait(ctx, b.release) })
	return err
}

type built struct{}

func (built) Size() int { return 0 }

func TestABurstWaits(t *testing.T) {
	for name, c := range map[string]struct {
		reason      string
		size        int
		work        func(*burst, context.Context) error
		read, began int64
	}{
		"Computing":     {"Only so many have a seat.", 1000, (*burst).compute, 100, 3},
		"SmallBuilds":   {"They give up their seats.", 1000, (*burst).build, 100, 100},
		"LargeRequests": {"The rest stay with their callers.", 4 * mib, (*burst).build, 7, 1},
		"LargeResults":  {"With no room for what they hold, they keep their seats.", 1000, (*burst).buildLarge, 100, 10},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := newBurst()
				for range 100 {
					b.start(t.Context(), 1, c.size, func(ctx context.Context) error { return c.work(b, ctx) })
				}
				if b.read.Load() != c.read || b.began.Load() != c.began {
					t.Errorf("%s\n%d were read and %d began, want %d and %d", c.reason, b.read.Load(), b.began.Load(), c.read, c.began)
				}
				close(b.release)
				if synctest.Wait(); b.done.Load() != 100 {
					t.Errorf("%d calls of 100 were answered", b.done.Load())
				}
			})
		})
	}
}

func TestASmallCallPassesLargeOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBurst()
		defer close(b.release)
		b.start(t.Context(), 5, 3*mib, b.build)
		if b.start(t.Context(), 1, 1000, func(context.Context) error { return nil }); b.done.Load() != 1 {
			t.Error("it waits for them")
		}
	})
}

func TestACallThatEndsEarlyKeepsNoRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBurst()
		ctx, giveUp := context.WithCancel(t.Context())
		b.start(ctx, 100, 1000, b.buildLarge)
		b.start(ctx, 100, mib, b.build)
		giveUp()
		synctest.Wait()
		unreadable := errors.New("unreadable")
		if err := b.gates.Run(t.Context(), func() (int, error) { return 0, unreadable }, nil); !errors.Is(err, unreadable) {
			t.Errorf("got %v", err)
		}
		g := b.gates
		if !g.encoded.TryAcquire(readers*4*mib) || !g.memory.TryAcquire(72*mib) || !g.large.TryAcquire(48*mib) || !g.seats.TryAcquire(3) {
			t.Error("a gate has lost room")
		}
	})
}
