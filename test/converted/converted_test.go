//go:build pinned

package converted_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"testing"

	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/cli/convert"
	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/test/converted"
)

var (
	rounds = flag.Int("rounds", 150, "How many Compositions to generate.")
	first  = flag.Int("seed", 0, "The seed of the first.")
)

const xrsEach = 3

// TestConvertedGivesTheSame holds generated patches and transforms to the real function.
func TestConvertedGivesTheSame(t *testing.T) {
	functions, err := converted.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer functions.Stop()
	compared, dir := 0, t.TempDir()
	for seed := *first; seed < *first+*rounds && !t.Failed(); seed++ {
		g := generator{rand.New(rand.NewPCG(uint64(seed), 0))}
		original, isLegacy := g.composition(), g.oneIn(2)
		options := convert.Options{AsTree: g.oneIn(3)}
		if path := filepath.Join(dir, "xrd.yaml"); g.oneIn(2) {
			write(t, path, xrd(isLegacy))
			options.XRD = func(kind runtimeschema.GroupVersionKind) (*crd.XRD, error) { return crd.ReadXRD(path, kind) }
		}
		text, _ := yaml.Marshal(original)
		result, err := convert.File(text, options)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if len(result.Unequal) > 0 {
			t.Logf("seed %d: %s", seed, result.Unequal[0])
			continue
		}
		for range xrsEach {
			c := converted.Case{XR: g.xr(isLegacy), Environment: filepath.Join(dir, "environment.yaml"), Report: g.reporter()}
			write(t, c.Environment, g.data())
			switch err := functions.Compare(t.Context(), original, result.Text, c); {
			case errors.Is(err, converted.ErrRefused):
				t.Logf("seed %d: %v", seed, err)
			case err != nil && !t.Failed():
				t.Errorf("seed %d: %v\nthe XR: %v\nthe original:\n%s\nconverted:\n%s", seed, err, c.XR, text, result.Text)
			default:
				compared++
			}
		}
	}
	if t.Logf("compared %d XRs", compared); compared < *rounds*xrsEach*2/3 && !t.Failed() {
		t.Errorf("compared only %d XRs of %d", compared, *rounds*xrsEach)
	}
}

// reporter gives each live resource a status of its own, and keeps to it.
func (g generator) reporter() func(string, object) map[string][]byte {
	seed := g.Uint64()
	return func(key string, o object) map[string][]byte {
		own := generator{rand.New(rand.NewPCG(seed, uint64(key[len(key)-1])))}
		if o["kind"] != "Secret" {
			o["status"] = object{"atProvider": own.data(), "conditions": []any{object{"type": "Ready", "status": pick(own, "True", "True", "False")}}}
		}
		return map[string][]byte{"password": []byte("s3cret" + key)}
	}
}

func write(t *testing.T, path string, v any) {
	t.Helper()
	if err := converted.WriteYAML(path, v); err != nil {
		t.Fatal(err)
	}
}
