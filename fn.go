package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/source"
	"github.com/functionkustomize/function-kustomize/internal/stage/compose"
	"github.com/functionkustomize/function-kustomize/internal/stage/env"
	"github.com/functionkustomize/function-kustomize/internal/stage/handover"
	"github.com/functionkustomize/function-kustomize/internal/stage/keep"
	"github.com/functionkustomize/function-kustomize/internal/stage/keys"
	"github.com/functionkustomize/function-kustomize/internal/stage/names"
	"github.com/functionkustomize/function-kustomize/internal/stage/namespaces"
	"github.com/functionkustomize/function-kustomize/internal/stage/ready"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/internal/stage/status"
	"github.com/functionkustomize/function-kustomize/internal/worker"
)

var _ fnv1.FunctionRunnerServiceServer = (*Function)(nil)

// Function builds a Kustomize tree for an XR, and merges variables into it.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log         logging.Logger
	ttl         time.Duration
	sources     *source.Loader
	expressions *expr.Compiler
	workers     *worker.Pool
}

// RunFunction answers with all that the step composes, or with one fatal result
// and nothing of it. It returns no error, as Crossplane would then drop the
// condition that tells the claim why.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return f.Reply(ctx, req).Response(), nil
}

// Reply is RunFunction before the resources are decoded, which the server does not need.
func (f *Function) Reply(ctx context.Context, req *fnv1.RunFunctionRequest) *respond.Reply {
	reply, err := f.run(ctx, req)
	if err != nil {
		earlier, _ := handover.Read(req) // If that is what failed, err says so.
		reply = respond.Failure(req, f.ttl, err, earlier.Warnings...)
	}
	f.log.Debug("Ran function", "tag", req.GetMeta().GetTag(), "resources", len(reply.Resources), "failed", err != nil)
	return reply
}

// run runs the stages. None of them changes the request.
func (f *Function) run(ctx context.Context, req *fnv1.RunFunctionRequest) (reply *respond.Reply, err error) {
	defer f.recoverAs(&err)
	observed := resource.Observed(req.GetObserved().GetResources())
	home := resource.HomeOf(req.GetObserved().GetComposite().GetResource())

	in, err := v1beta1.Decode(req.GetInput())
	if err != nil {
		return nil, err
	}
	files, err := f.sources.Load(ctx, in, req.GetCredentials())
	if err != nil {
		return nil, err
	}
	earlier, err := handover.Read(req)
	if err != nil {
		return nil, err
	}

	// The first build sees no observed resource, and decides what exists.
	scope := f.expressions.Scope(ctx, req)
	step := compose.Step{Builder: f.workers, Input: in, RawInput: req.GetInput(), Files: files, Number: earlier.Trees}
	plan, err := step.Plan(ctx, scope, earlier.Resources)
	if err != nil {
		return nil, err
	}
	options := keys.Options{Observed: observed, Home: home, Step: step.Number, Files: files, AllowReplace: in.AllowReplace}
	made, err := fill(ctx, scope, in, plan, options)
	if err != nil {
		return nil, err
	}
	// Only now are the pod templates known. A Job that must be replaced gets a new key.
	options.Rerun = keys.Reruns(made.resources)
	if len(options.Rerun) > 0 {
		made, err = fill(ctx, scope, in, plan, options)
		if err != nil {
			return nil, err
		}
	}

	if err := names.Check(made.resources, plan.ExposedSecret()); err != nil {
		return nil, err
	}
	resources, err := ready.Decide(made.scope, made.resources, observed)
	if err != nil {
		return nil, err
	}
	resources, err = keep.Superseded(resources, observed)
	if err != nil {
		return nil, err
	}
	resources, err = keep.Protected(resources, observed)
	if err != nil {
		return nil, err
	}
	if err := plan.CheckDeletions(resources, observed); err != nil {
		return nil, err
	}
	xr, statusWarnings, err := status.Composite(made.scope, in, req)
	if err != nil {
		return nil, err
	}

	warnings := slices.Sorted(slices.Values(slices.Concat(made.warnings, statusWarnings)))
	next, err := handover.Write(req, earlier.Then(in, resources, warnings))
	if err != nil {
		return nil, err
	}
	return respond.Success(req, f.ttl, respond.Outcome{
		Resources: resources, Composite: xr, Context: next, Warnings: warnings, EarlierWarnings: earlier.Warnings,
	})
}

// filled is a plan's resources, with their keys and all of their content.
type filled struct {
	resources []resource.Resource
	warnings  []string
	// scope sees the observed resources.
	scope expr.Scope
}

// fill runs the stages that give each of a plan's resources its key and its content.
func fill(ctx context.Context, scope expr.Scope, in *v1beta1.Input, plan compose.Plan, options keys.Options) (filled, error) {
	keyed, err := keys.Assign(plan.Resources, options)
	if err != nil {
		return filled{}, err
	}
	// Now that each resource has a key, expressions can read the observed ones.
	scope = scope.WithObserved(func(name string) (string, error) { return resource.KeyOf(name, keyed, options.Observed) })
	resources, buildWarnings, err := plan.Fill(ctx, scope, keyed)
	if err != nil {
		return filled{}, err
	}
	resources, namespaceWarnings, err := namespaces.Assign(resources, options.Home)
	if err != nil {
		return filled{}, err
	}
	resources, envWarnings, err := env.Merge(scope, in, resources)
	if err != nil {
		return filled{}, err
	}
	resources, err = keep.Fields(resources)
	if err != nil {
		return filled{}, err
	}
	resources, jobWarnings, err := keep.Jobs(resources)
	return filled{resources, slices.Concat(buildWarnings, namespaceWarnings, envWarnings, jobWarnings), scope}, err
}

// recoverAs turns a panic into an error, so that it fails only one call. What a
// panic carries may be a user's value, so the error gives only its type.
func (f *Function) recoverAs(err *error) {
	if cause := recover(); cause != nil {
		f.log.Info("Recovered from a panic", "stack", string(debug.Stack()))
		*err = fmt.Errorf("internal error (%T); please report it with the function's log", cause)
	}
}
