// Package pipeline runs a Composition's pipeline for an XR, without Crossplane.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
)

// A Function runs one of this function's steps.
type Function interface {
	Reply(ctx context.Context, req *fnv1.RunFunctionRequest) *respond.Reply
}

// Options stand in for a control plane. Only Function and Cluster are needed.
type Options struct {
	Function Function
	// Cluster has the Secrets and the required resources that the files below lack.
	Cluster live.Cluster
	// Environment, Credentials and Required are paths.
	Environment, Credentials, Required string
	// XRD is what expressions are checked against.
	XRD *crd.XRD
	// CRDs say the scope of a kind, where the Cluster does not.
	CRDs *crd.Set
	// Addresses says where other functions listen, by name. Skip names steps to leave out.
	Addresses map[string]string
	Skip      []string
}

// A Runner runs one Composition. It is safe for concurrent use.
type Runner struct {
	Composition

	options               Options
	environment           *structpb.Struct
	credentials, required *live.Dump
	others                map[string]*otherFunction
	// reads has the variables that this function's steps name.
	reads expr.Variables
	// checkers has what checked gives, by step.
	checkers *sync.Map
}

// NewRunner returns a Runner, if each of the Composition's steps can be run or
// is to be skipped. The caller closes it.
func NewRunner(c Composition, o Options) (*Runner, error) {
	r := &Runner{Composition: c, options: o, checkers: &sync.Map{}}
	var errs [6]error
	errs[0] = c.checkSkipped(o.Skip)
	r.environment, errs[1] = readEnvironment(o.Environment)
	r.credentials, errs[2] = live.ReadDump(o.Credentials)
	r.required, errs[3] = live.ReadDump(o.Required)
	r.reads, errs[4] = c.checkExpressions(r.xrType())
	r.others, errs[5] = dial(o.Addresses)
	err := errors.Join(errs[:]...)
	if i := slices.IndexFunc(c.steps, func(s step) bool { return r.wayOf(s) == impossible }); i >= 0 && err == nil {
		err = fmt.Errorf("step %[1]s: %[2]s is another function; start it with --insecure and give --function %[2]s=ADDRESS, or skip it: --skip-step %[1]s, or in a test skipSteps",
			c.steps[i].name, c.steps[i].function)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// For returns a Runner of another Composition, which skips the steps that it cannot run. It needs no closing.
func (r *Runner) For(c Composition) *Runner {
	other := *r
	other.Composition, other.options.XRD, other.checkers = c, nil, &sync.Map{}
	other.reads, _ = c.checkExpressions(nil) // With no type, it finds no fault.
	return &other
}

// RunsAll reports whether it leaves out none of its Composition's steps.
func (r *Runner) RunsAll() bool {
	return !slices.ContainsFunc(r.steps, func(s step) bool { return r.wayOf(s) == impossible })
}

// MayReadSecrets reports whether any of this function's steps can.
func (r *Runner) MayReadSecrets() bool {
	return r.reads.Any(expr.Secret) || slices.ContainsFunc(r.steps, func(s step) bool { return s.isOurs && s.mayFetchSecrets() })
}

// Close ends the connections to other functions.
func (r *Runner) Close() {
	for _, other := range r.others {
		other.close()
	}
}

// A way is how a step is run.
type way int

const (
	impossible way = iota
	inProcess
	called
	skipped
	replacedByFile
)

func (r *Runner) wayOf(s step) way {
	switch {
	case slices.Contains(r.options.Skip, s.name):
		return skipped
	case r.others[s.function] != nil:
		return called
	case r.options.Environment != "" && strings.Contains(s.function, "environment-configs"):
		return replacedByFile
	case s.isOurs:
		return inProcess
	}
	return impossible
}

// Run runs the pipeline for an XR and its composed resources. After an error, the
// result still has the steps that succeeded.
func (r *Runner) Run(ctx context.Context, xr object, composed live.ByKey) (Result, error) {
	return r.RunWith(ctx, xr, composed, nil)
}

// Connections are connection details, by their resource's key.
type Connections map[string]map[string][]byte

// RunWith is Run, with connection details for the resources whose Secret is not at hand.
func (r *Runner) RunWith(ctx context.Context, xr object, composed live.ByKey, connections Connections) (Result, error) {
	c := &call{Runner: r, connections: connections}
	err := c.observe(ctx, xr, composed)
	for _, s := range r.steps {
		switch way := r.wayOf(s); {
		case err != nil:
		case way == skipped:
			c.result.Steps = append(c.result.Steps, StepResult{Name: s.name, IsSkipped: true})
		case way == inProcess || way == called:
			if err = c.run(ctx, s); err != nil {
				err = fmt.Errorf("step %s: %w", s.name, err)
			}
		}
	}
	return c.result, err
}

// A call is one run of the pipeline.
type call struct {
	*Runner

	result      Result
	context     *structpb.Struct
	connections Connections
}

func (c *call) run(ctx context.Context, s step) (err error) {
	plane := crossplane.Plane{Find: c.find, SchemaOf: c.options.CRDs.OpenAPI}
	req := &fnv1.RunFunctionRequest{Meta: &fnv1.RequestMeta{}, Observed: c.result.Observed, Desired: c.result.Desired, Context: c.context, Input: s.input}
	if req.Credentials, err = c.credentialsOf(ctx, s); err != nil {
		return err
	}
	if req.RequiredResources, err = plane.Fetch(ctx, s.requirements()); err != nil {
		return err
	}
	if req.RequiredSchemas, err = plane.FetchSchemas(ctx, s.schemas()); err != nil {
		return err
	}
	reply := &respond.Reply{}
	rsp, err := plane.RunStep(ctx, req, func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		if c.wayOf(s) == called {
			return c.others[s.function].run(ctx, req)
		}
		reply = c.options.Function.Reply(ctx, req)
		return reply.Response(), nil
	})
	_, isOnline := c.options.Cluster.(*live.API)
	switch fatal := crossplane.Messages(rsp, fnv1.Severity_SEVERITY_FATAL); {
	case err != nil:
		return err
	case errors.Is(reply.Err, requirement.ErrMissing) && c.options.Required == "" && !isOnline:
		return fmt.Errorf("%s; --required-resources supplies the cluster's resources", fatal[0])
	case len(fatal) > 0:
		return errors.New(fatal[0])
	}
	made := StepResult{Name: s.name, Outcome: respond.Outcome{Warnings: crossplane.Messages(rsp, fnv1.Severity_SEVERITY_WARNING)}}
	if c.wayOf(s) == inProcess {
		made = StepResult{Name: s.name, Outcome: reply.Outcome, Input: s.input, IsOurs: true, checker: c.checked(s, reply.Files)}
		if faults := made.checker.Faults; len(faults) > 0 {
			return errors.New(strings.Join(faults, "; "))
		}
	}
	for _, condition := range rsp.GetConditions() {
		c.result.Conditions = append(slices.DeleteFunc(c.result.Conditions, func(other *fnv1.Condition) bool { return other.GetType() == condition.GetType() }), condition)
	}
	c.context, c.result.Desired = rsp.GetContext(), rsp.GetDesired()
	c.result.Steps, c.result.Secrets = append(c.result.Steps, made), append(c.result.Secrets, made.Secrets...)
	return nil
}
