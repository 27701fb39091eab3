// Package shape builds once for many XRs. Most differ only in values that Kustomize
// carries and never reads: a prefix, a label, a number or a sentence in a patch or a template. So a
// request gets a token in the place of each, its build is cached as a shape, and each XR's
// values are filled into that.
//
// # Why that is exact
//
// If all that a build does with a value gives the same with the token, then the build takes the same
// steps, and its results differ only by the filling. Package engine/trace records what it does, and each
// XR's values are checked against that record.
//
//  1. It carries the value: it copies it, and may print it as YAML and read it back. Any
//     value that survives that can have a token: one of any type, and a field that is left out.
//  2. It compares it whole, as a name or as the key of a list's entry. A token has one value, so what is equal
//     with tokens is equal with values. For the converse, filling must leave it unlike every other string of the build.
//  3. It joins it to a name, or lets YAML guess its type. Then it must be plain: a string
//     with no character that means something there.
//  4. It holds a pattern against it, or searches a list or a map for a key. The value must give the same answer.
//  5. It hashes, encodes or escapes it. The build leaves a token for that work, which is done when the value comes.
//  6. It reads it in any other way. A transformer whose use of values is not known reads them all, and one
//     that goes into a list or a map fails on the token, which is a string.
//
// A value that breaks a rule goes back into the request, and is then part of the shape; the strings and numbers in a list,
// a map or an optional field can still have tokens. With no token left, or after a failure, the XR gets a build of its own. So every
// error and every warning is that of a build with the values that it shows.
package shape

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// maxShapes bounds the shapes that one request tries before its own build.
const maxShapes = 4

// A Builder gets results by filling shapes where that is exact. It is safe for concurrent use.
type Builder struct {
	next build.Builder
	// marker is random, so that no tree and no claim has it.
	marker build.Marker
	ledger *ledger

	results     *prometheus.CounterVec
	shared, own prometheus.Counter
}

// NewBuilder returns a Builder that has next build and cache the shapes.
func NewBuilder(next build.Builder) *Builder {
	b := &Builder{
		next: next, marker: build.Marker("z" + strings.ToLower(rand.Text()[:11])), ledger: newLedger(),
		results: prometheus.NewCounterVec(prometheus.CounterOpts{
			Namespace: "function_kustomize", Name: "results_total", Help: "Builds that calls asked for, by whether one that was made for other values was filled in.",
		}, []string{"build"}),
	}
	b.shared, b.own = b.results.WithLabelValues("shared"), b.results.WithLabelValues("own")
	return b
}

// Collector returns the Builder's metric.
func (b *Builder) Collector() prometheus.Collector { return b.results }

// Build returns what next would.
func (b *Builder) Build(ctx context.Context, req build.Request, owner string) (*build.Result, error) {
	kept := map[tokenID]bool{}
	for range maxShapes {
		result, misfits := b.share(ctx, req, owner, kept)
		if result != nil {
			return result, nil
		}
		if len(misfits) == 0 {
			break
		}
		for _, id := range misfits {
			kept[id] = true
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	b.own.Inc()
	if key, err := req.Key(); err == nil {
		own, _ := b.ledger.open(key, owner, tokens{})
		b.ledger.close(own, true)
	}
	return b.next.Build(ctx, req, owner)
}

// share tries one shape. If that gives no result, it returns the values to keep out of the next, unless none would do.
func (b *Builder) share(ctx context.Context, req build.Request, owner string, kept map[tokenID]bool) (*build.Result, []tokenID) {
	tokenized, tokens := tokenize(req, b.marker, kept)
	if len(tokens.ids) == 0 {
		return nil, nil
	}
	key, err := tokenized.Key()
	if err != nil {
		return nil, nil
	}
	use, ok := b.ledger.open(key, owner, tokens)
	if !ok {
		return nil, nil
	}
	shape, err := b.next.Build(ctx, tokenized, owner)
	if failure, failed := errors.AsType[*build.Failure](err); failed {
		shape = failure.Result
	} else if err != nil {
		if ctx.Err() == nil {
			b.ledger.forget(use) // It ran out of time or memory, which a build with no trace may not.
		}
		return nil, nil
	}
	if shape.Trace.ReadsAll {
		b.ledger.close(use, false)
		return nil, nil
	}

	filler := newFiller(tokens, shape.Trace)
	if misfits := filler.misfits(shape.Trace); len(misfits) > 0 || shape.Failure != "" {
		b.ledger.close(use, false)
		return nil, misfits
	}
	result, ok := filler.result(shape)
	if b.ledger.close(use, ok); !ok {
		return nil, nil
	}
	if use.isShared {
		b.shared.Inc()
	} else {
		b.own.Inc()
	}
	return result, nil
}
