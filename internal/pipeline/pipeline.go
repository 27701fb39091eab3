// Package pipeline runs a Composition's pipeline for an XR, from files and
// without Crossplane.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
)

// maxCalls is how often Crossplane calls one step at most.
const maxCalls = 6

// A Function runs one step.
type Function interface {
	Reply(ctx context.Context, req *fnv1.RunFunctionRequest) *respond.Reply
}

// Files are the paths of what Crossplane would read from the cluster. Only XR
// and Composition are required.
type Files struct {
	XR, Composition, Observed, Environment, Credentials, Required string
}

// A Result is the state after a pipeline's last step.
type Result struct {
	Observed, Desired *fnv1.State
	// Steps are in the order in which they ran.
	Steps []Step
}

// A Step is what one step made.
type Step struct {
	respond.Outcome

	Name string
}

// Run runs the pipeline. After an error, the result still has the steps that succeeded.
func Run(ctx context.Context, fn Function, files Files) (Result, error) {
	composition, err := readOne(files.Composition, "Composition", func(o object) bool { return o["kind"] == "Composition" })
	if err != nil {
		return Result{}, err
	}
	req, err := files.firstRequest(composition)
	if err != nil {
		return Result{}, err
	}
	steps := fieldpath.List(composition, "spec", "pipeline")
	if len(steps) == 0 {
		return Result{}, fmt.Errorf("%s: the Composition has no spec.pipeline", files.Composition)
	}

	required, err := files.store()
	if err != nil {
		return Result{}, err
	}

	result := Result{Observed: req.GetObserved()}
	for _, step := range steps {
		if files.Environment != "" && strings.Contains(fieldpath.String(step, "functionRef", "name"), "environment-configs") {
			continue // The file stands in for it.
		}
		name := fieldpath.String(step, "step")
		outcome, err := files.runStep(ctx, fn, req, step, required)
		if err != nil {
			return result, fmt.Errorf("step %s: %w", name, err)
		}
		result.Desired, result.Steps = req.GetDesired(), append(result.Steps, Step{Outcome: outcome, Name: name})
	}
	return result, nil
}

// runStep runs one step, and makes req the request for the next.
func (f Files) runStep(ctx context.Context, fn Function, req *fnv1.RunFunctionRequest, step any, required store) (respond.Outcome, error) {
	function := fieldpath.String(step, "functionRef", "name")
	if !v1beta1.IsOurStep(fieldpath.String(step, "input", "apiVersion"), function) {
		return respond.Outcome{}, fmt.Errorf("%s is another function; use `crossplane render`, with this one started as `function-kustomize --insecure`", function)
	}
	var inputErr, credentialsErr error
	req.Input, inputErr = structpb.NewStruct(fieldpath.Object(step, "input"))
	req.Credentials, credentialsErr = f.credentials(step)
	if err := errors.Join(inputErr, credentialsErr); err != nil {
		return respond.Outcome{}, err
	}

	// As Crossplane does, call until two answers require the same.
	var asked *fnv1.Requirements
	for range maxCalls {
		var err error
		if req.RequiredResources, err = required.fetch(step, asked); err != nil {
			return respond.Outcome{}, err
		}
		reply := fn.Reply(ctx, req)
		rsp := reply.Response()
		if err := f.fatal(rsp, asked); err != nil {
			return respond.Outcome{}, err
		}
		req.Context = rsp.GetContext()
		if proto.Equal(asked, rsp.GetRequirements()) {
			req.Desired = rsp.GetDesired()
			return reply.Outcome, nil
		}
		asked = rsp.GetRequirements()
	}
	return respond.Outcome{}, errors.New("it requires other resources on each call")
}

// fatal returns a response's fatal result, if it has one.
func (f Files) fatal(rsp *fnv1.RunFunctionResponse, asked *fnv1.Requirements) error {
	for _, result := range rsp.GetResults() {
		switch {
		case result.GetSeverity() != fnv1.Severity_SEVERITY_FATAL:
		case asked != nil && f.Required == "" && strings.Contains(result.GetMessage(), ": there is no "):
			return fmt.Errorf("%s; --required-resources supplies the cluster's resources", result.GetMessage())
		default:
			return errors.New(result.GetMessage())
		}
	}
	return nil
}
