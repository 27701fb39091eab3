//go:build pinned

package differential_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

var (
	placeholder = regexp.MustCompile(`VALUE|ANY|NUMBER|LIST|MAP|WORD|KIND|IMAGE`)
	// These find what a tree has, roughly.
	treeWord  = regexp.MustCompile(`(?:name|namespace|namePrefix|app|tier)"?: "?([\w.-]+)`)
	treeKind  = regexp.MustCompile(`kind"?: "?(\w+)`)
	treeImage = regexp.MustCompile(`image"?: "?([\w./-]+(?::\d+/[\w./-]+)?)`)
)

// A subject is a tree with a generated Input on top.
type subject struct {
	dice

	input                object
	words, kinds, images []string
	// carries is set if it has templates, and values of every type.
	carries bool
}

func newSubject(t *testing.T, seed int, files tree, root string, carries bool) *subject {
	t.Helper()
	s := &subject{dice: newDice(seed), words: []string{"web"}, kinds: []string{"Service"}, images: []string{"proxy"}}
	packed := object{}
	for _, name := range value.Keys(files) {
		packed[name] = files[name]
		for pattern, found := range map[*regexp.Regexp]*[]string{treeWord: &s.words, treeKind: &s.kinds, treeImage: &s.images} {
			for _, match := range pattern.FindAllStringSubmatch(files[name], -1) {
				*found = append(*found, match[1])
			}
		}
	}
	s.input = object{"files": packed, "env": []any{}}
	roots := []any{root}
	if s.carries = carries; carries {
		s.kinds, s.words = append(s.kinds, "Thing", "Thing"), append(s.words, "own", "made")
		for _, name := range value.Keys(ownFiles) {
			packed[name] = s.expand(ownFiles[name], "")
		}
		if s.oneIn(4) {
			s.input["includeDesired"] = true
		}
		s.input["templates"], roots = []any{"own"}, append(roots, "own")
	}
	s.input["kustomization"] = s.overlay(t, roots, "")
	if s.oneIn(3) {
		each := s.overlay(t, roots, "${item}")
		each["nameSuffix"] = "-${item}"
		s.input["include"] = []any{object{"forEach": "${[xr.spec.v0, xr.spec.v1]}", "kustomization": each}}
		s.input["kustomization"] = s.overlay(t, []any{}, "")
	}
	return s
}

func (s *subject) overlay(t *testing.T, resources []any, item string) object {
	t.Helper()
	k := object{"resources": resources}
	for range 1 + s.IntN(4) {
		// The first few are what most Compositions do.
		text := pick(s.dice, pick(s.dice, overlayEdits...), pick(s.dice, overlayEdits[:12]...))
		if s.carries && !s.oneIn(4) {
			text = pick(s.dice, carryEdits...)
		}
		text = s.expand(text, item)
		var edit object
		if err := yaml.Unmarshal([]byte(text), &edit); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		for field, v := range edit {
			if list, ok := k[field].([]any); ok {
				v = slices.Concat(list, v.([]any))
			}
			k[field] = v
		}
	}
	return k
}

// expand fills a text's placeholders.
func (s *subject) expand(text, item string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		if fromTree := map[string][]string{"WORD": s.words, "KIND": s.kinds, "IMAGE": s.images}[name]; fromTree != nil {
			return pick(s.dice, fromTree...)
		}
		if name == "VALUE" && item != "" && s.oneIn(2) {
			return item
		}
		if name == "VALUE" && (!s.carries || s.oneIn(2)) {
			return fmt.Sprintf("${xr.spec.v%d}", s.IntN(claimFields))
		}
		letters := map[string]string{"VALUE": "t", "ANY": "ttnnlm", "NUMBER": "n", "LIST": "l", "MAP": "m"}[name]
		if name != "VALUE" && s.oneIn(3) {
			return fmt.Sprintf("${xr.spec.?optional%c}", letters[s.IntN(len(letters))])
		}
		return fmt.Sprintf("${xr.spec.%c%d}", letters[s.IntN(len(letters))], s.IntN(2))
	})
}

// A pair is the function with shared builds, and without.
type pair struct{ sharing, plain *harness.Server }

func newPair(t *testing.T) pair {
	t.Helper()
	start := func(args ...string) *harness.Server {
		server, err := harness.Start(t.Context(), harness.Function, append(args, "--build-timeout=1m")...)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = server.Stop() }) // The test's context has killed it.
		return server
	}
	return pair{start(), start("--no-share-builds")}
}

var inReferences = regexp.MustCompile(`^kustomization: |found multiple possible referrals|crashed during the build`)

// check reconciles some XRs. Every other one has the resources of the one before, and so their names.
func (p pair) check(t *testing.T, s *subject, xrs int) {
	t.Helper()
	var live map[string]*fnv1.Resource
	for number := range xrs {
		spec := s.claim(number)
		req := harness.Request(harness.Input(s.input), "xr", spec)
		if s.input["includeDesired"] != nil {
			req.Desired = earlierStep(spec)
		}
		if number%2 == 1 {
			req.Observed.Resources = live
		}
		want, err := p.plain.RunFunction(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		got, err := p.sharing.RunFunction(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		// Kustomize follows references last, in no order. Of several that fail, it reports any one, and may exit as it words that.
		if inReferences.MatchString(harness.Fatal(want)) && inReferences.MatchString(harness.Fatal(got)) {
			continue
		}
		if !proto.Equal(want, got) {
			t.Fatalf("XR %d, with %#v: -a build of its own, +a shared one:\n%s\n%s", number, spec, cmp.Diff(want, got, protocmp.Transform()), encode(s.input))
		}
		live = want.GetDesired().GetResources()
	}
}

// A shared build gives what an XR's own would: the same resources, warnings and errors.
func TestSharedBuilds(t *testing.T) {
	t.Parallel()
	p, written := newPair(t), load[tree](t, "same/*.yaml")
	trees := make([]tree, *seeds)
	for seed := range trees {
		trees[seed] = generate(seed)
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		trees = append(trees, written[name])
	}
	for i, tr := range trees {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			files := tree{}
			for name, text := range tr.withBase(t) {
				files["tree/"+name] = text
			}
			seed := *seeds*1000 + i
			p.check(t, newSubject(t, seed, files, "tree/"+tr.root(), i%2 == 0), 6)
			// With few resources, most edits build, and quickly.
			for j := range 3 {
				p.check(t, newSubject(t, 3*seed+j, tree{"small.yaml": smallTree}, "small.yaml", true), 6)
			}
		})
	}
	metrics, err := p.sharing.Metrics(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	shared, own := metrics[`results_total{build="shared"}`], metrics[`results_total{build="own"}`]
	// Most claims are odd, and the first of each shape counts as its own, though it is filled in too.
	if t.Logf("%v shared, %v own", shared, own); int(shared) < len(trees) {
		t.Errorf("%v builds were shared and %v were not, which leaves too little to compare", shared, own)
	}
}
