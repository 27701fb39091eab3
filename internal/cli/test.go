package cli

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/test"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
)

type testCommand struct {
	Paths []string `arg:"" default:"." help:"Test files, or directories to search for *.test.yaml." name:"path" optional:"" sep:"none"`

	Only     *regexp.Regexp    `help:"Run only the tests whose name matches." name:"run" placeholder:"REGEXP"`
	Update   bool              `help:"Write each snapshot, instead of comparing with it."`
	JUnit    string            `help:"Also write the outcomes to a file, for CI." name:"junit" placeholder:"FILE"`
	Function map[string]string `help:"Call another function, which runs with --insecure, in each pipeline that has it. Repeat it for each." placeholder:"NAME=ADDRESS"`

	Limits
}

func (*testCommand) Help() string {
	return `Exits with 0 if all pass, with 1 if one fails, and with 2 if one cannot be run, or there is none.

Examples:

  function-kustomize test
  function-kustomize test tests/lambda.test.yaml --run prod --update`
}

func (c *testCommand) Run(ctx context.Context, app *App) error {
	outcomes, err := c.run(ctx, app)
	if err == nil && c.JUnit != "" {
		var report []byte
		if report, err = test.JUnit(outcomes); err == nil {
			err = document.WriteFile(c.JUnit, string(report))
		}
	}
	if err != nil {
		return exitError{code: exitFailed, cause: err}
	}

	p, failed := &page{paint: painterFor(app.Out)}, 0
	for _, o := range outcomes {
		verdict := p.paint(green, "ok  ")
		if len(o.Faults) > 0 {
			verdict, failed = p.paint(red, "FAIL"), failed+1
		}
		p.line(0, "%s  %s: %s", verdict, o.File, printable(o.Name))
		for line := range strings.Lines(strings.Join(o.Faults, "\n")) {
			p.line(3, "%s", printable(strings.TrimSuffix(line, "\n")))
		}
	}
	p.line(0, "%s: %d passed, %d failed", counted(len(outcomes), "test"), len(outcomes)-failed, failed)
	if _, err := io.WriteString(app.Out, p.String()); err != nil || failed == 0 {
		return err
	}
	return exitError{code: 1}
}

func (c *testCommand) run(ctx context.Context, app *App) ([]test.Outcome, error) {
	suites, err := test.Find(c.Paths)
	if err != nil {
		return nil, err
	}
	function, err := c.newFunction(app, logging.NewNopLogger(), 0)
	if err != nil {
		return nil, err
	}
	defer function.Close()

	// Tests that name the same files share a session.
	var mu sync.Mutex
	sessions := map[string]test.Session{}
	defer func() {
		for _, s := range sessions {
			s.Runner.Close()
		}
	}()
	open := func(s test.Suite, file string) (test.Session, error) {
		flags := Pipeline{
			XRD: s.Path(s.XRD), CRDs: s.Path(s.CRDs), Environment: s.Path(s.Environment), Credentials: s.Path(s.Credentials),
			RequiredResources: s.Path(s.RequiredResources), SkipStep: s.SkipSteps,
		}
		mu.Lock()
		defer mu.Unlock()
		key := fmt.Sprintf("%#v %q", flags, file)
		if known, isOpen := sessions[key]; isOpen {
			return known, nil
		}
		composition, err := pipeline.ReadComposition(file)
		if err != nil {
			return test.Session{}, err
		}
		// An edit may name a Composition that lacks some.
		flags.Function, flags.SkipStep = c.Function, slices.DeleteFunc(slices.Clone(s.SkipSteps), func(name string) bool { return !slices.Contains(composition.StepNames(), name) })
		opened, err := flags.with(ctx, function, composition, &live.Dump{})
		if err != nil {
			return test.Session{}, err
		}
		sessions[key] = test.Session{Runner: opened.runner, Reviewer: opened.reviewer}
		return sessions[key], nil
	}
	return test.Options{Open: open, Only: c.Only, Update: c.Update}.Run(ctx, suites)
}
