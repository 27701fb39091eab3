package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	gocmp "github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/cli"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/worker"
	"github.com/functionkustomize/function-kustomize/internal/fetch/source"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/scenario"
	"github.com/functionkustomize/function-kustomize/test/world"
)

var (
	update = flag.Bool("update", false, "rewrite the files of expected messages")
	seed   = flag.Uint64("seed", 1, "the seed of the property tests")
	rounds = flag.Int("rounds", 3, "how many strings a property test tries in each position, or how many sequences of edits")
	record = flag.String("record", "", "the stored format whose live objects to record, with the function as it is now")
)

type object = map[string]any

func TestMain(m *testing.M) {
	worker.Main()
	os.Exit(m.Run())
}

// newTestFunction returns a function with a cache of some MiB. Without one it shares no builds, so all that it gives is fresh.
func newTestFunction(tb testing.TB, cacheSize int) *Function {
	tb.Helper()
	fn, err := NewFunction(cli.Settings{
		Log: logging.NewNopLogger(), TTL: time.Minute, MaxExpressionCost: 100_000, ShareBuilds: cacheSize > 0,
		Sources: source.Options{MaxSize: 16 << 20, PullTimeout: time.Minute},
		Workers: worker.Limits{Workers: 1, BuildTimeout: time.Minute, WorkerMemory: 256 << 20, CacheSize: cacheSize << 20, MaxResources: 1000},
	})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(fn.Close)
	return fn.(*Function)
}

func TestRunFunction(t *testing.T) {
	files, err := filepath.Glob("testdata/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	fn, fresh := newTestFunction(t, 32), newTestFunction(t, 0)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(t *testing.T) {
			var messages strings.Builder
			for _, s := range scenario.Read(t, file) {
				s.Observed = s.History(t, fn).With(s.Observed)
				rsp := s.Run(t, fn)
				// A Usage names the wrappers of its ends.
				s.OnlyHere = s.OnlyHere || slices.Contains([]string{"deploy.yaml", "uses.yaml"}, filepath.Base(file))
				t.Run(s.Name, func(t *testing.T) {
					s.Check(t, rsp)
					checkVariants(t, s, rsp, fn, fresh)
				})
				if said := scenario.Messages(rsp); said != "" {
					fmt.Fprintf(&messages, "%s\n%s\n", s.Name, said)
				}
			}
			harness.Golden(t, strings.TrimSuffix(file, ".yaml")+".messages", messages.String(), *update)
		})
	}
}

// checkVariants wants the same response in other circumstances.
func checkVariants(t *testing.T, s scenario.Scenario, rsp *fnv1.RunFunctionResponse, fn, fresh *Function) {
	t.Helper()
	if diff := gocmp.Diff(rsp, s.Run(t, fn), protocmp.Transform()); diff != "" {
		t.Errorf("a second call: -first, +second:\n%s", diff)
	}
	if diff := gocmp.Diff(rsp, s.Run(t, fresh), protocmp.Transform()); diff != "" {
		t.Errorf("-with shared builds, +without:\n%s", diff)
	}
	if !s.OnlyHere {
		there := s.Remote().Run(t, fn)
		if diff := gocmp.Diff(scenario.Inner(rsp), scenario.Inner(there)); diff != "" {
			t.Errorf("-here, +in another cluster:\n%s%s", diff, scenario.Messages(there))
		}
	}
	s.Old = true
	if diff := gocmp.Diff(rsp, s.Run(t, fn), protocmp.Transform(), protocmp.IgnoreFields(rsp, "requirements")); diff != "" {
		t.Errorf("-on today's Crossplane, +on an old one:\n%s", diff)
	}
}

func TestEditsDeleteOnlyWhatIsTakenAway(t *testing.T) {
	world.Edit(t, newTestFunction(t, 32), *seed, *rounds)
}

// TestUpgrade gives this release what each stored format left in a cluster.
func TestUpgrade(t *testing.T) {
	fn, histories := newTestFunction(t, 32), scenario.Read(t, "testdata/formats/histories.yaml")
	if *record != "" {
		left := map[string]scenario.Live{}
		for _, s := range histories {
			s.Before = append(s.Before, scenario.Reconcile{})
			left[s.Name] = s.History(t, fn)
		}
		const header = "# Recorded by the release of this format. It must never change.\n"
		harness.Golden(t, "testdata/formats/"+*record+".yaml", header+string(fixture.Must(yaml.Marshal(left))), true)
	}
	for _, file := range fixture.Must(filepath.Glob("testdata/formats/[0-9]*.yaml")) {
		var left map[string]scenario.Live
		if err := yaml.Unmarshal([]byte(harness.Read(t, file)), &left); err != nil {
			t.Fatal(err)
		}
		for _, name := range value.Keys(left) {
			s := histories[slices.IndexFunc(histories, func(s scenario.Scenario) bool { return s.Name == name })]
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) { upgrade(t, fn, s, left[name]) })
		}
	}
}

func upgrade(t *testing.T, fn *Function, s scenario.Scenario, left scenario.Live) {
	t.Helper()
	withoutOrigins := func(live scenario.Live) scenario.Live {
		plain := scenario.Live{}
		for key, o := range live {
			plain[key] = scenario.WithoutOrigin(harness.Struct(o))
			if resource.NamespaceOf(o) == resource.DefaultNamespace { // The records are of an XR that has no claim.
				delete(fieldpath.Object(plain[key], "metadata"), "namespace")
			}
		}
		return plain
	}
	s.Observed = left
	for range 2 {
		rsp := s.Run(t, fn)
		fixture.Same(t, "The step does not fail.", "", harness.Fatal(rsp))
		s.Observed = s.Apply(rsp)
		fixture.Same(t, "Nothing changes but the origins.", withoutOrigins(left), withoutOrigins(s.Observed))
		for key, o := range s.Observed {
			isSuperseded := s.Name == "ASupersededConfigMap" && fieldpath.String(o, "data", "MODE") == "a"
			fixture.Same(t, key+" has a record, unless it is on its way out.", true, resource.OriginOf(o).Exists() || isSuperseded)
		}
	}
}
