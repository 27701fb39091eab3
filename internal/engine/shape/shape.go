// Package shape builds once for many XRs. Most differ only in values that Kustomize
// copies and never reads: a prefix, a namespace, a label, a tag, a patched field. So a
// request gets a token in the place of each, its build is cached as a shape, and each XR's
// values are filled into that.
//
// # Why that is exact
//
// A build does four things with a string. If each gives the same with the tokens as with
// the values, then the build takes the same steps, and its results differ only by the filling.
//
//  1. It copies and joins strings. That cannot tell a token from a value.
//  2. It prints a string as YAML and reads it back. So a value has no character that
//     means something there, and each filled string must be one that YAML takes for a string.
//  3. It compares whole strings. Equal values get one token, so strings that are equal
//     with tokens are equal with values. For the converse, the build records every string
//     that it had at any time, and filling must leave them all different.
//  4. It looks into a string: with a pattern, a delimiter or a hash, or by a word in its own
//     code. The build records each pattern with its answer, which the filled string must
//     get too, and each token that it looked into in any other way.
//
// Package engine/trace does the recording, from a list of the transformers whose use of
// strings is known; any other counts as looking into every token.
//
// A value that breaks a rule goes back into the request, and is then part of the shape.
// With no token left, or after a failure, the XR gets a build of its own. So every
// error and every warning is that of a build with the values that it shows.
package shape

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/utils/lru"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

const (
	// maxShapes bounds the shapes that one request tries before its own build.
	maxShapes = 3
	// lessonsKept bounds a Builder's memory of the values that cannot be tokens.
	lessonsKept = 8192
)

// A Builder gets results by filling shapes where that is exact. It is safe for concurrent use.
type Builder struct {
	next build.Builder
	// marker is random, so that no tree and no claim has it.
	marker build.Marker
	// lessons remember which values could not be tokens, so that the next XR does not try the
	// same shape in vain. They only save time: each filling is still checked.
	lessons *lru.Cache
	results *prometheus.CounterVec
}

// A lesson is about one Composition, its owner. It says that a value cannot be a token there,
// or that no value can at one site of the Input.
type lesson struct{ owner, site, value string }

// NewBuilder returns a Builder that has next build and cache the shapes.
func NewBuilder(next build.Builder) *Builder {
	b := &Builder{
		next: next, marker: build.Marker("z" + strings.ToLower(rand.Text()[:11])), lessons: lru.New(lessonsKept),
		results: prometheus.NewCounterVec(prometheus.CounterOpts{
			Namespace: "function_kustomize", Name: "results_total", Help: "Builds that calls asked for, by whether a shared one was filled in.",
		}, []string{"build"}),
	}
	b.results.WithLabelValues("shared")
	b.results.WithLabelValues("own")
	return b
}

// Collector returns the Builder's metric.
func (b *Builder) Collector() prometheus.Collector { return b.results }

// Build returns what next would.
func (b *Builder) Build(ctx context.Context, req build.Request, owner string) (*build.Result, error) {
	learnt := map[lesson]bool{} // The cache may forget one at once.
	isToken := func(site, value string) bool {
		return !b.knows(learnt, lesson{owner: owner, site: site}) && !b.knows(learnt, lesson{owner: owner, value: value})
	}
	for range maxShapes {
		tokenized, tokens := tokenize(req, b.marker, isToken)
		if len(tokens.values) == 0 {
			break
		}
		shape, err := b.next.Build(ctx, tokenized, owner)
		failure, failed := errors.AsType[*build.Failure](err)
		switch {
		case failed:
			shape = failure.Result
		case err != nil:
			return nil, err // It ran out of time or memory, as it would with any values.
		}
		lessons := check(shape.Trace, tokens, owner)
		if len(lessons) == 0 {
			if result, ok := tokens.fill(shape); ok && !failed {
				b.results.WithLabelValues("shared").Inc()
				return result, nil
			}
			break
		}
		for _, l := range lessons {
			learnt[l] = true
			b.lessons.Add(l, nil)
		}
	}
	b.results.WithLabelValues("own").Inc()
	return b.next.Build(ctx, req, owner)
}

func (b *Builder) knows(learnt map[lesson]bool, l lesson) bool {
	_, known := b.lessons.Get(l)
	return known || learnt[l]
}
