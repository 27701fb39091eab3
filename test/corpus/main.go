// Corpus converts each Composition under a directory, and compares the result with
// the real function-patch-and-transform, for XRs that it makes from the XRDs there.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/cli/convert"
	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/converted"
)

type object = converted.Object

// A file is an object and where it is.
type file struct {
	path string
	object
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: corpus DIRECTORY")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir string) error {
	compositions, xrds, err := find(dir)
	if err != nil {
		return err
	}
	functions, err := converted.Start(ctx)
	if err != nil {
		return err
	}
	defer functions.Stop()
	var t tally
	for _, c := range compositions {
		kind := resource.KindOf(fieldpath.Get(c.object, "spec", "compositeTypeRef"))
		// Several may define one kind, for different providers.
		candidates := slices.Clone(xrds[kind.GroupKind()])
		slices.SortStableFunc(candidates, func(a, b file) int { return sharedLength(b.path, c.path) - sharedLength(a.path, c.path) })
		if len(candidates) == 0 {
			fmt.Printf("%s: has no XRD\n", c.path)
			continue
		}
		if err := t.add(ctx, functions, c, candidates[0]); err != nil {
			t.different++
			fmt.Printf("%s: %v\n", c.path, err)
		}
	}
	fmt.Printf("%d Compositions, %d converted whole, %d of those with another result\n", len(compositions), len(t.whole), t.different)
	fmt.Printf("%d XRs compared, and %d that patch-and-transform fails for\n", t.compared, t.refused)
	fmt.Printf("median share of lines saved: %.0f%% of the file, and %.0f%% of the part that is rewritten\n", 100*median(t.whole), 100*median(t.rewritten))
	if t.different > 0 {
		return errors.New("some results differ")
	}
	return nil
}

func find(dir string) (compositions []file, xrds map[schema.GroupKind][]file, err error) {
	xrds = map[schema.GroupKind][]file{}
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !document.IsManifest(path) {
			return err
		}
		objects, _ := live.ReadObjects(path) // Not every file is Kubernetes'.
		for _, o := range objects {
			switch o["kind"] {
			case "Composition":
				compositions = append(compositions, file{path, o})
			case "CompositeResourceDefinition":
				kind := schema.GroupKind{Group: fieldpath.String(o, "spec", "group"), Kind: fieldpath.String(o, "spec", "names", "kind")}
				xrds[kind] = append(xrds[kind], file{path, o})
			}
		}
		return nil
	})
	return compositions, xrds, err
}

func sharedLength(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

type tally struct {
	compared, refused, different int
	// whole and rewritten have the share of lines that each has lost.
	whole, rewritten []float64
}

func (t *tally) add(ctx context.Context, functions converted.Functions, c, xrd file) error {
	data, err := os.ReadFile(c.path)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "corpus")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	original := asPipeline(c.object)
	cases, err := casesOf(original, xrd.object, filepath.Join(dir, "environment.yaml"))
	if err != nil {
		return err
	}
	withXRD := convert.Options{XRD: func(kind schema.GroupVersionKind) (*crd.XRD, error) { return crd.ReadXRD(xrd.path, kind) }}
	for i, options := range []convert.Options{{}, withXRD} {
		result, err := convert.File(data, options)
		if err != nil {
			return err
		}
		if len(result.Unequal) > 0 {
			fmt.Printf("%s: not converted:\n  %s\n", c.path, strings.Join(result.Unequal, "\n  "))
			return nil
		}
		if i == 0 {
			t.measure(c.object, result.Text)
		}
		for _, each := range cases {
			switch err := functions.Compare(ctx, original, result.Text, each); {
			case errors.Is(err, converted.ErrRefused):
				t.refused++
				fmt.Printf("%s: %v\n", c.path, err)
			case err != nil:
				return err
			default:
				t.compared++
			}
		}
	}
	return nil
}

// measure counts lines in block YAML, without comments.
func (t *tally) measure(written object, text string) {
	values, _ := document.Values([]byte(text)) // Compare reports that.
	after := fieldpath.Object(values[0])
	lines := func(v any) float64 {
		var n yaml.Node
		_ = n.Encode(v) // It came from YAML.
		block, _ := document.Print([]*yaml.Node{&n})
		return float64(strings.Count(string(block), "\n"))
	}
	input := func(composition object) any {
		inputs := fieldpath.Objects(composition, "spec", "pipeline", "input")
		if spec := fieldpath.Object(composition, "spec"); len(inputs) == 0 {
			return []any{spec["resources"], spec["patchSets"]}
		}
		return inputs[len(inputs)-1]
	}
	t.whole = append(t.whole, 1-lines(after)/lines(written))
	t.rewritten = append(t.rewritten, 1-lines(input(after))/lines(input(written)))
}

func median(shares []float64) float64 {
	if len(shares) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(shares))[len(shares)/2]
}
