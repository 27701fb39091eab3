// Package pipeline runs a Composition's pipeline for an XR, without Crossplane.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/crd"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/live"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// maxCalls is how often Crossplane calls one step at most.
const maxCalls = 6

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
}

// NewRunner returns a Runner, if each of the Composition's steps can be run or
// is to be skipped. The caller closes it.
func NewRunner(c Composition, o Options) (*Runner, error) {
	r := &Runner{Composition: c, options: o}
	var xr *expr.Type
	if o.XRD != nil {
		xr = o.XRD.Type()
	}
	var errs [7]error
	errs[0] = c.checkNames("--skip-step", o.Skip, func(s step) string { return s.name })
	errs[1] = c.checkNames("--function", value.Keys(o.Addresses), func(s step) string { return s.function })
	r.environment, errs[2] = readEnvironment(o.Environment)
	r.credentials, errs[3] = live.ReadDump(o.Credentials)
	r.required, errs[4] = live.ReadDump(o.Required)
	r.reads, errs[5] = c.checkExpressions(xr)
	r.others, errs[6] = dial(o.Addresses)
	err := errors.Join(errs[:]...)
	if i := slices.IndexFunc(c.steps, func(s step) bool { return r.wayOf(s) == impossible }); i >= 0 && err == nil {
		err = fmt.Errorf("step %[1]s: %[2]s is another function; start it with --insecure and give --function %[2]s=ADDRESS, or give --skip-step %[1]s",
			c.steps[i].name, c.steps[i].function)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// ForSecretsOf returns a Runner of another Composition, which skips the steps that it cannot
// run. That is nil if none of this function's steps there can read a secret. It needs no closing.
func (r *Runner) ForSecretsOf(c Composition) *Runner {
	other := *r
	other.Composition = c
	other.reads, _ = c.checkExpressions(nil) // With no type, it finds no fault.
	if !other.reads.Any(expr.Secret) && !slices.ContainsFunc(c.steps, func(s step) bool { return s.isOurs && s.mayFetchSecrets() }) {
		return nil
	}
	return &other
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
	c := &call{Runner: r}
	err := c.observe(ctx, xr, composed)
	for _, s := range r.steps {
		switch way := r.wayOf(s); {
		case err != nil:
		case way == skipped:
			c.result.Steps = append(c.result.Steps, Step{Name: s.name, IsSkipped: true})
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

	result  Result
	context *structpb.Struct
}

func (c *call) run(ctx context.Context, s step) error {
	credentials, err := c.credentialsOf(ctx, s)
	if err != nil {
		return err
	}
	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}},
		Observed: c.result.Observed, Desired: c.result.Desired, Context: c.context, Input: s.input, Credentials: credentials,
	}
	// As Crossplane does, call until two answers require the same.
	var asked *fnv1.Requirements
	for range maxCalls {
		if err := c.fetch(ctx, req, s, asked); err != nil {
			return err
		}
		made, rsp, err := c.send(ctx, s, req)
		if err != nil {
			return err
		}
		if err := c.fatal(rsp, asked); err != nil {
			return err
		}
		req.Context = rsp.GetContext()
		if proto.Equal(asked, rsp.GetRequirements()) {
			c.context, c.result.Desired = rsp.GetContext(), rsp.GetDesired()
			c.result.Steps, c.result.Secrets = append(c.result.Steps, made), append(c.result.Secrets, made.Secrets...)
			return nil
		}
		asked = rsp.GetRequirements()
	}
	return errors.New("it requires other resources on each call")
}

func (c *call) send(ctx context.Context, s step, req *fnv1.RunFunctionRequest) (Step, *fnv1.RunFunctionResponse, error) {
	if c.wayOf(s) == inProcess {
		reply := c.options.Function.Reply(ctx, req)
		return Step{Name: s.name, Outcome: reply.Outcome, Input: s.input, IsOurs: true}, reply.Response(), nil
	}
	rsp, err := c.others[s.function].run(ctx, req)
	made := Step{Name: s.name}
	made.Warnings = messagesOf(rsp, fnv1.Severity_SEVERITY_WARNING)
	return made, rsp, err
}

func messagesOf(rsp *fnv1.RunFunctionResponse, severity fnv1.Severity) []string {
	var messages []string
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == severity {
			messages = append(messages, result.GetMessage())
		}
	}
	return messages
}

// fatal returns a response's fatal result, if it has one.
func (c *call) fatal(rsp *fnv1.RunFunctionResponse, asked *fnv1.Requirements) error {
	messages := messagesOf(rsp, fnv1.Severity_SEVERITY_FATAL)
	_, isOnline := c.options.Cluster.(*live.API)
	switch {
	case len(messages) == 0:
		return nil
	case asked != nil && c.options.Required == "" && !isOnline && strings.Contains(messages[0], ": there is no "):
		return fmt.Errorf("%s; --required-resources supplies the cluster's resources", messages[0])
	}
	return errors.New(messages[0])
}
