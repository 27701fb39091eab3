package test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	goruntime "runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/cli/settle"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// A Session is a Composition that is ready to be run.
type Session struct {
	Runner   *pipeline.Runner
	Reviewer review.Reviewer
}

// Options say how tests are run.
type Options struct {
	// Open returns the Session for a Composition's file, with what a suite names. Several callers use it at once.
	Open func(s Suite, composition string) (Session, error)
	// Only selects tests by their names. It may be nil.
	Only *regexp.Regexp
	// Update writes each snapshot, instead of comparing with it.
	Update bool
}

// An Outcome is that of one test. It has passed if it has no faults.
type Outcome struct {
	File, Name string
	Faults     []string
	Took       time.Duration
}

// Run returns the outcomes in the order of the tests. An error says that one could not be run.
func (o Options) Run(ctx context.Context, suites []Suite) ([]Outcome, error) {
	var runs []*run
	for _, s := range suites {
		for _, t := range s.Tests {
			if o.Only == nil || o.Only.MatchString(t.Name) {
				runs = append(runs, &run{Options: o, suite: s, test: t, composition: s.Composition, reported: map[string]object{}})
			}
		}
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("no test's name matches %s", o.Only)
	}
	outcomes, errs := make([]Outcome, len(runs)), make([]error, len(runs))
	var group errgroup.Group
	group.SetLimit(goruntime.GOMAXPROCS(0) + 1) // One may wait for a build.
	for i, r := range runs {
		group.Go(func() error {
			start := time.Now()
			faults, err := r.all(ctx)
			if outcomes[i] = (Outcome{r.suite.File, r.test.Name, faults, time.Since(start)}); err != nil {
				errs[i] = fmt.Errorf("%s: %s: %w", r.suite.File, r.test.Name, err)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return outcomes, cmp.Or(errs...)
}

// A run is one test, and what its edits have left so far.
type run struct {
	Options

	suite Suite
	test  Test

	composition string
	// written is the XR or the claim as its author has it.
	written  object
	reported map[string]object
	state    settle.State
	last     pipeline.Result
}

// all stops at the first edit that has a fault, as the others build on it.
func (r *run) all(ctx context.Context) ([]string, error) {
	for i, edit := range append([]Edit{r.test.Edit}, r.test.Then...) {
		faults, err := r.apply(ctx, edit)
		for j := 0; j < len(faults) && i > 0; j++ {
			faults[j] = fmt.Sprintf("then[%d]: %s", i-1, faults[j])
		}
		if err != nil || len(faults) > 0 {
			return faults, err
		}
	}
	return nil, nil
}

func (r *run) apply(ctx context.Context, edit Edit) (faults []string, err error) {
	r.composition = cmp.Or(edit.Composition, r.composition)
	session, err := r.Open(r.suite, r.suite.Path(r.composition))
	if err != nil {
		return nil, err
	}
	if err := r.write(edit); err != nil {
		return nil, err
	}
	xr := runtime.DeepCopyJSON(r.written)
	dropped, failure := session.Runner.BecomeXR(ctx, xr)
	if failure == nil && len(dropped) > 0 {
		failure = errors.New(strings.Join(review.Dropped(dropped), "; "))
	}
	if failure != nil {
		return edit.Expect.checkFailure(failure), nil
	}
	if err := r.takeXR(xr); err != nil {
		return nil, err
	}

	for name, status := range edit.Status {
		r.reported[name] = fieldpath.Object(value.Overlaid(r.reported[name], runtime.DeepCopyJSON(status)))
	}
	s := settled{before: r.state, earlier: r.last}
	options := settle.Options{Runner: session.Runner, CRDs: session.Reviewer.CRDs, Reported: r.reportedByKey}
	s.State, s.result, failure = options.Settle(ctx, r.state)
	if failure == nil {
		found, err := session.Reviewer.Of(ctx, s.result, s.result.Applied())
		if err != nil {
			return nil, err
		}
		found.Invalid = append(found.Invalid, found.Refused...)
		failure = found.Err()
	}
	if failure != nil || isSet(edit.Expect.Fails) {
		return edit.Expect.checkFailure(failure), ctx.Err()
	}
	r.state, r.last = s.State, s.result
	for _, name := range value.Keys(edit.Status) {
		if _, err := keyOf(name, s.result, s.Live); err != nil {
			faults = append(faults, "status: "+err.Error())
		}
	}
	snapshot, err := s.checkSnapshot(r.suite.Path(edit.Expect.Snapshot), r.Update)
	return slices.Concat(faults, s.check(edit.Expect), snapshot), err
}

// write makes the edit to the XR or the claim.
func (r *run) write(edit Edit) (err error) {
	if path := fieldpath.String(edit.XR); path != "" {
		if r.written, err = pipeline.ReadXR(r.suite.Path(path)); err != nil {
			return err
		}
	} else if edit.XR != nil {
		r.written = runtime.DeepCopyJSON(fieldpath.Object(edit.XR))
	}
	for _, text := range value.Keys(edit.Set) {
		path, _ := fieldpath.Parse(text) // It is valid.
		if _, err := fieldpath.Update(r.written, path, func(any) (any, error) { return runtime.DeepCopyJSONValue(edit.Set[text]), nil }); err != nil {
			return fmt.Errorf("set: %s: %w", text, err)
		}
	}
	return nil
}

// takeXR puts an edited XR in the place of the live one, whose status stays.
func (r *run) takeXR(xr object) error {
	if before := r.state.XR; before != nil {
		if status := runtime.DeepCopyJSONValue(before["status"]); status != nil {
			xr["status"] = value.Overlaid(status, fieldpath.Ensure(xr, "status"))
		}
	} else {
		dump, err := live.ReadDump(r.suite.Path(r.test.Observed))
		if err != nil {
			return err
		}
		composed, _ := pipeline.ComposedIn(dump, xr)
		if r.state.Live, err = live.Keyed(composed); err != nil {
			return fmt.Errorf("%s: %w", r.test.Observed, err)
		}
	}
	pipeline.Identify(xr, slices.Collect(maps.Values(r.state.Live)))
	r.state.XR = xr
	return nil
}

func (r *run) reportedByKey(result pipeline.Result) map[string]live.Object {
	byKey := map[string]object{}
	for name, status := range r.reported {
		if key, err := keyOf(name, result, result.Applied()); err == nil { // It may yet be composed.
			byKey[key] = status
		}
	}
	return byKey
}

// keyOf finds a resource by any name that observed takes.
func keyOf(name string, result pipeline.Result, resources live.ByKey) (string, error) {
	if resources[name] != nil {
		return name, nil
	}
	key, err := resource.KeyOf(name, 0, slices.DeleteFunc(slices.Clone(result.Resources()), func(r resource.Resource) bool { return r.Class.IsLeftover() }), nil)
	if errors.Is(err, resource.ErrUnknownName) {
		// A resource that has left the build, or that was live before the test, has its written name on record.
		for _, key := range value.Keys(resources) {
			if origin := resource.OriginOf(resources[key]); build.WithItem(origin.Name, origin.Item) == name && !resource.IsUsage(resources[key]) {
				return key, nil
			}
		}
		return "", fmt.Errorf("%s %w; the keys are: %s", name, errNoResource, value.Some(value.Keys(resources)))
	}
	if err != nil {
		return "", fmt.Errorf("%s %w", name, err)
	}
	return key, nil
}

var errNoResource = errors.New("names no resource")
