package expr_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/fluxcd/pkg/envsubst"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

var fluxPieces = []string{"$", "$$", "${", "}", "{", "A", "B", "${A}", "${B}", ":=", ":-", "#", "%", "/", "^", ":", "1", "-", "*", " ", "\n", "é"}

// Flux reads on past a } in the pattern of a replacement. Here that is refused.
var braceInPattern = regexp.MustCompile(`(?s)\$\{[^/]*/.*\}.*/`)

// agreesWithFlux holds the splitting of a text to Flux's reading of all of it, and reports whether that accepts it.
func agreesWithFlux(t *testing.T, text string) bool {
	t.Helper()
	values := map[string]string{"A": "a/b$$", "B": ""}
	scope := fixture.Scope(t, fixture.Request(t, "{}", nil))
	substitutes := fixture.Must(scope.Substitutes(map[string]any{"A": values["A"], "B": values["B"]}))
	got, err := scope.Evaluate(text, nil, expr.Options{Substitutes: substitutes})
	want, fluxErr := envsubst.Eval(text, func(name string) (string, bool) {
		v, exists := values[name]
		return v, exists
	})
	// Where the text is JSON, a value is escaped or refused. A NUL ends Flux's reading.
	if fluxErr != nil || strings.ContainsAny(text, "\x00[\"\\") || !utf8.ValidString(text+want) {
		return false
	}
	if err != nil && braceInPattern.MatchString(text) {
		return false
	}
	if err != nil || len(substitutes.Missing) > 0 || got.Plain() != want {
		t.Errorf("%q gives %q, %v; Flux gives %q", text, got.Plain(), err, want)
	}
	return true
}

func TestSubstitutionIsFluxs(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(1, 1)), 0
	const tries = 3000
	for range tries {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			text.WriteString(fluxPieces[random.IntN(len(fluxPieces))])
		}
		if agreesWithFlux(t, text.String()) {
			accepted++
		}
		agreesWithFlux(t, "${A"+text.String()+"}")
	}
	if accepted < tries/2 {
		t.Errorf("Flux accepts only %d texts, so the test shows little", accepted)
	}
}

func FuzzSubstitution(f *testing.F) {
	f.Add("a $$ ${A:=${B}} ${A//\\//-}")
	f.Fuzz(func(t *testing.T, text string) { agreesWithFlux(t, text) })
}
