package shape

import (
	"crypto/sha256"
	"hash/maphash"
	"sync"

	"k8s.io/utils/lru"
)

const (
	// A shape that is built in vain costs as much as this many useful builds repay.
	wasteCost = 8
	// maxDebt lets a Composition learn about a few overlays at once.
	maxDebt = 6 * wasteCost
	// remembered bounds the requests and the Compositions that a ledger knows of.
	remembered = 8192
)

// A ledger knows which builds have been asked for, and keeps those in vain to a small part of each Composition's.
// It only saves time, and no XR can keep another from a shape that is built already.
type ledger struct {
	seed maphash.Seed

	mu sync.Mutex
	// firsts has a digest of the values that each request was first built for.
	firsts *lru.Cache
	// debts are by Composition.
	debts *lru.Cache
}

func newLedger() *ledger {
	return &ledger{seed: maphash.MakeSeed(), firsts: lru.New(remembered), debts: lru.New(remembered)}
}

// An entry is one use of a build.
type entry struct {
	key   [sha256.Size]byte
	owner string
	// isNew is set if nobody has asked for it before, and isShared if somebody with other values has.
	isNew, isShared bool
}

// open returns the entry for a request. It is not ok if that is a new shape, which its owner cannot afford.
func (l *ledger) open(key [sha256.Size]byte, owner string, t tokens) (e entry, ok bool) {
	var values maphash.Hash
	values.SetSeed(l.seed)
	for _, id := range t.ids {
		maphash.WriteComparable(&values, id.value)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if first, isKnown := l.firsts.Get(key); isKnown {
		return entry{key: key, owner: owner, isShared: first != values.Sum64()}, true
	}
	if len(t.ids) > 0 && l.debt(owner)+wasteCost > maxDebt {
		return entry{}, false
	}
	l.firsts.Add(key, values.Sum64())
	return entry{key: key, owner: owner, isNew: true}, true
}

// close notes whether the build was of use to the one that asked for it.
func (l *ledger) close(e entry, wasUseful bool) {
	if !e.isNew {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if wasUseful {
		l.debts.Add(e.owner, max(0, l.debt(e.owner)-1))
	} else {
		l.debts.Add(e.owner, l.debt(e.owner)+wasteCost)
	}
}

// forget is close for a build that gave no result, and so is in no cache.
func (l *ledger) forget(e entry) {
	l.close(e, false)
	l.firsts.Remove(e.key)
}

func (l *ledger) debt(owner string) int {
	found, _ := l.debts.Get(owner)
	debt, _ := found.(int)
	return debt
}
