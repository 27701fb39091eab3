package cache

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

type sized int

func (s sized) Size() int { return int(s) }

// hitsOf asks for some keys in turn, as Crossplane reconciles XRs, and returns how many the cache had.
func hitsOf(t *testing.T, c *Cache[sized], keys int, size sized) int {
	t.Helper()
	hits := 0
	for key := range keys {
		got, hit, err := c.Get(t.Context(), Key{byte(key), byte(size >> 16)}, 0, func(context.Context) (sized, error) { return size, nil })
		if got != size || err != nil || c.held > c.room {
			t.Fatalf("got %d and %v, with %d bytes held", got, err, c.held)
		}
		if hit {
			hits++
		}
	}
	return hits
}

func TestACacheThatIsTooSmallStillHits(t *testing.T) {
	for keys, least := range map[int]int{100: 100, 110: 80, 200: 30} {
		c := New[sized](100 * 10_600)
		for range 5 {
			hitsOf(t, c, keys, 10_000)
		}
		if hits := hitsOf(t, c, keys, 10_000); hits < least {
			t.Errorf("with room for 100 of %d keys: %d hits, want %d or more", keys, hits, least)
		}
	}
}

func TestAValueThatIsTooLargePushesNothingOut(t *testing.T) {
	c := New[sized](25_000)
	hitsOf(t, c, 2, 10_000)
	if large := hitsOf(t, c, 1, 99_000) + hitsOf(t, c, 1, 99_000); large != 0 || hitsOf(t, c, 2, 10_000) != 2 {
		t.Error("the large value was kept, or took the place of a small one")
	}
}

func TestFailuresAreNotKept(t *testing.T) {
	c := New[sized](1 << 20)
	for _, work := range []func(context.Context) (sized, error){
		func(context.Context) (sized, error) { return 0, errors.New("failed") },
		func(context.Context) (sized, error) { panic("failed") },
	} {
		if _, hit, err := c.Get(t.Context(), Key{}, 0, work); hit || err == nil {
			t.Errorf("hit %t, %v", hit, err)
		}
	}
}

func TestCallersShareWorkUntilTheLastLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New[sized](1 << 20)
		var runs []context.Context
		var leave []context.CancelFunc
		for range 2 {
			ctx, cancel := context.WithCancel(t.Context())
			leave = append(leave, cancel)
			go func() {
				_, _, err := c.Get(ctx, Key{}, 0, func(ctx context.Context) (sized, error) {
					runs = append(runs, ctx)
					<-ctx.Done()
					return 0, ctx.Err()
				})
				if !errors.Is(err, context.Canceled) {
					t.Errorf("got %v", err)
				}
			}()
			synctest.Wait()
		}
		for i, cancel := range leave {
			if len(runs) != 1 || runs[0].Err() != nil {
				t.Fatalf("after %d callers left, want one run going on", i)
			}
			cancel()
			synctest.Wait()
		}
		if runs[0].Err() == nil {
			t.Error("the work goes on for nobody")
		}
	})
}
